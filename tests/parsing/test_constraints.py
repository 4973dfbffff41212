"""Dependency distance and the six constraints, on small trees and on a real treebank."""

import pytest

from smart_lib.data import downloads
from smart_lib.parsing import constraints as c
from smart_lib.parsing.initial import outline
from smart_lib.text.dependencies import Token, Tree, read_conllu
from smart_lib.text.reader import read
from tests.trees import TWO_CLAUSES, tree_of

# The books that Ming bought have 80 pages.
RELATIVE = (
    "小明/PROPN/nsubj/2 买/VERB/acl:relcl/4 的/PART/mark/2 书/NOUN/nsubj/5 有/VERB/root/0 "
    "80/NUM/nummod/7 页/NOUN/obj/5"
)
# The train's speed is high.
POSSESSIVE = "火车/NOUN/nmod/3 的/PART/case/1 速度/NOUN/nsubj/4 快/ADJ/root/0"
# The ship set out, and sailed 5 hours.
NO_SUBJECT = "船/NOUN/nsubj/2 出发/VERB/root/0 航行/VERB/conj/2 5/NUM/nummod/5 小时/NOUN/obj/3"
# In one car the driver rests.
OBLIQUE = "一辆/NUM/obl/3 司机/NOUN/nsubj/3 休息/VERB/root/0"


def apply(function, sentence, *phrases):
    tree = tree_of(sentence)
    text = "".join(token.text for token in tree.tokens)
    return function(tree, *((text.index(p), text.index(p) + len(p)) for p in phrases))


@pytest.mark.parametrize(
    ("constraint", "sentence", "phrases", "holds"),
    [
        (c.attribute_has_agent_as_subject, TWO_CLAUSES, ("120千米", "客车"), True),
        (c.attribute_has_agent_as_subject, TWO_CLAUSES, ("90千米", "客车"), False),
        (c.attribute_has_agent_as_subject, NO_SUBJECT, ("5小时", "船"), True),
        (c.attribute_has_agent_as_subject, OBLIQUE, ("一辆", "司机"), False),
        (c.attribute_is_under_verb, TWO_CLAUSES, ("90千米", "货车走"), True),
        (c.attribute_is_under_verb, TWO_CLAUSES, ("120千米", "货车走"), False),
        (c.attribute_is_under_verb, RELATIVE, ("80页", "书有"), False),
        (c.attribute_is_under_verb, OBLIQUE, ("一辆", "休息"), False),
        (c.event_is_under_agent, RELATIVE, ("小明买", "书"), True),
        (c.event_is_under_agent, RELATIVE, ("买", "小明"), False),
        (c.agent_is_under_verb, TWO_CLAUSES, ("走90千米", "货车"), True),
        (c.agent_is_under_verb, TWO_CLAUSES, ("走90千米", "客车"), False),
        (c.agent_is_under_verb, TWO_CLAUSES, ("90千米", "货车"), False),
        (c.agent_precedes_relative_clause, RELATIVE, ("小明",), True),
        (c.agent_precedes_relative_clause, RELATIVE, ("书",), False),
        (c.agent_precedes_relative_clause, TWO_CLAUSES, ("客车",), False),
        (c.agent_modifies_noun, POSSESSIVE, ("火车",), True),
        (c.agent_modifies_noun, POSSESSIVE, ("速度",), False),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_constraint(constraint, sentence, phrases, holds):
    assert apply(constraint, sentence, *phrases) is holds


@pytest.mark.parametrize(
    ("one", "other", "arcs"),
    [("120千米", "行", 1), ("120", "客车", 3), ("120千米", "90千米", 3), ("客车行", "行", 0)],
)
def test_dependency_distance(one, other, arcs):
    assert apply(c.dependency_distance, TWO_CLAUSES, one, other) == arcs
    assert apply(c.dependency_distance, TWO_CLAUSES, other, one) == arcs


def test_words_of_different_sentences_are_far_apart():
    tree = Tree(tuple(Token("走", (i, i + 1), "VERB", "root", None) for i in range(2)))
    assert c.dependency_distance(tree, (0, 1), (1, 2)) == c.FAR


def test_an_attribute_scores_best_with_its_own_event_and_agent():
    own = apply(c.link_score, TWO_CLAUSES, "120千米", "行", "客车")
    other_agent = apply(c.link_score, TWO_CLAUSES, "120千米", "行", "货车")
    other_event = apply(c.link_score, TWO_CLAUSES, "120千米", "走", "货车")
    assert own > other_agent > other_event


def test_no_agent_satisfies_no_constraint_on_agents():
    held = c.satisfied(tree_of(TWO_CLAUSES), (3, 8), (2, 3), (0, 0))
    assert held == (False, True, False, False, False, False)


def test_links_favour_the_numbers_of_one_agent():
    passage = read("客车2小时行120千米，货车走90千米，多少？")
    tree = tree_of(
        "客车/NOUN/nsubj/4 2/NUM/nummod/3 小时/NOUN/nmod:tmod/4 行/VERB/root/0 120/NUM/nummod/6 "
        "千米/NOUN/obj/4 ，/PUNCT/punct/4 货车/NOUN/nsubj/9 走/VERB/conj/4 90/NUM/nummod/11 "
        "千米/NOUN/obj/9"
    )
    link = c.links(outline(passage), tree)
    hours, bus, lorry = (quantity.span for quantity in passage.quantities)
    assert link(hours, bus) > link(hours, lorry) == link(lorry, hours)


@pytest.fixture(scope="module")
def treebank():
    try:
        path = downloads.fetch("ud/zh_gsdsimp-ud-dev.conllu")
    except downloads.Unavailable:
        pytest.skip("UD Chinese GSDSimp is not here: set SMART_DATA to a folder that holds it")
    return list(read_conllu(path.read_text("utf-8")))


def test_every_constraint_both_holds_and_fails_on_real_ud_labels(treebank):
    seen = set()
    for tree in treebank[:150]:
        numbers, verbs, nouns = (
            [token.span for token in tree.tokens if token.pos == pos][:3]
            for pos in ("NUM", "VERB", "NOUN")
        )
        for link in ((n, v, a) for n in numbers for v in verbs for a in nouns):
            seen.update(enumerate(c.satisfied(tree, *link), 1))
    assert seen == {(number, holds) for number in range(1, 7) for holds in (True, False)}


def test_counted_objects_link_to_their_gold_subject_and_verb(treebank):
    checked = 0
    for tree in treebank:
        for place, number in enumerate(tree.tokens):
            heads = [tree.tokens[head] for head in tree.above(place)[:2]]
            if number.label != "nummod" or heads[0].label != "obj" or heads[1].pos != "VERB":
                continue
            siblings = (tree.tokens[word] for word in tree.below(heads[0].head))
            subject = next((token for token in siblings if token.label == "nsubj"), None)
            if subject:
                held = c.satisfied(tree, number.span, heads[1].span, subject.span)
                assert held[:4] == (True, heads[1].text not in c.LIGHT_VERBS, False, True)
                checked += 1
    assert checked > 30

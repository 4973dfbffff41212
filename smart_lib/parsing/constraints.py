"""Linking with dependency trees: distance in the tree, and the supplement's six soft constraints.

Each takes a tree and spans of its text. They are soft because parsers err: a constraint that
holds adds to a link's score, and one that fails forbids nothing. The paper gives no weights.
"""

from collections.abc import Callable
from functools import cache

from smart_lib.parsing.outline import Outline
from smart_lib.parsing.scoring import Link
from smart_lib.situation.graph import Span
from smart_lib.text.dependencies import Tree
from smart_lib.text.parsers import load_parser

ARGUMENTS = frozenset({"obj", "dep", "nummod", "nmod:tmod"})
LIGHT_VERBS = frozenset({"是", "为", "有", "共有", "等于", "占", "相当于"})  # is, has, amounts to
FAR = 6  # arcs; words of different sentences, or further apart, are all equally unrelated


def dependency_distance(tree: Tree, one: Span, other: Span) -> int:
    """How many arcs lie between the head words of two spans, up to `FAR`."""
    paths = [[word, *tree.above(word)] for span in (one, other) for word in tree.within(span)[:1]]
    if len(paths) < 2 or paths[0][-1] != paths[1][-1]:
        return FAR
    return min(len(set(paths[0]) ^ set(paths[1])), FAR)


def attribute_has_agent_as_subject(tree: Tree, attribute: Span, agent: Span) -> bool:
    """Constraint 1: the attribute is an argument in a tree whose `nsubj` is the agent.

    The tree is the smallest one that has a subject, so a clause without one inherits it.
    """
    for word in _arguments(tree, attribute):
        for head in tree.above(word):
            subjects = {i for i in tree.below(head) if tree.tokens[i].label.startswith("nsubj")}
            if subjects - {word, *tree.above(word)}:
                return not subjects.isdisjoint(tree.within(agent))
    return False


def attribute_is_under_verb(tree: Tree, attribute: Span, event: Span) -> bool:
    """Constraint 2: the attribute is an argument under the event's verb, unless "is" or "has"."""
    verb = verb_of(tree, event)
    if verb is None or tree.tokens[verb].text in LIGHT_VERBS:
        return False
    return any(verb in tree.above(word) for word in _arguments(tree, attribute))


def event_is_under_agent(tree: Tree, event: Span, agent: Span) -> bool:
    """Constraint 3: the event hangs from an agent word: 开走的车 (the car that left)."""
    heads = [head for word in tree.within(event)[:1] for head in tree.above(word)]
    return not set(heads).isdisjoint(tree.within(agent))


def agent_is_under_verb(tree: Tree, event: Span, agent: Span) -> bool:
    """Constraint 4: the agent lies in the subtree of the event's verb."""
    return any(verb_of(tree, event) in tree.above(word) for word in tree.within(agent)[:1])


def agent_precedes_relative_clause(tree: Tree, agent: Span) -> bool:
    """Constraint 5: in its clause, the agent comes before a `relcl` word and not after one.

    In 小明买的书 (the books that Ming bought), that chooses Ming over the books.
    """

    def meets_one(places: range) -> bool:
        for token in (tree.tokens[place] for place in places):
            if token.pos == "PUNCT" or token.label == "acl:relcl":
                return token.pos != "PUNCT"
        return False

    words = sorted(tree.within(agent))
    if not words or meets_one(range(words[0] - 1, -1, -1)):
        return False
    return meets_one(range(words[-1] + 1, len(tree.tokens)))


def agent_modifies_noun(tree: Tree, agent: Span) -> bool:
    """Constraint 6: the agent is `nmod` or `poss` of a noun: 车的速度 (the car's speed)."""
    return any(
        tree.tokens[word].label in ("nmod", "nmod:poss", "poss")
        and any(tree.tokens[head].pos in ("NOUN", "PROPN") for head in tree.above(word)[:1])
        for word in tree.within(agent)[:1]
    )


def verb_of(tree: Tree, event: Span) -> int | None:
    """The highest verb among the event's words."""
    return next((word for word in tree.within(event) if tree.tokens[word].pos == "VERB"), None)


def _arguments(tree: Tree, attribute: Span) -> list[int]:
    """The attribute's words that have one of the four labels, or hang from a unit that has."""
    return [
        word
        for word in tree.within(attribute)
        if tree.tokens[word].label in ARGUMENTS
        or any(tree.tokens[unit].label in ("obj", "dep") for unit in tree.above(word)[:1])
    ]


def satisfied(tree: Tree, attribute: Span, event: Span, agent: Span) -> tuple[bool, ...]:
    """Which of constraints 1 to 6 hold."""
    return (
        attribute_has_agent_as_subject(tree, attribute, agent),
        attribute_is_under_verb(tree, attribute, event),
        event_is_under_agent(tree, event, agent),
        agent_is_under_verb(tree, event, agent),
        agent_precedes_relative_clause(tree, agent),
        agent_modifies_noun(tree, agent),
    )


# The first two constraints speak of the attribute itself. The rest only vouch for the agent.
WEIGHTS = (0.5, 0.5, 0.1, 0.1, 0.1, 0.1)
PER_ARC, CENTRE = 0.2, 0.3


def link_score(tree: Tree, attribute: Span, event: Span, agent: Span) -> float:
    """The evidence, as a logit, that an attribute belongs to this event of this agent.

    An empty `agent` span means that the text names none.
    """
    held = zip(WEIGHTS, satisfied(tree, attribute, event, agent), strict=True)
    distance = dependency_distance(tree, attribute, event)
    return CENTRE + sum(weight for weight, holds in held if holds) - PER_ARC * distance


def linker(parser: str) -> Callable[[Outline], Link]:
    """What `--parser` adds to a model: for each outline, evidence on pairs of its numbers."""
    parse = load_parser(parser)
    return lambda outline: links(outline, parse(outline.passage))


def links(outline: Outline, tree: Tree) -> Link:
    """Score two numbers by how well each fits the event and agent of the other.

    A number's event is its clause, and its agent the last one named before it.
    """
    events = {statement.number.span: statement.clause.span for statement in outline.statements}
    agents = [tag.span for tag in outline.tags if tag.label == "AGENT"]

    @cache
    def fit(attribute: Span, other: Span) -> float:
        agent = max((span for span in agents if span[0] < other[0]), default=(0, 0))
        return link_score(tree, attribute, events[other], agent)

    return lambda one, other: (fit(one, other) + fit(other, one)) / 2

"""Each network learns a toy task: the taggers, Seq2Seq and the baseline."""

import ast
import random
from dataclasses import replace
from fractions import Fraction

import pytest
import torch

from smart_lib.data.problems import Problem
from smart_lib.neural.encoder import Encoder
from smart_lib.neural.fitting import Schedule, fit
from smart_lib.paper import baseline, ner
from smart_lib.paper.examples import ATTRIBUTE_ROWS, NODE_ROWS, Labelled, Source
from smart_lib.paper.profiles import PROFILES
from smart_lib.paper.seq2seq import Dimensions, Seq2Seq, vocabulary
from smart_lib.training import train
from tests.tiny_bert import tiny_bert

SMALL = Dimensions(embedding=16, hidden=32, layers=2, dropout=0.0)


def journey(chance):
    """甲车行3时走50米 (car A drives 3 hours and goes 50 metres), with its entities."""
    pieces = [
        (None, "今天"[: chance.randrange(3)]),
        ("AGENT", chance.choice(["甲", "乙车", "小汽车"])),
        (None, "行"),
        ("AMOUNT", f"{chance.randrange(1, 200)}时"),
        (None, "走"),
        ("TOTAL", f"{chance.randrange(1, 2000)}米"),
    ]
    text, entities = "", set()
    for label, words in pieces:
        entities.add((label, (len(text), len(text + words))))
        text += words
    entities.add(("EVENT", (len(pieces[0][1]), len(text))))  # the agent is nested in it
    return Labelled(text, frozenset(entity for entity in entities if entity[0]))


JOURNEYS = [journey(random.Random(seed)) for seed in range(120)]


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return tiny_bert(tmp_path_factory.mktemp("bert"), "".join(j.text for j in JOURNEYS), layers=12)


@pytest.mark.parametrize(
    ("rows", "labels"),
    [(ATTRIBUTE_ROWS, ["AMOUNT", "TOTAL"]), (NODE_ROWS, ["AGENT", "EVENT"])],
)
def test_a_tagger_learns_its_spans(bert, rows, labels):
    torch.manual_seed(0)
    tagger = ner.Tagger(Encoder(bert, 1), rows, hidden=24).eval()
    before = ner.span_f1([tagger], JOURNEYS[100:])
    fit(tagger, JOURNEYS[:100], tagger.loss, Schedule(40, 20, 2e-2))
    after = ner.span_f1([tagger], JOURNEYS[100:])
    assert max(before[label]["f1"] for label in labels) < 0.7
    assert min(after[label]["f1"] for label in labels) > 0.9


def test_the_gpu_profile_tunes_all_of_bert_and_its_loss_falls(bert):
    gpu = PROFILES["gpu"]
    torch.manual_seed(0)
    tagger = ner.Tagger(Encoder(bert, gpu.layers, gpu.tuning), NODE_ROWS, gpu.ner_hidden)
    before = {name: weight.clone() for name, weight in tagger.state_dict().items()}
    losses = fit(tagger, JOURNEYS, tagger.loss, gpu.ner)
    assert losses[-1] < losses[0]
    assert not any(torch.equal(before[name], weight) for name, weight in tagger.named_parameters())


def comparison(chance, names):
    """Write `more = less + 1` for the two symbols that follow those words."""
    more, less = chance.sample(names, 2)
    tokens, symbols = [], []
    for name in names:
        tokens += [({more: "more", less: "less"}.get(name, "other"),), ("symbol",)]
        symbols.append((name, len(tokens) - 1))
    return Source(tuple(tokens), tuple(symbols)), (more, "=", less, "+", "1")


def test_seq2seq_learns_to_point_among_more_symbols_than_it_has_seen():
    chance = random.Random(0)
    pairs = [comparison(chance, "abcd"[: chance.randint(2, 4)]) for _ in range(100)]
    torch.manual_seed(0)
    network = Seq2Seq(vocabulary(source for source, _ in pairs), ["1"], SMALL)
    fit(network, pairs, network.loss, Schedule(25, 20, 2e-2))
    unseen = [comparison(chance, "vwxyz") for _ in range(20)]
    beams = network.translate(source for source, _ in unseen)
    assert sum(beams[source][0][0] == equation for source, equation in unseen) >= 18


def test_an_untrained_beam_is_well_formed_and_scored_like_any_equation():
    sources = [comparison(random.Random(size), "abcde"[:size])[0] for size in (2, 3, 5)]
    torch.manual_seed(0)
    network = Seq2Seq(vocabulary(sources), ["1"], SMALL).eval()
    beams = network.translate(sources, beam=30)
    found = {(source, words): score for source in sources for words, score in beams[source]}
    assert len(found) > 30
    assert network.score(found) == pytest.approx(found, abs=1e-3)
    for source, words in found:
        tree = ast.parse(" ".join(words).replace("=", "=="), mode="eval").body
        assert isinstance(tree, ast.Compare)
        assert len(tree.ops) == 1
        assert {word for word in words if word.isalpha()} <= dict(source.symbols).keys()


def shopping(index):
    chance = random.Random(index)
    price, count = chance.sample(range(3, 90), 2)
    text, sign, answer = chance.choice(
        [
            (f"每本{price}元，买{count}本要多少元？", "*", Fraction(price * count)),
            (f"花{price}元买了{count}本，每本多少元？", "/", Fraction(price, count)),
        ]
    )
    return Problem(str(index), text, answer, f"x={price}{sign}{count}", None, None)


def test_the_baseline_learns_from_equations(tmp_path):
    problems = [shopping(index) for index in range(80)]
    folder = train("baseline", problems[:60], split="toy", profile="quick", out=tmp_path)
    answers = baseline.load(folder).answers([p.text for p in problems[60:]] + ["没有数"])
    assert answers == [p.answer for p in problems[60:]] + [None]


def test_the_baseline_says_that_it_needs_equations(tmp_path):
    problems = [replace(shopping(0), equation=None)]
    with pytest.raises(ValueError, match="learns from equations"):
        train("baseline", problems, split="toy", profile="quick", out=tmp_path)

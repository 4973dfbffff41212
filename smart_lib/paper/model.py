"""The paper's method: two NER taggers, the keyword rules and Seq2Seq, joined in one parser.

The taggers guide the shared search. Seq2Seq scores the equations of the search's best readings
and writes readings of its own, and the likeliest answer wins. Chapter 9 lists the departures.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from torch import nn

from smart_lib.neural import weights
from smart_lib.neural.encoder import Encoder, restore
from smart_lib.neural.fitting import best_device
from smart_lib.neural.notation import CONSTANTS
from smart_lib.neural.running import Workers
from smart_lib.paper import ner
from smart_lib.paper.entities import Beliefs
from smart_lib.paper.examples import ATTRIBUTE_ROWS, NODE_ROWS
from smart_lib.paper.profiles import Profile
from smart_lib.paper.proposals import Derivation, Proposed, Proposer, Task, propose
from smart_lib.paper.seq2seq import Seq2Seq
from smart_lib.parsing import initial
from smart_lib.parsing.assembly import graph_of
from smart_lib.parsing.outline import Outline, Tag
from smart_lib.parsing.ranking import Candidate, Ranking, pooled
from smart_lib.parsing.scope import FORMAT_1, Grammar
from smart_lib.parsing.search import Reading, start
from smart_lib.situation.serial import from_json
from smart_lib.text.passage import Passage

PRIOR = 1.5  # the weight of the rules' and taggers' log-probability, beside Seq2Seq's
BEAM = 3  # equations written for each input, and readings kept after each equation
_SURE = math.log(0.5)  # Seq2Seq can write nothing that it likes more than such a reading
_DOUBT = 5.0  # how far an impossible reading must lead for a problem to be contradictory

Scored = list[tuple[float, Derivation]]  # with Seq2Seq's log-probability


class Networks(nn.Module):
    """The three networks. The taggers share BERT if it is frozen, and else have one each."""

    def __init__(
        self, profile: Profile, features: Sequence[str], encoders: tuple[Encoder, Encoder]
    ) -> None:
        super().__init__()
        self.attributes = ner.Tagger(encoders[0], ATTRIBUTE_ROWS, profile.ner_hidden)
        self.nodes = ner.Tagger(encoders[1], NODE_ROWS, profile.ner_hidden)
        self.relations = Seq2Seq(features, CONSTANTS, profile.shape)

    @property
    def taggers(self) -> tuple[ner.Tagger, ner.Tagger]:
        return self.attributes, self.nodes


@dataclass
class PaperParser:
    """The model `paper`. The three switches give the ablations of the paper's Figure 4."""

    networks: Networks = field(repr=False)
    parser: str | None = None
    ner: bool = True
    rules: bool = True
    seq2seq: bool = True
    workers: Workers = field(default_factory=partial(Workers, 1), repr=False)
    threshold: float = 0.0
    grammar: Grammar = FORMAT_1

    def rank(self, passages: Sequence[Passage], top: int) -> list[Ranking]:
        """Each passage's likeliest answers."""
        tasks = self.tasks(passages)
        proposed = self.propose(tasks)
        parsed = zip(tasks, proposed, self.parse(tasks, proposed), strict=True)
        return [ranking(task.outline, found, scored, top) for task, found, scored in parsed]

    def tasks(self, passages: Sequence[Passage]) -> list[Task]:
        """Outline the passages, and tag them unless NER is off."""
        tasks = [Task(initial.outline(p), None, self.rules, self.parser) for p in passages]
        if not self.ner:
            return tasks
        chances = ner.predict(self.networks.taggers, [passage.text for passage in passages])
        return [self._tagged(t, Beliefs(*c)) for t, c in zip(tasks, chances, strict=True)]

    def propose(self, tasks: Sequence[Task]) -> list[Proposed]:
        """Run the shared search."""
        return self.workers.map(propose, tasks)

    def parse(self, tasks: Sequence[Task], proposed: Sequence[Proposed]) -> list[Scored]:
        """Each task's readings, whoever proposed them, by joint probability."""
        if not self.seq2seq:
            return [[(0.0, derivation) for derivation in found.derivations] for found in proposed]
        pairs = (
            pair
            for found in proposed
            for derivation in found.derivations
            for pair in derivation.pairs
        )
        chance = self.networks.relations.score(pairs)
        scored = [
            [(sum(chance[p] for p in x.pairs), x) for x in found.derivations] for found in proposed
        ]
        unsure = [at for at, found in enumerate(scored) if all(s < _SURE for s, _ in found)]
        self._write([Proposer(tasks[at]) for at in unsure], [scored[at] for at in unsure])
        return [sorted(found, key=joint, reverse=True) for found in scored]

    def _write(self, proposers: Sequence[Proposer], known: Sequence[Scored]) -> None:
        """Let Seq2Seq build readings an equation at a time, and add the new ones to `known`."""
        beams: list[Scored] = [[(0.0, Derivation(start()))] for _ in proposers]
        while any(beams):
            sources = [p.source(x) for p, b in zip(proposers, beams, strict=True) for _, x in b]
            written = self.networks.relations.translate(sources, BEAM)
            for proposer, beam, whole in zip(proposers, beams, known, strict=True):
                floor = max(map(joint, whole), default=-math.inf)  # scores only ever fall
                grown = [
                    (score + chance, longer)
                    for score, derivation in beam
                    for equation, chance in written[proposer.source(derivation)]
                    if joint((score + chance, derivation)) > floor
                    for longer in proposer.extend(derivation, equation)
                ]
                seen = {derivation.choices for _, derivation in whole}
                whole += [(s, x) for s, x in grown if x.whole and x.choices not in seen]
                begun = [one for one in grown if not one[1].whole and joint(one) > floor]
                beam[:] = sorted(begun, key=joint, reverse=True)[:BEAM]

    def _tagged(self, task: Task, beliefs: Beliefs) -> Task:
        """The tagger's agents replace the rules'. Its other labels count through their odds."""
        found = sorted(self.networks.nodes.entities(beliefs.nodes))
        agents = [Tag("AGENT", span) for label, span in found if label == "AGENT"]
        tags = (*(tag for tag in task.outline.tags if tag.label != "AGENT"), *agents)
        return replace(task, outline=replace(task.outline, tags=tags), beliefs=beliefs)


def joint(scored: tuple[float, Derivation]) -> float:
    """The logarithm of the paper's p(nodes) · p(attributes) · p(relations), up to a weight."""
    return scored[0] + PRIOR * scored[1].prior


def ranking(outline: Outline, proposed: Proposed, scored: Scored, top: int = 1) -> Ranking:
    """Pool the readings by their answers."""
    best = max(map(joint, scored), default=0.0)
    pools = pooled(Reading(x.draft, x.choices, x.answer, joint((s, x)) - best) for s, x in scored)
    whole = sum(mass for _, mass in pools)
    candidates = (Candidate(graph_of(outline, r.draft), mass / whole) for r, mass in pools[:top])
    prior = max((derivation.prior for _, derivation in scored), default=-math.inf)
    return Ranking(tuple(candidates), proposed.contradiction > prior + _DOUBT)


def load(
    folder: Path, parser: str | None = None, encoder: str | Path | Encoder | None = None
) -> PaperParser:
    """Read a trained model. `encoder` is BERT's folder, or a frozen encoder that is at hand."""
    tensors, manifest = weights.load(folder)
    profile = from_json(manifest["settings"], Profile)
    source = encoder.folder if isinstance(encoder, Encoder) else encoder
    frozen = profile.tuning == "frozen"
    first = encoder if frozen and isinstance(encoder, Encoder) else Encoder(source, profile.layers)
    second = first if frozen else Encoder(source, profile.layers)
    first.check(manifest["encoder_checksum"])
    networks = Networks(profile, manifest["features"], (first, second))
    restore(networks, tensors)
    return PaperParser(networks.to(best_device()), parser)

"""The paper's two named-entity taggers, with BIOS labels: Begin, Inside, Outside, Single.

One marks attributes. The other marks nodes and relations, which nest (a relation lies inside an
event, which may hold its agent), so each of its labels has a row of tags to itself.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from smart_lib.neural.encoder import Encoder
from smart_lib.paper.examples import Entity, Labelled, Rows
from smart_lib.paper.layers import BiLSTM

Scores = dict[str, dict[str, float]]  # by label, then by measure


def tag_names(labels: Sequence[str]) -> list[str]:
    """The tags of one row, in the order of the network's outputs."""
    return ["O", *(f"{place}-{label}" for label in labels for place in "BIS")]


def to_tags(example: Labelled, labels: Sequence[str]) -> list[str]:
    """One row of tags. Where two spans of the row overlap, the earlier one is kept.

    >>> to_tags(Labelled("行3小时", frozenset({("AMOUNT", (1, 4))})), ["RATE", "AMOUNT"])
    ['O', 'B-AMOUNT', 'I-AMOUNT', 'I-AMOUNT']
    """
    tags = ["O"] * len(example.text)
    for (start, end), label in sorted((span, label) for label, span in example.entities):
        if label in labels and set(tags[start:end]) == {"O"}:
            first = "S" if end - start == 1 else "B"
            tags[start:end] = [f"{first}-{label}"] + [f"I-{label}"] * (end - start - 1)
    return tags


def from_tags(tags: Sequence[str]) -> set[Entity]:
    """The entities in one row of tags. An `I` that continues nothing begins a span.

    >>> sorted(from_tags(["S-AGENT", "O", "B-AGENT", "I-AGENT"]))
    [('AGENT', (0, 1)), ('AGENT', (2, 4))]
    """
    found: list[Entity] = []
    for at, name in enumerate(tags):
        label = name[2:]
        if name[0] == "I" and at and tags[at - 1] in (f"B-{label}", f"I-{label}"):
            found[-1] = label, (found[-1][1][0], at + 1)
        elif name != "O":
            found.append((label, (at, at + 1)))
    return set(found)


class Tagger(nn.Module):
    """BERT and a linear layer. With `hidden`, a Bi-LSTM between them makes up for a frozen BERT."""

    def __init__(self, encoder: Encoder, rows: Rows, hidden: int = 0) -> None:
        super().__init__()
        self.encoder, self.rows = encoder, rows
        self.dropout = nn.Dropout(0.2 if hidden else 0.1)
        self.narrow = nn.Linear(encoder.width, hidden) if hidden else nn.Identity()
        self.context = BiLSTM(hidden, hidden) if hidden else None
        outputs = len(rows) * len(tag_names(rows[0]))
        self.output = nn.Linear(2 * hidden or encoder.width, outputs)

    def forward(self, texts: Sequence[str], states: Tensor | None = None) -> Tensor:
        """Log-probabilities of shape (texts, characters, rows, tags)."""
        states = self.narrow(self.dropout(self.encoder(texts) if states is None else states))
        if self.context:
            lengths = torch.tensor([len(text) for text in texts], device=states.device)
            states = self.dropout(self.context(states, lengths))
        scores: Tensor = self.output(states).float().unflatten(-1, (len(self.rows), -1))
        return scores.log_softmax(-1)

    def loss(self, batch: Sequence[Labelled]) -> Tensor:
        """Cross-entropy per tag."""
        wanted = pad_sequence([self._ids(one) for one in batch], True, padding_value=-1)
        scores = self([one.text for one in batch]).flatten(0, 2)
        return nn.functional.nll_loss(scores, wanted.flatten().to(scores.device), ignore_index=-1)

    def entities(self, chances: NDArray[np.float32]) -> set[Entity]:
        """The likeliest entities, given one text's probabilities (characters, rows, tags)."""
        rows = zip(map(tag_names, self.rows), chances.argmax(-1).T, strict=True)
        return {entity for names, best in rows for entity in from_tags([names[i] for i in best])}

    def _ids(self, example: Labelled) -> Tensor:
        rows = [list(map(tag_names(row).index, to_tags(example, row))) for row in self.rows]
        return torch.tensor(rows).T


@torch.no_grad()
def predict(
    taggers: Sequence[Tagger], texts: Sequence[str], batch: int = 32
) -> list[list[NDArray[np.float32]]]:
    """Each text's probabilities from each tagger. Taggers that share an encoder run it once."""
    order = sorted(set(texts), key=lambda text: (len(text), text))
    found: dict[str, list[NDArray[np.float32]]] = {}
    for at in range(0, len(order), batch):
        chunk = order[at : at + batch]
        states = {encoder: encoder(chunk) for encoder in {tagger.encoder for tagger in taggers}}
        chances = [tagger(chunk, states[tagger.encoder]).exp().cpu().numpy() for tagger in taggers]
        found |= {text: [c[row, : len(text)] for c in chances] for row, text in enumerate(chunk)}
    return [found[text] for text in texts]


def tag(taggers: Sequence[Tagger], texts: Sequence[str]) -> dict[str, set[Entity]]:
    """The likeliest entities of each text."""
    return {
        text: set().union(*map(Tagger.entities, taggers, chances))
        for text, chances in zip(texts, predict(taggers, texts), strict=True)
    }


def taggable(example: Labelled, rows: Rows) -> set[Entity]:
    """The entities of an example that these rows of tags can hold."""
    return {entity for row in rows for entity in from_tags(to_tags(example, row))}


def span_f1(taggers: Sequence[Tagger], examples: Sequence[Labelled]) -> Scores:
    """The taggers' `agreement` with some examples."""
    rows = tuple(row for tagger in taggers for row in tagger.rows)
    wanted = {one.text: taggable(one, rows) for one in examples}
    return agreement(wanted, tag(taggers, list(wanted)))


def agreement(wanted: Mapping[str, set[Entity]], found: Mapping[str, set[Entity]]) -> Scores:
    """Precision, recall and F1 of exact spans by label, on the texts that both sides have."""
    from nervaluate import Evaluator  # of the `notebooks` extra: solving does without

    texts = [text for text in wanted if text in found]
    labels = sorted({label for text in texts for label, _ in wanted[text]})
    sides = ([_spans(side[text]) for text in texts] for side in (wanted, found))
    scores = Evaluator(*sides, labels, "dict").evaluate()["entities"]
    exact = {label: scores[label]["strict"] for label in labels}
    return {
        label: {"precision": s.precision, "recall": s.recall, "f1": s.f1, "spans": s.possible}
        for label, s in exact.items()
    }


def _spans(entities: set[Entity]) -> list[dict[str, object]]:
    """As nervaluate takes them: its ends are inclusive."""
    return [{"label": k, "start": a, "end": b - 1} for k, (a, b) in sorted(entities)]

"""The first half of distilling: the small encoder learns to give BERT's states."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

import torch
from torch import Tensor, nn

from smart_lib.neural.encoder import Encoder
from smart_lib.neural.fitting import Schedule, fit
from smart_lib.neural.weights import learned
from smart_lib.ranker.mentions import first
from smart_lib.ranker.network import Ranker
from smart_lib.ranker.settings import Settings
from smart_lib.small.alphabet import RESERVED, Alphabet
from smart_lib.small.encoder import SPREAD, SmallEncoder


class Imitator(nn.Module):
    """A small encoder, and a linear layer that widens its states to BERT's."""

    def __init__(self, bert: Encoder, alphabet: Alphabet, width: int, layers: int) -> None:
        super().__init__()
        self.encoder = SmallEncoder(alphabet, width, layers)
        self.widen = nn.Linear(width, bert.width)
        # Its table starts as the principal components of BERT's, so rare characters start well.
        ids = [bert.ids.get(character, bert.ids["[UNK]"]) for character in alphabet.characters]
        table = bert.bert.embeddings.word_embeddings.weight.detach()[ids].cpu()
        table = table - table.mean(0)
        components = table @ torch.linalg.svd(table, full_matrices=False).Vh[:width].T
        with torch.no_grad():
            own = self.encoder.characters.weight[RESERVED:, : components.shape[1]]
            own.copy_(components * SPREAD / components.std())
        self.to(bert.device)

    def imitate(
        self, bert: Encoder, texts: Sequence[str], schedule: Schedule, seed: int, checkpoint: Path
    ) -> list[float]:
        """Learn BERT's states for these texts, and return each epoch's mean squared error."""

        def loss(batch: list[str]) -> Tensor:
            wanted = bert(batch)
            present = first(wanted.shape[1], list(map(len, batch))).to(wanted.device)
            errors: Tensor = (self.widen(self.encoder(batch)) - wanted).square().mean(-1)
            return errors[present].mean()

        with torch.no_grad():  # it starts from the mean state
            self.widen.weight.mul_(0.1)
            self.widen.bias.copy_(torch.cat(bert.states(texts[:: len(texts) // 200 + 1])).mean(0))
        return fit(
            self, texts, loss, schedule,
            seed=seed, size=len, checkpoint=checkpoint, label="Imitating BERT",
        )  # fmt: skip

    @torch.no_grad()
    def student_of(self, teacher: Ranker, settings: Settings) -> Ranker:
        """A copy of `teacher`, without dropout, that reads with this encoder in place of BERT."""
        student = Ranker(
            cast(Encoder, self.encoder), teacher.names, settings.width, settings.depth, 0
        )
        tensors = learned(teacher)
        for name in ("story.narrow", "voter.place"):  # the layers that read BERT take `widen` in
            if (weight := tensors.get(f"{name}.weight")) is not None:
                tensors[f"{name}.weight"] = weight @ self.widen.weight
                tensors[f"{name}.bias"] = tensors[f"{name}.bias"] + weight @ self.widen.bias
        student.load_state_dict(student.state_dict() | tensors)
        return student.to(teacher.encoder.device)

"""The small encoder, which stands in for BERT: state `i` belongs to character `i` of the text."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from smart_lib.small.alphabet import PADDING, RESERVED, Alphabet

SPREAD = 0.1  # of a new table's entries
_PLACES = 128  # later characters share the last place
_NEAR = 5  # characters that a convolution spans
_HEADS = 4


class Block(nn.Module):
    """A Transformer layer after a convolution, which finds words far sooner than attention does."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.scale = (width / _HEADS) ** -0.5
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(2))
        self.near = nn.Conv2d(width, width, (1, _NEAR), padding=(0, _NEAR // 2), groups=width)
        self.asks, self.hears = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.think = nn.Sequential(
            nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        """From and to the shape (texts, characters, width)."""
        texts, length, width = states.shape
        row = (states * present[..., None])[:, None].permute(0, 3, 1, 2)  # an image, one pixel high
        states = states + self.near(row).permute(0, 2, 3, 1)[:, 0]
        asked = self.asks(self.norms[0](states)).view(texts, length, 3 * _HEADS, -1).transpose(1, 2)
        query, key, value = asked.chunk(3, dim=1)
        # Written out, since on a CPU torch's own attention is slow to train in bfloat16.
        affinity = query @ key.transpose(2, 3) * self.scale
        heard = affinity.masked_fill(~present[:, None, None], -torch.inf).softmax(-1) @ value
        states = states + self.hears(heard.transpose(1, 2).reshape(texts, length, width))
        return torch.add(states, self.think(self.norms[1](states)))


class SmallEncoder(nn.Module):
    """`layers` blocks over the characters of an alphabet."""

    def __init__(self, alphabet: Alphabet, width: int, layers: int) -> None:
        super().__init__()
        self.alphabet, self.width = alphabet, width
        self.characters = nn.Embedding(RESERVED + len(alphabet.characters), width)
        self.places = nn.Embedding(_PLACES, width)
        self.blocks = nn.ModuleList(Block(width) for _ in range(layers))
        self.entry, self.exit = nn.LayerNorm(width), nn.LayerNorm(width)
        nn.init.normal_(self.characters.weight, std=SPREAD)
        nn.init.normal_(self.places.weight, std=SPREAD / 10)

    def forward(self, texts: Sequence[str]) -> Tensor:
        """States of shape (texts, longest text, width), zero past the end of each text."""
        return self.read(torch.from_numpy(self.alphabet.ids(texts)).to(self.places.weight.device))

    def read(self, ids: Tensor) -> Tensor:
        """The same, from the characters' numbers."""
        present = ids != PADDING
        places = torch.arange(ids.shape[1], device=ids.device).clamp(max=_PLACES - 1)
        states = self.entry(self.characters(ids) + self.places(places))
        for block in self.blocks:
            states = block(states, present)
        return torch.mul(self.exit(states), present[..., None])

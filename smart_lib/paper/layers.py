"""A layer that the taggers and Seq2Seq share."""

import torch
from torch import Tensor, nn


class BiLSTM(nn.Module):
    """A Bi-LSTM over padded rows. Packing them, as `nn.LSTM` needs, is far slower on a CPU."""

    def __init__(self, inputs: int, hidden: int, layers: int = 1, dropout: float = 0.0) -> None:
        super().__init__()
        sizes = [inputs] + [2 * hidden] * (layers - 1)
        self.ahead = nn.ModuleList(nn.LSTM(size, hidden, batch_first=True) for size in sizes)
        self.back = nn.ModuleList(nn.LSTM(size, hidden, batch_first=True) for size in sizes)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        """(rows, steps, inputs) to (rows, steps, 2 * hidden). Padding affects no real step."""
        rows = torch.arange(len(states), device=states.device)[:, None]
        steps = torch.arange(states.shape[1], device=states.device)
        mirror = torch.where(steps < lengths[:, None], lengths[:, None] - 1 - steps, steps)
        for depth, (ahead, back) in enumerate(zip(self.ahead, self.back, strict=True)):
            states = self.dropout(states) if depth else states
            states = torch.cat([ahead(states)[0], back(states[rows, mirror])[0][rows, mirror]], -1)
        return states

"""Muon: momentum, made orthogonal, for the weight matrices of a network.

`torch.optim.Muon` works in bfloat16, which is over ten times slower on a CPU that lacks it.
"""

from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.95
_QUINTIC = (3.4445, -4.775, 2.0315)  # the Newton-Schulz coefficients of that method
_ITERATIONS = 4
_LIKE_ADAM = 0.2  # the root mean square of an update, so that both take the same rate
_LONGEST = 2000  # a longer matrix is a table of characters
_NARROWEST = 80  # a narrower matrix is a table, or the inputs or outputs of the network


def suits(parameter: Tensor) -> bool:
    """Whether a parameter is a hidden layer's matrix."""
    return parameter.ndim == 2 and all(_NARROWEST <= n <= _LONGEST for n in parameter.shape)


def orthogonal(matrix: Tensor) -> Tensor:
    """The matrix with its singular values brought close to one."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonal(matrix.T).T
    a, b, c = _QUINTIC
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_ITERATIONS):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix


class MuonAdamW(torch.optim.AdamW):
    """Muon for the parameter groups that set `muon`, and AdamW for the others."""

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for matrix in group["params"] if group.get("muon") else ():
                if matrix.grad is not None:
                    self._update(matrix, matrix.grad, group["lr"], group["weight_decay"])
                    matrix.grad = None  # so that AdamW passes it by
        return super().step(closure)

    def _update(self, matrix: Tensor, gradient: Tensor, rate: float, decay: float) -> None:
        state = self.state[matrix]
        if not state:  # AdamW expects a step count in every state that it loads
            state.update(momentum=torch.zeros_like(matrix), step=torch.zeros(()))
        ahead = gradient.lerp(state["momentum"].lerp_(gradient, 1 - _MOMENTUM), _MOMENTUM)
        size = rate * _LIKE_ADAM * max(matrix.shape) ** 0.5
        matrix.mul_(1 - rate * decay).sub_(orthogonal(ahead), alpha=size)

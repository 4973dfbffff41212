"""bert-base-chinese as a reader of characters: state `i` belongs to character `i` of the text."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize
from torch.nn.utils.rnn import pad_sequence
from transformers import BertModel
from transformers.utils import logging

from smart_lib.neural.pretrained import NAME, REVISION, find_bert, read_vocabulary
from smart_lib.neural.running import progress
from smart_lib.neural.weights import read_tensors, write_tensors

__all__ = ["Encoder", "Tuning", "find_bert", "restore", "windows"]

WINDOW = 126  # characters read at once: the paper's 128 tokens, less [CLS] and [SEP]
MARGIN = 24  # characters of context that a window has on each side of the states it supplies
DIGIT = "5"  # every digit is shown as this one, so a reading does not hang on the numbers

_CAPABILITIES: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()  # a newer torch's
_HAS_BFLOAT16 = bool(_CAPABILITIES.get("avx512_bf16"))

Tuning = Literal["frozen", "adapters", "full"]


def windows(length: int) -> Iterator[tuple[int, slice]]:
    """Cover a text with windows: where each starts, and which of its states to keep.

    >>> list(windows(200))
    [(0, slice(0, 102, None)), (74, slice(28, 126, None))]
    """
    done = 0
    while done < length:
        start = max(0, min(done - MARGIN, length - WINDOW))
        end = length if start + WINDOW >= length else start + WINDOW - MARGIN
        yield start, slice(done - start, end - start)
        done = end


class Adapter(nn.Module):
    """A low-rank change to a linear layer's weight (LoRA, Hu et al. 2021). It starts at zero."""

    def __init__(self, outputs: int, inputs: int, rank: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, weight: Tensor) -> Tensor:
        """The adapted weight."""
        return weight + self.up @ self.down


class Encoder(nn.Module):
    """BERT's first `layers` layers: frozen, with adapters of rank `rank`, or all trainable.

    A `mixed` one multiplies in bfloat16 on a CPU that has it, which is about three times as fast.
    """

    def __init__(
        self,
        folder: str | Path | None = None,
        layers: int = 6,
        tuning: Tuning = "frozen",
        rank: int = 8,
        mixed: bool = False,
    ) -> None:
        super().__init__()
        self.folder, self.tuning, self.mixed = find_bert(folder), tuning, mixed and _HAS_BFLOAT16
        self.bert = _load_bert(self.folder, layers).requires_grad_(tuning == "full")
        self.checksum = _checksum(self.bert)
        self.width: int = self.bert.config.hidden_size
        table = self.bert.embeddings.word_embeddings
        tokens = read_vocabulary(self.folder, table.num_embeddings, _checksum(table))
        self.ids = {token: index for index, token in enumerate(tokens)}
        self.ids |= dict.fromkeys("0123456789", self.ids.get(DIGIT, self.ids["[UNK]"]))
        self.cache: dict[str, Tensor] = {}
        if tuning == "adapters":
            for layer in [m for m in self.bert.modules() if isinstance(m, nn.Linear)]:
                adapter = Adapter(layer.out_features, layer.in_features, rank)
                parametrize.register_parametrization(layer, "weight", adapter)
        self.eval()

    @property
    def device(self) -> torch.device:
        """Where the weights are."""
        return next(self.parameters()).device

    def check(self, expected: str) -> None:
        """Refuse to serve a model that was trained on other pretrained weights."""
        if self.checksum != expected:
            raise ValueError(
                f"The encoder in {self.folder} is damaged, or is not the one that this model was "
                f"trained with. The packaged models need {NAME} at revision {REVISION}."
            )

    def train(self, mode: bool = True) -> "Encoder":
        """A frozen encoder never drops out, so that its states can be cached."""
        return super().train(mode and self.tuning != "frozen")

    def forward(self, texts: Sequence[str]) -> Tensor:
        """States of shape (texts, longest text, width), zero past the end of each text."""
        known = all(text in self.cache for text in texts)
        states = [self.cache[text] for text in texts] if known else self._encode(texts)
        return pad_sequence(states, batch_first=True).to(self.device).float()

    @torch.no_grad()
    def states(self, texts: Sequence[str], batch: int = 32) -> list[Tensor]:
        """Each text's states, of shape (characters, width). Like lengths are batched together."""
        order = sorted(set(texts) - self.cache.keys(), key=lambda text: (len(text), text))
        found: dict[str, Tensor] = {}
        for at in range(0, len(order), batch):
            chunk = order[at : at + batch]
            found.update(zip(chunk, self._encode(chunk), strict=True))
        return [found[text] if text in found else self.cache[text].float() for text in texts]

    def remember(self, texts: Sequence[str], file: Path | None = None) -> None:
        """Cache a frozen encoder's states in half precision, and in `file` too if one is named."""
        if self.tuning != "frozen":
            return
        stored = read_tensors(file)[0] if file and file.exists() else {}
        source = f"{self.checksum} {self.bert.config.num_hidden_layers} " if file else ""
        keys = {text: sha256((source + text).encode()).hexdigest() for text in texts}
        self.cache |= {text: stored[key] for text, key in keys.items() if key in stored}
        new = sorted(keys.keys() - self.cache.keys(), key=lambda text: (len(text), text))
        for at in progress(range(0, len(new), 256), "Encoding"):
            chunk = new[at : at + 256]
            self.cache.update(zip(chunk, map(Tensor.half, self.states(chunk)), strict=True))
        if file and new:
            write_tensors(file, stored | {key: self.cache[text] for text, key in keys.items()})

    def absorb(self, learned: Mapping[str, Tensor]) -> None:
        """Take on what another encoder learned. Adapters are merged, so they cost no time."""
        weights = self.state_dict()
        for name, tensor in learned.items():
            if name.endswith(".up"):
                change = tensor.float() @ learned[name.removesuffix("up") + "down"].float()
                weight = weights[name.replace("parametrizations.weight.0.up", "weight")]
                weight += change.to(weight.device)
            elif not name.endswith(".down"):
                weights[name].copy_(tensor)
        if learned:
            self.cache.clear()

    def _encode(self, texts: Sequence[str]) -> list[Tensor]:
        plans = [list(windows(len(text))) for text in texts]
        rows = [
            torch.tensor(self._tokens(text[start : start + WINDOW]))
            for text, plan in zip(texts, plans, strict=True)
            for start, _ in plan
        ]
        ids = pad_sequence(rows, batch_first=True, padding_value=-1).to(self.device)
        with torch.autocast("cpu", torch.bfloat16) if self.mixed else nullcontext():
            output = self.bert(ids.clamp(min=0), attention_mask=(ids >= 0).long())
        read = iter(output.last_hidden_state[:, 1:].unbind())
        return [torch.cat([next(read)[keep] for _, keep in plan]) for plan in plans]

    def _tokens(self, text: str) -> list[int]:
        unknown = self.ids["[UNK]"]
        characters = [self.ids.get(character.lower(), unknown) for character in text]
        return [self.ids["[CLS]"], *characters, self.ids["[SEP]"]]


def restore(model: nn.Module, learned: Mapping[str, Tensor]) -> None:
    """Load what `weights.learned` took from a model like this one, whose encoders are frozen."""
    rest = dict(learned)
    for path, module in model.named_modules():
        if isinstance(module, Encoder):
            names = [name for name in rest if name.startswith(f"{path}.")]
            module.absorb({name.removeprefix(f"{path}."): rest.pop(name) for name in names})
    wanted = {name: p.shape for name, p in model.named_parameters() if p.requires_grad}
    if wanted != {name: tensor.shape for name, tensor in rest.items()}:
        raise ValueError(
            f"These weights do not fit a {type(model).__name__}: they were made with another "
            "encoder or another version of smart_lib. Use that one, or train them again."
        )
    model.load_state_dict(rest, strict=False)
    model.eval()


def _load_bert(folder: Path, layers: int) -> Any:
    load: Any = BertModel.from_pretrained
    try:
        with _quietly():
            bert, loading = load(
                folder,
                num_hidden_layers=layers,
                add_pooling_layer=False,
                dtype=torch.float32,
                use_safetensors=True,
                local_files_only=True,
                output_loading_info=True,
            )
    except Exception as error:  # json, safetensors and transformers each raise their own kind
        raise OSError(
            f"The encoder in {folder} is damaged ({type(error).__name__}). Delete it and "
            "download it again, or use --model small."
        ) from error
    if loading["missing_keys"]:  # transformers would fill them with random numbers
        raise OSError(f"The encoder in {folder} lacks some of {layers} layers. Use all of {NAME}.")
    return bert


def _checksum(bert: nn.Module) -> str:
    """The SHA-256 of the weights in half precision, so that a copy stored that way matches."""
    digest = sha256()
    for _, weight in sorted(bert.named_parameters()):
        digest.update(weight.detach().half().contiguous().numpy().data)
    return digest.hexdigest()


@contextmanager
def _quietly() -> Iterator[None]:
    """Silence the report on the layers that we leave out on purpose."""
    hub: Any = logging
    verbosity, bars = hub.get_verbosity(), hub.is_progress_bar_enabled()
    hub.set_verbosity_error()
    hub.disable_progress_bar()
    try:
        yield
    finally:
        hub.set_verbosity(verbosity)
        if bars:
            hub.enable_progress_bar()

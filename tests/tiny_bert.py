"""A BERT small enough to train in a test, with random weights and the real file layout."""

from pathlib import Path

import torch
from transformers import BertConfig, BertModel


def tiny_bert(folder: Path, text: str, layers: int = 2) -> Path:
    """Write an encoder that knows the characters of `text`."""
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *sorted(set(text.lower() + "5") - {"\n"})]
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        num_hidden_layers=layers,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=128,
    )
    torch.manual_seed(0)
    BertModel(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(tokens), encoding="utf-8")
    return folder

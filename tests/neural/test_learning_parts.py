"""What every learned model shares: the encoder, weights on disk, the loop and the workers."""

import json
from fractions import Fraction
from itertools import count
from math import ceil

import pytest
import torch
from torch import nn

from smart_lib.data.problems import Problem
from smart_lib.neural import manifests, weights
from smart_lib.neural.encoder import WINDOW, Encoder, restore, windows
from smart_lib.neural.fitting import Schedule, fit
from smart_lib.neural.running import Workers
from smart_lib.training import train
from tests.tiny_bert import tiny_bert

TEXTS = ["小明有12个苹果", "每小时行60千米,行了3小时", "还剩多少"]
PROBLEM = Problem("1", TEXTS[0], Fraction(12), None, None, None)


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return tiny_bert(tmp_path_factory.mktemp("bert"), "".join(TEXTS))


class Probe(nn.Module):
    def __init__(self, bert, tuning):
        super().__init__()
        torch.manual_seed(0)
        self.encoder = Encoder(bert, 2, tuning, rank=2)
        self.head = nn.Sequential(nn.Dropout(0.2), nn.Linear(32, 1))

    def loss(self, texts):
        return (self.head(self.encoder(texts)[:, 0]) - 3).square().mean()


@pytest.mark.parametrize("length", [1, WINDOW, WINDOW + 1, 204, 205, 1000])
def test_windows_supply_each_character_once(length):
    kept = [at for start, keep in windows(length) for at in range(start, start + WINDOW)[keep]]
    assert kept == list(range(length))


def test_one_state_per_character_whatever_the_batch(bert):
    encoder, texts = Encoder(bert, 2), [*TEXTS, TEXTS[1] * 30]
    for text, states in zip(texts, encoder.states(texts), strict=True):
        assert states.shape == (len(text), 32)
        torch.testing.assert_close(states, encoder([text])[0], atol=1e-5, rtol=0)


def test_digits_look_alike(bert):
    first, second = Encoder(bert, 2).states(["有12个", "有98个"])
    torch.testing.assert_close(first, second)


def test_cached_states_are_shared_through_a_file(bert, tmp_path):
    first, second = Encoder(bert, 2), Encoder(bert, 2)
    fresh = first(TEXTS)
    first.remember(TEXTS, tmp_path / "states.safetensors")
    second._encode = None  # so it can only read the file
    second.remember(TEXTS, tmp_path / "states.safetensors")
    torch.testing.assert_close(second(TEXTS), fresh, atol=5e-3, rtol=0)


@pytest.mark.parametrize("tuning", ["frozen", "adapters", "full"])
def test_what_was_learned_is_restored_into_a_frozen_encoder(bert, tuning):
    model, copy = Probe(bert, tuning), Probe(bert, "frozen")
    before = copy.encoder(TEXTS)
    losses = fit(model, TEXTS, model.loss, Schedule(20, 3, 1e-2))
    restore(copy, weights.learned(model))
    assert losses[-1] < losses[0] / 2
    assert torch.equal(before, copy.encoder(TEXTS)) == (tuning == "frozen")
    torch.testing.assert_close(copy.loss(TEXTS), model.loss(TEXTS), atol=1e-4, rtol=0)


def test_an_interrupted_fit_resumes_to_the_same_weights(bert, tmp_path):
    batches = count()

    def interrupted(batch):
        if next(batches) == 2 * ceil(len(TEXTS) / 2):  # at the start of the third epoch
            raise KeyboardInterrupt
        return stopped.loss(batch)

    schedule, file = Schedule(4, 2, 1e-2), tmp_path / "fit.safetensors"
    whole, stopped, resumed = (Probe(bert, "adapters") for _ in range(3))
    losses = fit(whole, TEXTS, whole.loss, schedule)
    with pytest.raises(KeyboardInterrupt):
        fit(stopped, TEXTS, interrupted, schedule, checkpoint=file)
    assert fit(resumed, TEXTS, resumed.loss, schedule, checkpoint=file) == losses
    torch.testing.assert_close(weights.learned(resumed), weights.learned(whole), atol=0, rtol=0)
    with pytest.raises(ValueError, match="other settings"):
        fit(resumed, TEXTS, resumed.loss, schedule, checkpoint=file, seed=1)


def test_a_missing_or_damaged_encoder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"vocab\.txt"):
        Encoder(tmp_path)
    with pytest.raises(OSError, match="lacks some of 3 layers"):
        Encoder(tiny_bert(tmp_path, "多少", layers=2), layers=3)
    (tmp_path / "vocab.txt").write_text("another model's", encoding="utf-8")
    with pytest.raises(ValueError, match="does not belong"):
        Encoder(tmp_path, layers=2)
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(OSError, match="damaged"):
        Encoder(tmp_path)


@pytest.fixture
def saved(tmp_path):
    facts = dict.fromkeys(set(manifests.REQUIRED) - {"train_ids"})
    manifest = weights.describe([PROBLEM], encoder=None, **facts)
    return weights.save(tmp_path, {"w": torch.tensor([0.5, 2.0])}, manifest)


def test_weights_come_back_with_their_manifest(saved):
    tensors, manifest = weights.load(saved)
    assert tensors["w"].tolist() == [0.5, 2.0]
    assert manifest["train_ids"] == ["1"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (weights.WEIGHTS, "junk", r"weights\.safetensors is missing or damaged"),
        (manifests.MANIFEST, "{", r"manifest\.json is damaged"),
        (manifests.MANIFEST, "[1]", r"manifest\.json is damaged"),
        (manifests.MANIFEST, json.dumps({"format": 1}), "has no 'model'"),
        (manifests.MANIFEST, json.dumps({"format": 3}), "format 3.*upgrade"),
    ],
)
def test_damaged_or_newer_weights_are_refused(saved, name, content, message):
    (saved / name).write_text(content)
    with pytest.raises(ValueError, match=message):
        weights.load(saved)


@pytest.mark.parametrize("count", [1, 2])
def test_workers_keep_the_order(count):
    with Workers(count) as workers:
        assert workers.map(pow, range(40), [2] * 40) == [n * n for n in range(40)]


@pytest.mark.parametrize(("model", "profile"), [("rules", "cpu"), ("paper", "tpu")])
def test_train_names_the_choices(model, profile, tmp_path):
    with pytest.raises(ValueError, match="Choose from"):
        train(model, [PROBLEM], split="iid", profile=profile, out=tmp_path)

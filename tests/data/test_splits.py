import hashlib

import pytest

from smart_lib.data import splits
from smart_lib.data.problems import TYPES


def ids(problems):
    return {problem.id for problem in problems}


def test_an_unknown_set_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="iid-train"):
        splits.load("training")


@pytest.mark.parametrize("split", ["iid", "ood"])
def test_each_split_divides_the_whole_set(real_data, split):
    train, test = ids(real_data(f"{split}-train")), ids(real_data(f"{split}-test"))
    assert (len(train), len(test), len(train | test)) == (5332, 1334, 6666)
    assert not test & ids(real_data("pool"))


def test_every_gold_answer_and_type_is_read(real_data):
    assert sum(p.answer is not None and p.type in TYPES for p in real_data("all")) == 6666


def test_the_development_sets_divide_the_pool(real_data):
    fit, dev, long = (ids(real_data(name)) for name in ("fit", "dev", "dev-long"))
    assert (len(fit), len(dev), len(long)) == (3265, 363, 640)
    assert fit | dev | long == ids(real_data("pool"))


def test_dev_never_changes(real_data):
    assert (
        hashlib.sha256(" ".join(sorted(ids(real_data("dev")))).encode()).hexdigest()[:8]
        == "3bae1d7a"
    )


@pytest.mark.parametrize("kind", TYPES)
def test_dev_long_holds_the_longest(real_data, kind):
    def lengths(name):
        return [len(p.segmented.split()) for p in real_data(name) if p.type == kind]

    assert min(lengths("dev-long")) >= max(lengths("fit") + lengths("dev"))

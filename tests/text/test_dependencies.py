"""Trees, CoNLL-U, and the two parsers. stanza runs for real, with a tiny model trained here."""

import json
import sys

import pytest

from smart_lib.text.dependencies import read_conllu
from smart_lib.text.parsers import ParserUnavailable, load_parser, sentences
from smart_lib.text.reader import read
from tests.trees import TWO_CLAUSES, conllu, tree_of


@pytest.fixture(autouse=True)
def fresh_parsers():
    load_parser.cache_clear()
    yield
    load_parser.cache_clear()


def test_conllu_comments_ranges_and_line_ends():
    text = "# text = …\n1-2\t客车行" + "\t_" * 8 + "\n" + conllu(TWO_CLAUSES) * 2
    first, second = read_conllu(text.replace("\n", "\r\n").strip())
    assert first == second
    assert (first.tokens[3].span, first.above(2), first.below(6)) == ((6, 8), [3, 1], [5, 8])


def test_a_cycle_of_heads_is_refused():
    with pytest.raises(ValueError, match="cycle"):
        tree_of("车/NOUN/dep/1").above(0)


def test_numbers_stay_whole_and_apart_from_their_units():
    passage = read("汽车行了16千米和3(1/2)千米，是全程的12.5%。全程多少千米？")
    first, second = ([passage.text[a:b] for a, b in words] for words in sentences(passage))
    assert {"汽车", "16", "千米", "3(1/2)", "12.5%"} <= set(first)
    assert second == ["全程", "多少", "千米", "?"]
    assert "".join(first + second) == passage.text


def test_an_unknown_parser_is_named():
    with pytest.raises(ValueError, match=r"'ltp'.*stanza or spacy"):
        load_parser("ltp")


@pytest.mark.parametrize("name", ["stanza", "spacy"])
def test_a_missing_package_names_the_remedy(name, monkeypatch):
    monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(ParserUnavailable, match="pip install"):
        load_parser(name)


@pytest.mark.parametrize(
    ("name", "variable"), [("stanza", "STANZA_RESOURCES_DIR"), ("spacy", "SMART_SPACY_MODEL")]
)
def test_a_missing_model_names_the_remedy(name, variable, monkeypatch, tmp_path):
    pytest.importorskip(name)
    monkeypatch.setenv(variable, str(tmp_path))
    with pytest.raises(ParserUnavailable, match=variable):
        load_parser(name)


def train_tiny_stanza(folder):
    """Teach a tagger and a parser one sentence, and lay them out as `stanza.download` would."""
    from stanza.models import parser, tagger

    data = folder / "train.conllu"
    data.write_text(conllu(TWO_CLAUSES) * 10, encoding="utf-8")
    common = [
        "--lang",
        "zh-hans",
        "--shorthand",
        "zh-hans_tiny",
        "--save_name",
        "tiny.pt",
        "--no_pretrain",
        "--no_char",
        "--cpu",
        "--optim",
        "adam",
        "--lr",
        "0.02",
        "--max_steps",
        "80",
        "--eval_interval",
        "40",
        "--seed",
        "1",
        "--num_layers",
        "1",
        "--hidden_dim",
        "32",
        "--deep_biaff_hidden_dim",
        "32",
        "--dropout",
        "0",
        "--word_dropout",
        "0",
    ]
    for processor, trainer in (("pos", tagger), ("depparse", parser)):
        target = folder / "zh-hans" / processor
        trainer.main(
            [*common, f"--train_file={data}", f"--eval_file={data}", f"--save_dir={target}"]
        )
    models = {"tokenize": "tiny", "pos": "tiny", "lemma": "identity", "depparse": "tiny"}
    language = {name: {model: {}} for name, model in models.items()}
    resources = {"zh-hans": {**language, "lang_name": "Chinese", "packages": {"default": models}}}
    (folder / "resources.json").write_text(json.dumps(resources))


def test_stanzas_real_pipeline(tmp_path, monkeypatch):
    pytest.importorskip("stanza")
    train_tiny_stanza(tmp_path)
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    tree = load_parser("stanza")(read("客车行120千米，货车走90千米。" * 2))
    taught = tree_of(TWO_CLAUSES).tokens
    assert [(t.span, t.pos, t.label, t.head) for t in tree.tokens[:10]] == [
        (t.span, t.pos, t.label, t.head) for t in taught
    ]
    assert tree.above(12) == [13, 11]  # the second sentence has a root of its own


def test_spacys_labels_become_uds():
    try:
        parse = load_parser("spacy")
    except ParserUnavailable as error:
        pytest.skip(str(error))
    tree = parse(read("小明买的书有80页。火车的速度很快。客车行了120千米。"))
    labels = {token.text: token.label for token in tree.tokens}
    assert (labels["买"], labels["火车"], labels["千米"]) == ("acl:relcl", "nmod:poss", "obj")
    assert sum(token.head is None for token in tree.tokens) == 3

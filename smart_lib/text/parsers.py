"""Dependency parsers: stanza, which the paper uses, and spaCy. Neither is ever downloaded here."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from smart_lib.situation.graph import Span
from smart_lib.text.dependencies import Token, Tree
from smart_lib.text.numerals import NUMBER
from smart_lib.text.passage import Passage

Parser = Callable[[Passage], Tree]
# Takes sentences of words. Gives each word's part of speech, label and head (0 for the root).
_Backend = Callable[[list[list[str]]], list[list[tuple[str, str, int]]]]

SPACY_TO_UD = {
    "ROOT": "root", "dobj": "obj", "nmod:range": "obj", "acl": "acl:relcl",
    "nmod:assmod": "nmod:poss", "mark:clf": "clf",
}  # fmt: skip
_CHINESE_MARKS = dict(zip(",.?;:!", "，。？；：！", strict=True))  # what both were trained on
_NUMERAL = re.compile(rf"(?:{NUMBER.pattern})%?|多少|几(?!分之)")


class ParserUnavailable(OSError):
    """The parser or its Chinese model is not installed."""


@cache
def load_parser(name: str) -> Parser:
    """Load "stanza" or "spacy" as a function from a passage to its tree."""
    if name not in _LOADERS:
        raise ValueError(f"There is no parser {name!r}. Choose {' or '.join(_LOADERS)}.")
    try:
        backend = _LOADERS[name]()
    except ImportError as error:
        raise ParserUnavailable(
            f'The parser {name} needs the package {error.name}: run pip install ".[{name}]" '
            "in the project's folder."
        ) from error
    return lambda passage: _parse(passage, backend)


def sentences(passage: Passage) -> list[list[Span]]:
    """The words of each sentence. Numerals are cut out first, since segmenters break them."""
    found: list[list[Span]] = [[]]
    for start, end in _words(passage):
        found[-1].append((start, end))
        if passage.text[start:end] in ".?;!":
            found.append([])
    return [sentence for sentence in found if sentence]


def _words(passage: Passage) -> Iterator[Span]:
    import jieba

    jieba.setLogLevel(logging.WARNING)
    text = passage.text
    spans = [q.span for q in passage.quantities] + [q.span for q in passage.questions]
    numerals = {m.span() for span in spans for m in _NUMERAL.finditer(text, *span)}
    cuts = {0, len(text), *(place for span in [*spans, *numerals] for place in span)}
    for start, end in pairwise(sorted(cuts)):
        if (start, end) in numerals:
            yield start, end
        else:
            yield from ((start + a, start + b) for _, a, b in jieba.tokenize(text[start:end]))


def _parse(passage: Passage, backend: _Backend) -> Tree:
    spans = sentences(passage)
    words = [[passage.text[start:end] for start, end in sentence] for sentence in spans]
    parsed = backend([[_CHINESE_MARKS.get(word, word) for word in row] for row in words])
    tokens: list[Token] = []
    for sentence in zip(words, spans, parsed, strict=True):
        before = len(tokens) - 1
        for word, span, (pos, label, head) in zip(*sentence, strict=True):
            tokens.append(Token(word, span, pos, label, before + head if head else None))
    return Tree(tuple(tokens))


def _stanza() -> _Backend:
    import stanza
    from stanza.resources.common import DEFAULT_MODEL_DIR

    folder = os.environ.get("STANZA_RESOURCES_DIR", DEFAULT_MODEL_DIR)
    try:
        pipeline = stanza.Pipeline(
            "zh-hans",
            dir=folder,
            processors="tokenize,pos,lemma,depparse",
            tokenize_pretokenized=True,
            lemma_use_identity=True,
            download_method=None,  # or it would fetch a list of resources, with no timeout
            logging_level="ERROR",
        )
    except (OSError, ValueError) as error:
        raise ParserUnavailable(
            f"stanza has no usable Chinese model in {folder}. Download it once with "
            "python -c \"import stanza; stanza.download('zh-hans')\", "
            "or set STANZA_RESOURCES_DIR to a folder that holds it."
        ) from error
    return lambda words: [
        [(word.upos, word.deprel, word.head) for word in sentence.words]
        for sentence in pipeline(words).sentences
    ]


def _spacy() -> _Backend:
    import spacy
    from spacy.tokens import Doc

    model = os.environ.get("SMART_SPACY_MODEL", "zh_core_web_sm")
    try:
        pipeline = spacy.load(model, exclude=["ner"])
    except OSError as error:
        raise ParserUnavailable(
            f"spaCy cannot load {model}. Install it with conda install -c conda-forge "
            "spacy-model-zh_core_web_sm or python -m spacy download zh_core_web_sm, "
            "or set SMART_SPACY_MODEL to the model's folder."
        ) from error

    def sentence(words: list[str]) -> Doc:
        starts: list[bool | int | None] = [place == 0 for place in range(len(words))]
        return Doc(pipeline.vocab, words, spaces=[False] * len(words), sent_starts=starts)

    return lambda words: [
        [(t.pos_, SPACY_TO_UD.get(t.dep_, t.dep_), 0 if t.head == t else t.head.i + 1) for t in doc]
        for doc in pipeline.pipe(map(sentence, words))
    ]


_LOADERS = {"stanza": _stanza, "spacy": _spacy}

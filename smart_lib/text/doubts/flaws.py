"""Numerals that cannot be read for certain: l20, 1 5, √2."""

import re
from collections.abc import Iterator

from smart_lib.situation.graph import Span
from smart_lib.text.doubts import uncertain
from smart_lib.text.marks import CLOSED, ONE_TO_NINE
from smart_lib.text.passage import Passage
from smart_lib.text.quantities.signs import is_doubtful
from smart_lib.text.units import UNIT_AHEAD, unit_at

_MEASURE = "(?:[千分厘毫]?米|千?克|公?[斤里]|毫?升|小时|[元吨倍折%])"
_UNIT = f"(?:[%倍折]|{UNIT_AHEAD})"
_PARTING = "(?:[;、]|,(?![0-9]{3}(?![0-9])))"  # any but a comma that marks thousands
_WORD = "(?<![A-Za-z0-9])"
_ALONE = (
    "(?<![0-9A-Za-z,;、 .:/()+*×÷=■-])(?<!分别[是为有])(?<!各[是为有])"  # in no list or formula
)

# An example of each flaw, its reason, and its pattern.
FLAWS = (
    ("有l20个", "garbled", rf"{_WORD}(?=[.lIOo|]*[0-9])[0-9.]*[lIOo|][0-9.lIOo]*{_UNIT}"),
    ("是1O0", "garbled", rf"{_WORD}[0-9][0-9.]*(?:[Oo]+(?![A-Za-z])[0-9]*|[lI][0-9]+)"),
    ("有1S个", "garbled", rf"{_WORD}[0-9]+[SBZ][0-9]*[元个本米人页]"),
    ("有1\ufffd个", "garbled", r"[0-9.]*[\ufffc\ufffd]+[0-9.]*|\(cid:[0-9]+\)"),
    ("有1?5元", "garbled", rf'{_ALONE}[0-9]+(?:[?"_#]|~~|\.\.)[0-9]+{_MEASURE}'),
    ("有1.2.5元", "garbled", rf"{_WORD}[0-9]+\.[0-9]+\.[0-9]+{_MEASURE}{CLOSED}"),
    ("每支.5元", "garbled", rf"(?<=[一-鿿])\.[0-9]+元{CLOSED}"),
    ("有1 5个苹果", "split", rf"{_ALONE}[0-9]+(?:\.[0-9]+)? [0-9]+(?:\.[0-9]+)?{_UNIT}"),
    ("有3。5元", "split", rf"{_ALONE}[0-9]+{_PARTING}[0-9]+{_MEASURE}{CLOSED}"),
    (r"长\sqrt{2}米", "notation", r"\\[A-Za-z]{2,}(?:\{[^{}]*\})*|</?m[a-z]+>"),
    ("长√2米", "notation", "[√∛][0-9.(]+|根号[0-9二三五]+"),
    (r"用去1\4", "notation", r"[0-9]+\\[0-9]+"),
    ("长0.33…米", "notation", r"[0-9.]+[\u0300-\u036f]|[0-9]\.[0-9]+(?:…|\.\.\.)"),
)  # fmt: skip
_RUN = re.compile(
    rf"[十百千{ONE_TO_NINE}][零两十百千{ONE_TO_NINE}]*[十百千{ONE_TO_NINE}](?={UNIT_AHEAD})"
)


def check_numerals(passage: Passage, visible: str) -> None:
    """Refuse a numeral that is flawed, or that was not read whole.

    `visible` is the text with its questions, clock times, names and vague numbers blanked out.
    """
    if doubt := next(_doubts(passage, visible), None):
        raise uncertain(passage, *doubt)


def _doubts(passage: Passage, visible: str) -> Iterator[tuple[str, Span]]:
    for _, reason, pattern in FLAWS:
        yield from ((reason, flaw.span()) for flaw in re.finditer(pattern, visible))
    held = {at for quantity in passage.quantities for at in range(*quantity.span)}
    for figures in re.finditer("[0-9]+", visible):
        if not held.issuperset(range(*figures.span())):
            yield "garbled", figures.span()
    for run in _RUN.finditer(visible):  # 二五元: the unit went to the last numeral alone
        if run.end() - 1 in held and run.start() not in held:
            yield "garbled", (run.start(), unit_at(visible, run.end())[1])
    yield from (("sign", q.span) for q in passage.quantities if is_doubtful(visible, q))

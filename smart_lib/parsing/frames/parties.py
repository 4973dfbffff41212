"""Who shares in a ratio: the boys and the girls of 男生与女生人数的比是5:3."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from smart_lib.situation.graph import Span

_AND = "(?:[和与、及跟]|(?<=男)(?=女)|(?<=甲)(?=乙)|(?<=乙)(?=丙)|(?<=师)(?=徒))"
_LIST = f"((?:[^,.;?!0-9和与、及跟]+{_AND})+[^,.;?!0-9和与、及跟]+?)"
# The names come before 比 (ratio) or 按 (in the ratio), or after 分给 (share among).
_BEFORE = re.compile(f"{_LIST}(?:[的之]?比例?[大约]*[是为=]?|,?按照?)$")
_AFTER = re.compile(
    f"(?:的比例?)?,?(?:分别|分配|分|奖|发|借)?[给成为到入种植截]+{_LIST}(?=[,.;?]|$)"
)
_LEAD = re.compile(".*(?:其中|已知|如果|[中里用把将是由给的使有班,:])(?=.)")
_MEASURE = "[人个只棵页本件袋度吨]?数量?|[质重]量|长度|速度|[价单][格价钱]|路程|面积|体积|年龄"
_FIRST_TAIL = re.compile(f"(?<=.)的?(?:{_MEASURE})?$")
_TAIL = re.compile(f"(?<=.)(?:的|之|所|[两三二][个种人队班车数段支]|{_MEASURE}).*")
_MIXTURES = "[盐糖药毒]水|蜂蜜水|农药|青铜"  # 盐水 (brine) is neither its salt nor its water
_LONGEST_NAME = 5


class Party(NamedTuple):
    """A name, and each place where the text has the part that tells it from the others."""

    name: str
    spans: tuple[Span, ...]


def parties_to(text: str, ratios: Sequence[Span], numbers: Sequence[Span]) -> tuple[Party, ...]:
    """The parties to a text's one ratio, which has a span for each colon.

    >>> [party.name for party in parties_to("其中男生与女生人数的比是5:3", [(12, 15)], [])]
    ['男生', '女生']
    """
    listed = ratios and (_AFTER.match(text, ratios[-1][1]) or _BEFORE.search(text, 0, ratios[0][0]))
    if not listed:
        return ()
    first, *others = re.split(_AND, listed[1])[-len(ratios) - 1 :]
    names = [_LEAD.sub("", _FIRST_TAIL.sub("", first)), *(_TAIL.sub("", name) for name in others)]
    names[1:] = ["".join(name.partition(names[0][-1:] or ",")[:2]) for name in names[1:]]
    if names[0][-1:] in tuple("男甲师大"):  # 男、女职工: the noun comes only with the last
        names = [names[0][-1], *(name[:1] for name in names[1:])]
    if len(names[0]) > max(len(names[1]) + 1, 3):
        names[0] = names[0][-len(names[1]) :]
    keys = _distinctive(names)
    if len(set(keys) - {""}) != len(ratios) + 1 or max(map(len, keys)) > _LONGEST_NAME:
        return ()
    taken = {place for span in numbers for place in range(*span)}
    either = "|".join([_MIXTURES, *map(re.escape, sorted(keys, key=len, reverse=True))])
    found = [m for m in re.finditer(either, text) if taken.isdisjoint(range(*m.span()))]
    spans = [tuple(match.span() for match in found if match[0] == key) for key in keys]
    return tuple(map(Party, names, spans))


def _shared(names: Sequence[str]) -> int:
    """How many characters the names begin with in common."""
    return len([*takewhile(lambda column: len(set(column)) == 1, zip(*names, strict=False))])


def _distinctive(names: Sequence[str]) -> list[str]:
    """男生 and 女生 differ in 男 and 女, which also tell 男同学 from 女同学."""
    start, end = _shared(names), _shared([name[::-1] for name in names])
    keys = [name[start : len(name) - end] for name in names]
    return [key[: len(keys[0])] for key in keys]  # the last name may run on into a noun

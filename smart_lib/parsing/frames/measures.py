"""Units in frames: which mentions an attribute takes, and which units a graph works in."""

import re
from collections.abc import Sequence

from smart_lib.parsing.frames.mentions import GEOMETRIC, Mention
from smart_lib.text.passage import Unit
from smart_lib.text.units import BARE, UNITS

# A length, with the units of area and volume that laws make of it. The earlier wins a tie.
_SCALES = [
    dict(zip(GEOMETRIC, (UNITS[name], UNITS[f"平方{name}"], cubed), strict=True))
    for name in ("米", "分米", "厘米", "毫米", "千米")
    for cubed in [Unit(f"立方{name}", "volume", 1000 * UNITS[name].size ** 3)]
]
_SAME_WORD = dict.fromkeys(("名", "位", "同学", "学生", "小朋友", "孩子"), "人")
_SAME_WORD |= {"枝": "支", "颗": "棵", "株": "棵", "小组": "组", "船": "条", "千瓦时": "度"}
_AFTER_GE = re.compile("|".join([*_SAME_WORD, "[班组]"]))  # 个 counts anything


def per(unit: Unit, each: Unit) -> Unit:
    """The unit of a rate: 元/千克 (yuan a kilogram)."""
    name = f"{unit.name}/{each.name}" if each.name else unit.name
    return Unit(name, f"{unit.dimension}/{each.dimension}", unit.size / each.size)


def unit_of(mention: Mention) -> Unit | None:
    """The unit of a mention. That of a rate per so many things is just its numerator."""
    if mention.unit and mention.per and mention.per.dimension != "count":
        return per(mention.unit, mention.per)
    return mention.unit


def counted(text: str, mention: Mention) -> str:
    """What a mention measures, or counts by its measure word: 5个同学 and 5名 are both people."""
    unit = unit_of(mention) or BARE
    if unit.dimension != "count":
        return unit.dimension
    noun = _AFTER_GE.match(text, mention.span[1]) if unit.name == "个" else None
    word = noun[0] if noun else unit.name
    return _SAME_WORD.get(word, word)


def takes(kinds: str, unit: Unit) -> bool:
    """Whether an attribute with these `kinds` of unit can be in `unit`.

    >>> takes("length", UNITS["分米"]), takes("圈 周", UNITS["周"]), takes("count", UNITS["米"])
    (True, True, False)
    """
    return not {"any", unit.dimension, unit.name}.isdisjoint(kinds.split())


def fits(kinds: str, mention: Mention) -> bool:
    """Whether `mention` can fill such an attribute. A number with no unit fits any measure."""
    if mention.form != "number":
        return ("ratio" if mention.form == "ratio" else "share") in kinds.split()
    if unit := unit_of(mention):
        return takes(kinds, unit)
    return mention.value is None or not set(kinds.split()) <= {"share", "ratio"}


def working_units(mentions: Sequence[Mention]) -> dict[str, Unit]:
    """For each dimension, the unit that leaves the fewest of `mentions` to be converted."""
    units = [unit for m in mentions for unit in (m.unit, m.per) if unit]
    sizes = [(unit.dimension, unit.size) for unit in units]
    ranked = sorted(units, key=lambda unit: sizes.count((unit.dimension, unit.size)))
    working = {unit.dimension: unit for unit in ranked if unit.dimension != "count"}
    if working.keys().isdisjoint(GEOMETRIC):
        return working

    def fit(scale: dict[str, Unit]) -> tuple[int, int]:
        length, *others = (sizes.count((unit.dimension, unit.size)) for unit in scale.values())
        return length + sum(others), sum(others)

    return working | max(_SCALES, key=fit)


def working_unit(kind: str, working: dict[str, Unit]) -> Unit:
    """The unit in which laws take an attribute of one kind: a dimension, or a unit's name."""
    if "/" in kind:
        return per(*(working_unit(part, working) for part in kind.split("/")))
    return working.get(kind) or UNITS.get(kind, BARE)

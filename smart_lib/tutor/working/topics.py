"""What a unit measures, and what kind of story a rate and an amount make."""

import re

from smart_lib.text.units import PERIODS, UNITS

_MEASURES = {
    "length": "长度", "area": "面积", "volume": "体积", "mass": "质量", "money": "钱数",
    "time": "时间", "age": "年龄",
}  # fmt: skip
_COUNTED = {"名": "人数", "位": "人数", "摄氏度": "温度"}
_MOVING = re.compile(
    "^[^修铺挖]*速度|时速|相[距遇向]|行驶|航行|飞行|步行|出发|开往|全程|路程|列车"
    "|[时钟秒分天][可以能要]*[行走跑飞骑游爬]|[行走跑飞]了"
)
_WORKING = re.compile("工程|工作|任务|单独|合[作做修打]|完成|加工|修|生产")
_POWERS = ("", "平方", "立方")


def is_time(unit: str) -> bool:
    """Whether a unit is one of hours, days or months."""
    return unit in UNITS and UNITS[unit].dimension in PERIODS


def each_of(unit: str) -> str:
    """每箱 (each box), and 每人 (each person) whichever word counts them."""
    return "每人" if unit in ("名", "位") else f"每{unit}"


def is_counted(unit: str) -> bool:
    """Whether a unit is only a measure word, such as 个."""
    return measure_of(unit, "") not in _MEASURES.values()


def measure_of(unit: str, text: str) -> str:
    """What a unit measures: 钱数 (money) for 元, 页数 (pages) for 页."""
    base = unit.partition("/")[0].lstrip("万亿")
    dimension = UNITS[base].dimension if base in UNITS else "count"
    if base == "分" and re.search("考|成绩|得分", text):
        return "分数"
    if dimension == "length" and _MOVING.search(text):
        return "速度" if "/" in unit else "路程"
    if dimension == "length" and (size := re.search("[厚深高]度", text)) and "长" not in text:
        return size[0]
    return _MEASURES.get(dimension) or _COUNTED.get(base, f"{base}数" if len(base) == 1 else "数量")


def topic_of(total: str, amount: str, text: str) -> str:
    """Which of `reasons.PRODUCTS` has a total and an amount in these units."""
    measure, timed = measure_of(total.partition("/")[0], text), is_time(amount)
    if measure == "钱数":
        if timed and "利率" in text:
            return "interest"
        return "groups" if timed or amount in ("人", "名") else "price"
    if (timed or not amount) and (measure == "路程" or (not total and _MOVING.search(text))):
        return "journey"
    return "work" if timed and (not total or _WORKING.search(text)) else "groups"


def unit_of(operator: str, *units: str) -> str | None:
    """The unit of a result, or None if no plain one follows. A pure number has the unit "".

    >>> unit_of("×", "", "米", "米"), unit_of("÷", "立方米", "米"), unit_of("+", "米", "元")
    ('平方米', '平方米', None)
    """
    first, *others = [unit for unit in units if unit] or [""]
    if operator in ("+", "−"):
        return first if {*others} <= {first} else None
    if not others:
        changes = is_counted(first) if operator == "×" else first != units[0]  # 2 × 5 hens are legs
        return None if changes else first
    bases, powers = zip(*map(_powered, (first, *others)), strict=True)
    power = sum(powers) if operator == "×" else powers[0] - sum(powers[1:])
    lengths = len({*bases}) == 1 and measure_of(bases[0], "") == "长度"
    return _POWERS[power - 1] + bases[0] if lengths and 0 < power <= len(_POWERS) else None


def _powered(unit: str) -> tuple[str, int]:
    prefix = unit[:2] if unit[:2] in _POWERS else ""
    return unit.removeprefix(prefix), _POWERS.index(prefix) + 1

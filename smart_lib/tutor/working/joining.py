"""Names made of other names, for the steps that the story has no word for."""

from collections.abc import Sequence

from smart_lib.situation.graph import Style
from smart_lib.tutor.values import Name, Value

SHARE_WORDS: dict[Style, str] = {"fraction": "几分之几", "percent": "百分之几", "number": "几倍"}
_RATES = ("速度", "工作效率", "单价")  # these have sums and differences of their own: 速度和
_RESULTS = {"+": "和", "−": "差", "×": "积", "÷": "商"}
_COUNTS = "两三四五六七八九"
_LONGEST = 14  # characters in a list of subjects


def together(names: Sequence[Name]) -> Name:
    """The name of a sum.

    >>> print(together([Name("页数", "第一天", "看"), Name("页数", "第二天", "看")]))
    第一天和第二天一共看的页数
    """
    measures = [name.measure.removeprefix("总") for name in names]
    measure = "钱数" if measures[0] in ("价", "价钱") and len(set(measures)) > 1 else measures[0]
    if rate := next((rate for rate in _RATES if rate in measures), None):
        return Name(f"{rate}和")
    subjects = [name.subject for name in names]
    verbs = {name.verb.removeprefix("已经").removeprefix("已") for name in names} - {""}
    joined = "、".join(subjects[:-1]) + "和" + subjects[-1]
    if not all(subjects) or len(set(subjects)) < len(subjects) or len(joined) > _LONGEST:
        joined = ""
    if len(set(measures)) == len(names) and not any(subjects) and not verbs:
        return Name(f"{'、'.join(measures[:-1])}与{measures[-1]}的和")
    if len(verbs) == 1:
        return Name("钱数" if measure == "价" else measure, joined, "一共" + verbs.pop())
    return Name("总" + measure, joined or f"{how_many(len(names))}部分")


def how_many(count: int) -> str:
    """两 for two, 三 for three, and 这几 (these few) for many."""
    return _COUNTS[count - 2] if 2 <= count < len(_COUNTS) + 2 else "这几"


def share_of(part: Name, whole: Name, style: Style) -> Name:
    """The name of the share that one quantity is of another.

    >>> print(share_of(Name("人数", "女生"), Name("人数", "男生"), "percent"))
    女生是男生的百分之几
    """
    alike = part.measure == whole.measure
    one, other = (name.brief if alike or name.verb else str(name) for name in (part, whole))
    other = whole.measure if len(other) > _LONGEST // 2 and not alike else other
    if one == other:
        return Name("对应的分率")
    return Name(f"{one}是{other.removesuffix('的')}的{SHARE_WORDS.get(style, '几分之几')}")


def described(operator: str, *operands: Value) -> Name:
    """The name of an operation, from those of its operands: 长与宽的和 (length plus width)."""
    *firsts, last = (str(operand.name) for operand in operands)
    measures = {operand.name.measure for operand in operands}
    if operator == "−" and (rate := next((r for r in _RATES if r in measures), None)):
        return Name(f"{rate}差")
    if operator == "−" and len(measures) == 1 and operands[0].name.subject:
        return Name(measures.pop(), verb="相差")
    if operator == "×" and firsts == [last]:
        return Name(f"{last}的平方")
    if operator == "×" and len(firsts) == 1 and last.isdigit():
        return Name(f"{firsts[0]}的{last}倍")
    if operator == "÷" and last.isdigit():
        return Name(f"{firsts[0]}的" + ("一半" if last == "2" else f"1/{last}"))
    return Name(
        f"{'、'.join(firsts)}与{last}的{_RESULTS[operator]}" if operator in _RESULTS else last
    )

"""Names made of other names, for the steps that the story has no word for."""

import re
from collections.abc import Sequence

from smart_lib.tutor.values import Name, Value

_RATES = ("速度", "工作效率", "单价")  # these have sums and differences of their own: 速度和
_RESULTS = {"+": "和", "−": "差", "×": "积", "÷": "商"}
# Steps inside a formula that have a name of their own.
STEPS = {
    "段数与1的差": "切的次数",
    "切的次数的2倍": "增加的切面数",
    "第一次每份的数量与第二次每份的数量的差": "两次每份相差的数量",
    "第二次每份的数量与第一次每份的数量的差": "两次每份相差的数量",
    "长与正方形的边长的商": "每行的个数",
    "宽与正方形的边长的商": "行数",
    "周长与圈数的积": "绕的长度",
    "个数与1的差": "拼接的次数",
    "拼接的次数的2倍": "减少的面数",
    "表面积与个数的积": "原来的表面积之和",
    "π与2的和": "周长是半径的几倍",
    "外圆半径的平方与内圆半径的平方的差": "两个半径的平方差",
}
_SIDES = ("宽", "高", "下底")
_LONGEST = 8  # characters in a subject that is worth listing with others


def together(names: Sequence[Name]) -> Name:
    """The name of a sum.

    >>> print(together([Name("页数", "第一天", "看"), Name("页数", "第二天", "看")]))
    第一天和第二天一共看的页数
    """
    measures = [name.measure.removeprefix("总") for name in names]
    if all(name.measure == "价钱" and name.subject.startswith("每") for name in names):
        return Name("单价和")
    measure = "钱数" if measures[0] in ("价", "价钱") and len(set(measures)) > 1 else measures[0]
    measure = "数量" if measure in ("", "数") else measure
    if rate := next((rate for rate in _RATES if rate in measures), None):
        return Name(f"{rate}和")
    subjects = [name.subject for name in names]
    verbs = {name.verb.removeprefix("已经").removeprefix("已") for name in names} - {""}
    joined = _listed(subjects)
    if len(set(measures)) == len(names) and not any(subjects) and not verbs:
        return Name(f"{'、'.join(measures[:-1])}与{measures[-1]}的和")
    if len(verbs) == 1 and measure != "时间":
        measure, verb = "钱数" if measure == "价" else measure, verbs.pop()
        return Name(measure, joined, "一共" + ("花" if (measure, verb) == ("钱数", "买") else verb))
    return Name("总" + measure, joined)


def _listed(subjects: Sequence[str]) -> str:
    """甲队和乙队每天, or nothing unless each subject is short and unlike the others."""
    owners = [subject.partition("每")[0] for subject in subjects]
    plain = all(
        0 < len(owner) <= _LONGEST and not re.search("[共还再这]|[时数里]$", owner)
        for owner in owners
    )
    if not plain or len({*owners}) < len(owners):
        return ""
    return "、".join(owners[:-1]) + ("、" if "和" in subjects[-1] else "和") + subjects[-1]


def described(operator: str, *operands: Value) -> Name:
    """The name of an operation, from those of its operands: 长与宽的和 (length plus width)."""
    name = _spelled_out(operator, *operands)
    return Name(STEPS[name.measure]) if name.measure in STEPS else name


def _spelled_out(operator: str, *operands: Value) -> Name:
    *firsts, last = (str(operand.name) for operand in operands)
    measures = {operand.name.measure for operand in operands}
    if operator == "−" and (rate := next((r for r in _RATES if r in measures), None)):
        return Name(f"{rate}差")
    if operator == "−" and len(measures) == 1 and operands[0].name.subject:
        per = re.search("每.+$", operands[0].name.subject)  # 每天 (each day), if they are rates
        return Name(measures.pop(), per[0] if per else "", "相差")
    if operator in "+−" and all(measure.endswith("份数") for measure in measures):
        return Name("份数", verb="相差" if operator == "−" else "一共")
    if operator == "×" and firsts == [last]:
        return Name(f"{last}的平方")
    if operator == "×" and len(firsts) == 1 and last.isdigit() and not firsts[0][0].isdigit():
        return Name(f"{firsts[0]}的{last}倍")
    if operator == "÷" and last == "2":
        return Name(f"{firsts[0]}的一半")
    if operator not in _RESULTS:
        return Name(last)
    owner, of, rest = last.partition("的")
    if rest in _SIDES and all(first.startswith(owner + of) for first in firsts):  # 现在的长与宽
        firsts[1:], last = [first.removeprefix(owner + of) for first in firsts[1:]], rest
    return Name(f"{'、'.join(firsts)}与{last}的{_RESULTS[operator]}")

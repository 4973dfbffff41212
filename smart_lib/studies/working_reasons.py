"""Our reasons beside those that InterMWP's annotators gave to each step (Yang et al. 2022).

A step of theirs is compared with the line of ours that has the same operation and result. The
numbers then agree already, so what is left to compare is the quantity that each reason finds.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from smart_lib.data import splits
from smart_lib.data.arithmetic import OPERATIONS, read_number
from smart_lib.data.downloads import fetch
from smart_lib.data.overlaps import without_copies
from smart_lib.data.problems import Problem
from smart_lib.studies.proofreading import value_of
from smart_lib.studies.working import described, solved
from smart_lib.tutor.lines import Line

# Model-written. In each row, words of theirs and of ours for one part of a relation: a rate, an
# amount, a product, a base, a share, what the share gives, a sum, a difference. Those joined
# by / are the same word.
_PARTS = """
平均每单位所含数/每份数/一份数 速度 工作速度/工作效率 价格/单价 单位利润 单位时间利息/每期利息
单位数/份数 时间/工作时间/合作时间/存期 量/数量 间隔段数/间隔数/段数
总数 路程 工作量/工作总量 费用/总价 总利息/利息 总利润 质量 兑换货币量 总保险费用
单位“1”的量 降价前价格/涨价前价格/原价 本金 成本 纳税额度/应纳税的部分 汇款数 保险金额 溶液质量
分率 对应分率 相差的分率 折扣 降价比例 涨价比例 涨价后价格占比 纳税额度税后占比 溶液浓度/浓度
  税率 利率 利润率 售价收入与成本比
对应量 降价后价格/涨价后价格/现价 利息/每期利息 税费/税款/利息税 汇费 保险费用
  利润 降价额 涨价金额 溶质质量 纳税额度税后值
总量 较大数 现有的 相向速度/速度和/效率和 溶液质量 售价收入 支付 总收入 税前收入
  火车车程 降价前价格 涨价后价格
相差数 较小数 剩下的 另一部分 现有的 追及速度/速度差 找回/找回的钱
  利润 降价额 涨价金额 降价后价格 涨价前价格 税后收入 费用
"""
_ROWS = [[set(words.split("/")) for words in row.split()] for row in re.split("\n(?! )", _PARTS)]
_SIGNS = {"+": "+", "-": "-", "*": "×", "/": "÷"}
Step = tuple[int, str, Fraction]  # the number of its relation, its sign and its result


def agreement() -> dict[str, Any]:
    """How our reasons compare, on the problems that are no copy of a test problem."""
    rows, logic = (
        json.loads(fetch(f"intermwp/{name}.json").read_bytes()) for name in ("valid", "logic")
    )
    steps = {row["id"]: list(_steps(row["interpretation"], row["nums"].split())) for row in rows}
    tests = [problem for name in (*splits.TESTS, "ood-test") for problem in splits.load(name)]
    problems = without_copies([Problem(row["id"], row["original_text"]) for row in rows], tests)
    named = [problem for problem in problems if any(step[0] for step in steps[problem.id])]
    verdicts, differences = Counter[str](), Counter[str]()
    for problem, result in solved(named):
        if result.answer != steps[problem.id][-1][2]:
            continue
        for relation, sign, value in (step for step in steps[problem.id] if step[0]):
            theirs, line = logic[str(relation)], _line_for(sign, value, result.working)
            verdict = compare(theirs, line) if line else "no such line"
            verdicts[verdict] += 1
            if line and verdict == "differs":
                differences[f"{theirs} | {line.why}"] += 1
    values = {"problems": len(problems), "with a named relation": len(named), "steps": verdicts}
    return described("InterMWP valid", values | {"differences": dict(differences.most_common(10))})


def compare(theirs: str, ours: Line) -> str:
    """Whether two reasons find the same quantity, or one finds a special case of the other's.

    >>> line = Line("15×4=60（元）", "", "每份数×份数＝总数")
    >>> [compare(each, line) for each in ("总数 = a * b", "费用 = a * b", "速度 = a * b")]
    ['same', 'more or less specific', 'differs']
    """
    found = theirs.partition(" ")[0]
    sides = re.split("[，：＝]", ours.why.replace("的质量", "质量"))
    words = {side for side in sides if not re.search("[＋－×÷]", side)}
    shapes = (word for word in words if re.search("(?:[面体]积|周长|边长|[直半]径|高)$", word))
    if found in words or any(found.endswith(word[-2:]) for word in shapes):
        return "same"  # 长方形面积 is 面积
    if any(found in same and words & same for row in _ROWS for same in row):
        return "same"
    alike = any(found in row and words & row for row in (set().union(*row) for row in _ROWS))
    return "more or less specific" if alike else "differs"


def _steps(tree: Mapping[str, Any], numbers: Sequence[str]) -> Iterator[Step]:
    """The operations of an annotated equation, the outermost last. None if it cannot be read."""
    steps: list[Step] = []

    def work(node: Mapping[str, Any]) -> Fraction:
        if not node["left"]:
            return read_number(numbers[int(node["op"][1:])] if node["op"][0] == "N" else node["op"])
        value = OPERATIONS[node["op"]](work(node["left"]), work(node["right"]))
        steps.append((max(node["logic"], 0), _SIGNS[node["op"]], value))
        return value

    with suppress(ValueError, LookupError, ZeroDivisionError):
        work(tree)
        yield from steps


def _line_for(sign: str, value: Fraction, working: Sequence[Line]) -> Line | None:
    for line in working:
        with suppress(ValueError, KeyError):
            calculation = re.split("[=≈]", line.line)[0]
            if sign in calculation and value_of(calculation) == value:
                return line
    return None

"""Worksheets as text: each layout gives the clean problems, or flags the row that is in doubt."""

import pytest

from smart_lib.files.reading import read_rows

A = "每盒彩笔15元，买4盒要多少元？"
B = "每千克山楂7.4元，奶奶买6千克山楂要付多少元？"
C = "一辆汽车每小时行60千米，3小时行多少千米？"
D = "5盒彩笔60元，每盒多少元？"
PARTS = "学校买来120本书。(1)分给4个班，每班多少本？(2)分给6个班呢？"
FLAGGED = "flagged"

SHEETS = {
    "a fraction and its bar": (
        f"  3\n1. 绳长24米，用去了—，用去几米？\n  8\n2. {A}",
        [FLAGGED, A],
    ),
    "an English name line": (f"Name: ____  Date: 2024-05-06\n{A}\n{B}", [A, B]),
    # Wrapped lines
    "before a decimal": (
        f"1.每支铅笔\n2.5元，买6支要多少元？\n2.{A}",
        ["每支铅笔2.5元，买6支要多少元？", A],
    ),
    "inside a decimal": (f"1. {B[:7]}\n{B[7:]}\n2. {A}", [B, A]),
    "before a list": (f"1、每组有\n2、3个人，共几人？\n2、{A}", ["每组有2、3个人，共几人？", A]),
    "with no numbering": (f"{A}\n{C[:8]}\n{C[8:]}\n{B}", [A, C, B]),
    "the first line": (
        f"每支铅笔\n2.5元，买6支要多少元？\n{A}",
        ["每支铅笔2.5元，买6支要多少元？", A],
    ),
    "the last word": (f"{A[:-2]}\n元？\n{B}", [A, B]),
    "the question mark": (f"1. {A[:-1]}\n？\n2. {B}", [A, B]),
    "a sentence to a line": (
        f"小明有12本书。\n小红比他多5本。\n小红有几本？\n{A}",
        ["小明有12本书。小红比他多5本。小红有几本？", A],
    ),
    "double spacing": (f"1. {A[:8]}\n\n{A[8:]}\n\n2. {B}", [A, B]),
    "a number on its own line": (f"1.\n{A}\n2.\n{D}", [A, D]),
    "how to round": (f"1. {B}\n（得数保留整数）\n2. {A}", [B + "（得数保留整数）", A]),
    "a second question": (
        f"1. {A}\n如果付100元，买5盒，找回多少元？\n2. {B}",
        [A + "如果付100元，买5盒，找回多少元？", B],
    ),
    "after a full stop": (
        f"1.小明买了3支笔。\n2.5元一支，共多少元？\n2.{A}",
        ["小明买了3支笔。", FLAGGED, A],
    ),
    "after a full stop, spaced": (
        f"1. 买了3支笔。\n2.5元一支，共多少元？\n2. {A}",
        ["买了3支笔。2.5元一支，共多少元？", A],
    ),
    "before an ordinal": (
        f"1. 第三层有5本，第\n一、二层各8本，共几本？\n2. {A}",
        ["第三层有5本，第一、二层各8本，共几本？", A],
    ),
    "cut to a width": ("\n".join(f"{t[:20]}\n{t[20:]}" for t in (B, C, B, C)), [B, C, B, C]),
    # Numbering
    "digits after the number": (f"1.{D}\n2.{D}\n3.{A}", [D, D, A]),
    "a restart that goes on": (f"1.{A}\n二、应用题\n1.{D}\n2.{B}", [A, D, B]),
    "a lone restart": (f"1.{A}\n二、应用题\n1.{D}", [A, FLAGGED]),
    "a year": (
        f"1.2023年有5人，2024年有8人，多几人？\n2.{A}",
        ["2023年有5人，2024年有8人，多几人？", A],
    ),
    "two styles": (f"一、应用题\n1、{A}\n二、思考题\n（1）{B}\n（2）{C}", [A, B, C]),
    "circles": (f"①{A}\n②{B}", [A, B]),
    "Chinese numbers": (f"一、{A}\n二、{B}\n三、{C}", [A, B, C]),
    "years one and two": (
        f"一、二年级各有40人，共多少人？\n{A}",
        ["一、二年级各有40人，共多少人？", A],
    ),
    "bullets and Markdown": (f"# 练习\n- {A}\n- **{B}**", [A, B]),
    "parts": (f"1. {PARTS.replace('(', chr(10) + '(')}\n2. {A}", [PARTS, A]),
    "parts with no numbering": (f"{PARTS.replace('(', chr(10) + '(')}\n{A}\n{B}", [PARTS, A, B]),
    "parts with blanks": (
        f"1. {PARTS.replace('(', chr(10) + '答：__' + chr(10) + '(')}\n2. {A}",
        [PARTS, A],
    ),
    "one line, tight": (f"1、{A}2、{D}3、{C}", [A, D, C]),
    "one line with its heading": (f"一、应用题 1. {A} 2. {B}", [A, B]),
    "one line, bracketed": (f"(1){A}(2){B}", [A, B]),
    "two columns": (f"1. {A}\t3. {C}\n2. {B}\t4. {D}", [A, C, B, D]),
    # Pages and fractions
    "a footer inside": (f"1. {C[:8]}\n第1页 共2页\n{C[8:]}\n- 2 -\n2. {A}", [C, A]),
    "a running title": (f"三年级数学试卷\n1. {C[:8]}\n\f三年级数学试卷\n{C[8:]}\n2. {A}", [C, A]),
    "a page number between": (f"1. {A}\n3\n2. {B}\n4", [A, B]),
    "a page number inside": (f"{A}\n{C[:8]}\n2\n{C[8:]}\n{B}", [A, FLAGGED, B]),
    "a fraction in two lines": (f"1. 绳子长3\n4米，2根长多少米？\n2. {A}", [FLAGGED, A]),
    "a fraction around its line": (
        f"1. {A}\n1\n2. 有120页，看了全书的 ，又看5页，看了几页？\n4\n3. {B}",
        [A, FLAGGED, B],
    ),
    "a picture's name": (f"1. 有120页，看了![](a.png)，又看5页，看了几页？\n2. {A}", [FLAGGED, A]),
    # Furniture
    "a whole paper": (
        "2024学年第一学期期末测试\n（时间：60分钟 满分：100分）\n学校______ 班级______ 姓名______\n"
        f"同学们，请认真审题。\n五、解决问题。（每题5分，共10分）\n1．（5分）{A}\n\n\n2．{B}（5分）\n附加题\n{C}",
        [A, B, C],
    ),
    "headings with no numbering": (
        f"第3单元练习\n姓名：小明\n一、基础题\n{A}\n二、提高题\n{B}",
        [A, B],
    ),
    "blanks": (f"{A}\n列式：________\n答：________\n{B}\n__________\n{C}答：____", [A, B, C]),
    "solutions": (
        f"1. {B}\n7.4×6=44.4（元）\n答：44.4元。\n2. {A}\n【解析】先求总价，\n再检验。\n3. {C}",
        [B, A, C],
    ),
    "an equation": (f"{A}\n解：设要x元。\nx=15×4\nx=60\n答：要60元。\n{B}", [A, B]),
    "a key at the back": (f"1. {A}\n2. {B}\n参考答案\n1. 60元\n2. 7.4×6=44.4（元）", [A, B]),
    "a fill-in problem": (f"1. 每盒15元，4盒（  ）元。\n2. {B}", ["每盒15元，4盒（  ）元。", B]),
    # A line to a problem
    "rows that ask nothing": (f"{A}\nhello\n小明有3本书。\n{B}", [A, "hello", "小明有3本书。", B]),
    "no question marks": (f"{A[:-1]}\n{B[:-1]}\n{C[:-1]}", [A[:-1], B[:-1], C[:-1]]),
    "an exam's name": (f"{A}\n（2019·北京）{B}", [A, f"（2019·北京）{B}"]),
    "pasted answers": (f"{A}\t60\n{B}\t44.4", [A, B]),
    "pasted with commas": (f"1,{A},60\n2,{B},44.4", [A, B]),
    "a tab in a problem": (A.replace("，", "，\t") + f"\n{B}", [A.replace("，", "，\t"), B]),
}


@pytest.mark.parametrize("name", SHEETS)
def test_a_layout_gives_its_problems(tmp_path, name):
    content, expected = SHEETS[name]
    (tmp_path / "a.txt").write_text(content, encoding="utf-8")
    rows = read_rows(tmp_path / "a.txt", warn=lambda _: None)
    assert [FLAGGED if row.error else row.text for row in rows] == expected


def test_what_is_passed_over_is_named_in_order(tmp_path):
    (tmp_path / "a.txt").write_text(
        f"练习\n一、应用题\n1. {A}\n答：60元\n7\n2. {B}", encoding="utf-8"
    )
    warnings = []
    first, second = read_rows(tmp_path / "a.txt", warn=warnings.append)
    assert [warning.split()[2] for warning in warnings] == ["1", "2", "5"]
    assert (first.key, second.key) == ("60元", None)

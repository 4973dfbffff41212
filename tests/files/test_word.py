"""Word documents, with the XML that Word and WPS write for numbers, fractions and pictures."""

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from smart_lib.files.reading import read_rows

A, D = "每盒彩笔15元，买4盒要多少元？", "5盒彩笔60元，每盒多少元？"
FLAGGED = "flagged"
SPACES = nsdecls("w", "m", "wp", "a", "r") + ' xmlns:v="urn:schemas-microsoft-com:vml"'
LEVELS = [("chineseCounting", "%1、"), ("decimal", "%2．"), ("decimal", "（%3）")]


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts, depth=None, list_id=90):
    numbered = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    runs = "".join(part if part.startswith("<") else run(part) for part in parts)
    return f"<w:p><w:pPr>{'' if depth is None else numbered}</w:pPr>{runs}</w:p>"


def table(*rows):
    def cell(content):
        return f"<w:tc>{content if content.startswith('<') else paragraph(content)}</w:tc>"

    return f"<w:tbl>{''.join(f'<w:tr>{str().join(map(cell, row))}</w:tr>' for row in rows)}</w:tbl>"


def equation(xml):
    return f"<m:oMath>{xml}</m:oMath>"


def field(*codes):
    marks = [f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "end")]
    return "".join(f"<w:r><w:instrText>{code}</w:instrText></w:r>" for code in codes).join(marks)


def picture(size=900_000):
    extent = f'<wp:extent cx="{size}" cy="{size}"/>'
    return f"<w:r><w:drawing><wp:inline>{extent}<a:blip/></wp:inline></w:drawing></w:r>"


def text_box(text):
    box = f"<v:textbox><w:txbxContent>{paragraph(text)}</w:txbxContent></v:textbox>"
    return f"<w:r><w:pict><v:shape>{box}</v:shape></w:pict></w:r>"


ONE, FOUR = "<m:r><m:t>1</m:t></m:r>", "<m:r><m:t>4</m:t></m:r>"
QUARTER = equation(f"<m:f><m:fPr/><m:num>{ONE}</m:num><m:den>{FOUR}</m:den></m:f>")
MATHTYPE = "<w:r><w:object><v:shape><v:imagedata/></v:shape></w:object></w:r>"


@pytest.fixture
def read(tmp_path):
    def rows(*blocks):
        document = docx.Document()
        levels = "".join(
            f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
            f'<w:lvlText w:val="{text}"/></w:lvl>'
            for depth, (form, text) in enumerate(LEVELS)
        )
        restart = '<w:lvlOverride w:ilvl="1"><w:startOverride w:val="7"/></w:lvlOverride>'
        lists = (
            f'<w:abstractNum w:abstractNumId="90">{levels}</w:abstractNum>'
            '<w:num w:numId="90"><w:abstractNumId w:val="90"/></w:num>'
            f'<w:num w:numId="91"><w:abstractNumId w:val="90"/>{restart}</w:num>'
        )
        document.part.numbering_part.element.extend(parse_xml(f"<w:x {SPACES}>{lists}</w:x>"))
        document.element.body.extend(parse_xml(f"<w:x {SPACES}>{''.join(blocks)}</w:x>"))
        document.save(tmp_path / "a.docx")
        return list(read_rows(tmp_path / "a.docx", warn=lambda _: None))

    return rows


def texts(rows):
    return [FLAGGED if row.error else row.text for row in rows]


def test_automatic_numbers_become_ids_and_keep_parts_together(read):
    rows = read(
        paragraph("期末测试", picture()),
        table(["题号", "一", "二", "总分"], ["得分", "", "", ""]),
        paragraph("解决问题。", depth=0),
        paragraph(D, depth=1),
        paragraph("每盒15元。", depth=1),
        paragraph("4盒多少元？", depth=2),
        paragraph("5盒呢？", depth=2),
        paragraph("思考题", depth=0),
        paragraph(A, depth=1),
        paragraph(A, depth=1, list_id=91),
        paragraph(D, depth=1, list_id=91),
    )
    assert texts(rows) == [D, "每盒15元。(1) 4盒多少元？(2) 5盒呢？", A, A, D]
    assert [row.id for row in rows] == [1, 2, 1, 7, 8]


def test_a_style_may_hold_the_numbering(read):
    styled = f'<w:p><w:pPr><w:pStyle w:val="ListNumber"/></w:pPr>{run("买了3支，")}</w:p>'
    assert [row.id for row in read(styled, styled, paragraph("共几支？"))] == [1, 2]


INSIDE = {
    "runs": ([run("1"), run("2", "<w:b/>")], "12"),
    "an equation": ([QUARTER], "1/4"),
    "a mixed number": (["2", QUARTER], "2又1/4"),
    "a field": ([field(" EQ \\f(1,", "4) ")], "1/4"),
    "a simple field": (['<w:fldSimple w:instr="eq \\F(3,5)"/>'], "3/5"),
    "a power": (["4", run("2", '<w:vertAlign w:val="superscript"/>')], "4²"),
    "a power in an equation": (
        [equation(f"<m:sSup><m:e>{FOUR}</m:e><m:sup>{FOUR}</m:sup></m:sSup>")],
        "4⁴",
    ),
    "a lifted power": (["4", run("2", '<w:position w:val="8"/>')], "4²"),
    "tracked changes": (
        [f"<w:del><w:r><w:delText>9</w:delText></w:r></w:del><w:ins>{run(8)}</w:ins>"],
        "8",
    ),
    "struck and hidden text": ([run(9, "<w:strike/>"), "8", run(7, "<w:vanish/>")], "8"),
    "a link": ([f"<w:hyperlink>{run(8)}</w:hyperlink>", field("PAGEREF x")], "8"),
    "a speck": (["1", picture(12_700), "2"], "12"),
    "MathType": ([MATHTYPE], None),
    "a picture": ([picture()], None),
    "a root": ([equation(f"<m:rad><m:e>{FOUR}</m:e></m:rad>")], None),
    "another field": ([field("EQ \\r(4)")], None),
    "a number in a box": ([text_box("12")], None),
    "a symbol": (['<w:r><w:sym w:font="Wingdings" w:char="F081"/></w:r>'], None),
}


@pytest.mark.parametrize("name", INSIDE)
def test_a_number_is_read_or_its_row_is_flagged(read, name):
    parts, number = INSIDE[name]
    rows = read(paragraph("每根长", *parts, "米，8根长多少米？"), paragraph(A))
    assert texts(rows) == [f"每根长{number}米，8根长多少米？" if number else FLAGGED, A]


@pytest.mark.parametrize("figures", [paragraph(picture()), table(["苹果", "梨"], ["5元", "4元"])])
def test_a_problem_is_not_solved_without_its_picture_or_table(read, figures):
    asks = paragraph("如图，买3千克苹果和2千克梨要多少元？", depth=1)
    rows = read(asks, figures, paragraph(A, depth=1))
    assert (texts(rows), rows[0].place) == ([FLAGGED, A], "paragraph 1")
    assert texts(read(figures, asks, paragraph(A, depth=1))) == [FLAGGED, A]


def test_a_table_of_problems_is_read_by_its_header(read):
    number = paragraph(depth=1)
    lost = paragraph("长", MATHTYPE, "米，8根长多少米？")
    rows = read(
        paragraph("练习"), table(["序号", "题目", "答案"], [number, A, "60"], [number, lost, ""])
    )
    assert [(row.id, row.key) for row in rows] == [("1", "60"), ("2", None)]
    assert (texts(rows), rows[1].place) == ([A, FLAGGED], "table 1, row 3")


@pytest.mark.parametrize(
    "blocks",
    [
        [table([f"1. {A}", f"2. {D}"])],
        [table([f"1. {A}"], [""], [f"2. {D}"])],
        [table(["1", A, "答：______"], ["2", D, "答：______"])],
        [table([f"1. {A}", "答："], [f"2. {D}", "答："])],
        [table(["1.", A, "2.", D])],
        [paragraph(text_box(A)), paragraph(D)],
        [f"<w:sdt><w:sdtContent>{paragraph(A, '<w:r><w:br/></w:r>', D)}</w:sdtContent></w:sdt>"],
    ],
    ids=["columns", "rows", "blanks", "numbered cells", "number cells", "box", "control"],
)
def test_problems_are_found_wherever_they_are_laid_out(read, blocks):
    assert texts(read(*blocks)) == [A, D]

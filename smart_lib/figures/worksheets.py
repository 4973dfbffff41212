"""A worksheet to print, as a web page or a Word file: room to write, and the key on a new page."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

from smart_lib.figures.drawing import answer_of
from smart_lib.figures.markup import asset, opening, stacked
from smart_lib.files.writing import Rows, write_text
from smart_lib.result import Result

TITLE, KEY, LEFT_OUT = "练习", "参考答案", "未能改编的题"  # exercises; key; those not varied
PUPIL = "　　".join(f"{word}：{'_' * 12}" for word in ("班级", "姓名", "日期"))  # class, name, date
REPLY = "答：" + "_" * 48
LINE_MM, FEWEST_LINES = 9, 3  # of a pupil's handwriting
INDENT_MM = 10

Row = dict[str, Any]


def worksheet_row(name: str | int, number: int, result: Result) -> Row:
    """The `number`th variant of the problem called `name`, as every format writes it."""
    data = result.to_json()
    return {
        "id": f"{name}-{number}",
        "variant_of": name,
        **{field: data[field] for field in ("text", "answer", "display", "unit")},
        "key": answer_of(result),
        "working": "\n".join(line.line for line in result.working),
        "sentence": result.sentence,
    }


def write_html(rows: Rows, path: Path, left_out: Sequence[str] = ()) -> None:
    """`left_out` names, under the key, the problems that could not be varied."""
    write_text(_page(list(rows), left_out), path)


def _page(rows: list[Row], left_out: Sequence[str]) -> Iterator[str]:
    yield opening(TITLE, asset("drawing.css") + asset("worksheet.css"))
    yield f'<body><h1>{TITLE}</h1><p class="pupil">{PUPIL}</p><ol class="problems">'
    for row in rows:
        yield f'<li>{stacked(row["text"])}<p style="margin-top:{_room(row)}mm">答：</p></li>\n'
    yield f'</ol><section class="key"><h1>{KEY}</h1><ol>'
    for row in rows:
        yield f"<li><b>{stacked(row['key'])}</b>{stacked(_working(row))}</li>\n"
    yield "</ol>" + f"<h2>{LEFT_OUT}</h2>" * bool(left_out)
    yield from (f"<p>{escape(note)}</p>" for note in left_out)
    yield "</section></body></html>\n"


def write_word(rows: Rows, path: Path, left_out: Sequence[str] = ()) -> None:
    """The same as `write_html`, for Word."""
    from docx.shared import Mm

    rows, document = list(rows), _blank_document()
    document.add_heading(TITLE, level=1)
    document.add_paragraph(PUPIL).paragraph_format.space_after = Mm(6)
    for number, row in enumerate(rows, start=1):
        problem = _numbered(document, number, row["text"]).paragraph_format
        problem.keep_with_next, problem.space_after = True, Mm(_room(row))
        reply = document.add_paragraph(REPLY).paragraph_format
        reply.left_indent, reply.space_after = Mm(INDENT_MM), Mm(5)
    document.add_heading(KEY, level=1).paragraph_format.page_break_before = True
    for number, row in enumerate(rows, start=1):
        entry = _numbered(document, number, "")
        entry.add_run(_in_xml(row["key"])).bold = True
        entry.add_run(_in_xml(_working(row)))
    if left_out:
        document.add_heading(LEFT_OUT, level=2)
    for note in left_out:
        document.add_paragraph(_in_xml(note))
    document.save(str(path))


def _numbered(document: Any, number: int, text: str) -> Any:
    """A paragraph whose number hangs apart, so that "1." before "5盒" cannot be read as 1.5."""
    from docx.shared import Mm

    paragraph = document.add_paragraph(f"{number}.\t{_in_xml(text)}")
    shape = paragraph.paragraph_format
    shape.left_indent, shape.first_line_indent = Mm(INDENT_MM), Mm(-INDENT_MM)
    shape.keep_together = True
    return paragraph


def _blank_document() -> Any:
    """A4, in the 宋体 and the 小四 (12 pt) of Chinese school papers."""
    from docx import Document
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.oxml.ns import qn
    from docx.shared import Mm, Pt, RGBColor

    document = Document()
    about, page = document.core_properties, document.sections[0]
    about.title, about.author, about.comments = TITLE, "", ""
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(20)
    for name, size in (("Normal", 12), ("Heading 1", 18), ("Heading 2", 12)):
        style = document.styles[name]
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()  # a theme's fonts would win over ours
        fonts.set(qn("w:eastAsia"), "宋体")
        style.font.name, style.font.size = "Times New Roman", Pt(size)
        style.font.color.rgb, style.paragraph_format.space_after = RGBColor(0, 0, 0), Pt(6)
    title = document.styles["Heading 1"].paragraph_format
    title.alignment, title.space_before = WD_ALIGN_PARAGRAPH.CENTER, Pt(0)
    return document


def _in_xml(text: str) -> str:
    """Without the control characters that a Word file cannot hold."""
    return re.sub("[^\t\n\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", " ", text)


def _room(row: Row) -> int:
    """Millimetres enough for our own working and one line more."""
    return LINE_MM * max(len(row["working"].splitlines()) + 1, FEWEST_LINES)


def _working(row: Row) -> str:
    return "".join(f"　　{line}" for line in row["working"].splitlines())

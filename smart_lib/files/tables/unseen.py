"""What python-calamine leaves out of a workbook, found in the workbook's XML.

It gives an error, or a formula with no saved value, as an empty cell, so that the row would
vanish. And it passes over pictures and equations, which may hold a problem's numbers.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile, is_zipfile

from smart_lib.files.rows import HAS_OBJECT

_NO_VALUE = "the cell's formula has an error or no saved value. Open the workbook and save it"
_VALUELESS = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,7})"'
    rb'(?:[^>]* t="e"|[^>]*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>)'
)
Unseen = dict[int, dict[int, str]]  # what is amiss in a sheet, by row from 1 and column from 0


def unseen_in(path: Path) -> defaultdict[str, Unseen]:
    """By the sheet's name. Nothing is found in an .xls, which is not XML."""
    found = defaultdict[str, Unseen](dict)
    if is_zipfile(path):
        with ZipFile(path) as package:
            if "xl/workbook.xml" in package.namelist():
                found |= _excel_sheets(package)
            elif "content.xml" in package.namelist():
                found |= _open_document_sheets(package.read("content.xml"))
    return found


def _excel_sheets(package: ZipFile) -> Iterator[tuple[str, Unseen]]:
    parts = _related(package, "xl/workbook.xml")
    for sheet in fromstring(package.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if part := parts.get(_attribute(sheet, "id")):
            yield sheet.attrib["name"], _excel_sheet(package, part)


def _excel_sheet(package: ZipFile, part: str) -> Unseen:
    unseen: Unseen = defaultdict(dict)
    for cell in _VALUELESS.finditer(package.read(part)):
        if b't="str"' not in cell[0] or b"<v" not in cell[0]:  # else its value is the empty text
            line, column = _address(cell)
            unseen[line][column] = _NO_VALUE
    for drawing in _related(package, part).values():
        if re.search(r"/drawing\d*\.xml$", drawing):
            for corner in fromstring(package.read(drawing)).iterfind(".//{*}from"):
                row, column = (int(corner.findtext(f"{{*}}{tag}", "0")) for tag in ("row", "col"))
                unseen[row + 1][column] = HAS_OBJECT
    return unseen


def _address(cell: re.Match[bytes]) -> tuple[int, int]:
    column = sum((letter - 64) * 26**power for power, letter in enumerate(cell[1][::-1]))
    return int(cell[2]), column - 1


def _related(package: ZipFile, part: str) -> dict[str, str]:
    """The parts that a part points to, by their ids."""
    folder, name = posixpath.split(part)
    if (index := f"{folder}/_rels/{name}.rels") not in package.namelist():
        return {}
    links = [link.attrib for link in fromstring(package.read(index))]
    targets = {link["Id"]: posixpath.join("/", folder, link["Target"]) for link in links}
    return {id: posixpath.normpath(target).lstrip("/") for id, target in targets.items()}


def _open_document_sheets(xml: bytes) -> Iterator[tuple[str, Unseen]]:
    if b"<draw:frame" not in xml and b'value-type="error"' not in xml:
        return
    for table in fromstring(xml).iterfind(".//{*}table"):
        unseen: Unseen = defaultdict(dict)
        line = 1
        for row in table.iterfind(".//{*}table-row"):
            column = 0
            for cell in row:
                if cell.find(".//{*}frame") is not None:
                    unseen[line][column] = HAS_OBJECT
                elif "error" in cell.attrib.values():
                    unseen[line][column] = _NO_VALUE
                column += int(_attribute(cell, "number-columns-repeated") or 1)
            line += int(_attribute(row, "number-rows-repeated") or 1)
        yield _attribute(table, "name"), unseen


def _attribute(element: Element, name: str) -> str:
    """An attribute in any namespace, or "" if there is none."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")

"""The text of a Word paragraph as it is seen, with its fractions and powers."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from smart_lib.files.rows import ASKS, OBJECT

Element = Any  # lxml's, as python-docx gives them

_FRACTION_STARTS, _FRACTION_ENDS = "\x02", "\x03"  # XML cannot hold these, so no text does
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_UNSEEN = {"del", "moveFrom", "Fallback", "rt"}  # deleted, an older copy, pinyin
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SYMBOLS = {"F0B4": "×", "F0B8": "÷", "F070": "π", "F0B0": "°", "F02D": "-", "F02B": "+"}
_SPECK = 40_000  # EMU, about a millimetre: sites stamp such pictures into the papers they serve
_FIELD = re.compile("\x04([^\x04\x05]*)\x05")
_EQ_FRACTION = re.compile(r"\\f\s*\(\s*([\d.]+)\s*[,，;]\s*([\d.]+)\s*\)", re.IGNORECASE)


def tag(element: Element) -> str:
    """An element's name, without its namespace."""
    return str(element.tag).rpartition("}")[2]


def value(element: Element, path: str, attribute: str = "val") -> str | None:
    """An attribute of the element at `path`, such as "pPr/pStyle", or None if there is none."""
    found = None if element is None else element.find(re.sub(r"(\w+)", r"{*}\1", path))
    attributes = () if found is None else found.items()
    return next((str(text) for name, text in attributes if name.endswith(attribute)), None)


def children(parent: Element, *tags: str) -> Iterator[Element]:
    """The children with these names, even if a content control or a tracked change wraps them."""
    for child in parent:
        if tag(child) in tags:
            yield child
        elif tag(child) in ("sdt", "sdtContent", "customXml", "ins", "moveTo"):
            yield from children(child, *tags)


def text_of(paragraph: Element) -> str:
    """A paragraph's text. A fraction after a whole number is joined to it by 又 (and)."""
    text = re.sub("[\x04\x05]", "", _FIELD.sub(_field, _inside(paragraph)))
    text = re.sub(rf"(?<=\d){_FRACTION_STARTS}", "又", text)
    text = re.sub(rf"{_FRACTION_ENDS}(?=[\d{_FRACTION_STARTS}])", " ", text)
    return text.replace(_FRACTION_STARTS, "").replace(_FRACTION_ENDS, "")


def _inside(element: Element) -> str:
    return "" if element is None else "".join(map(_text, element))


def _text(element: Element) -> str:
    name = tag(element)
    if name in _UNSEEN or name.endswith("Pr"):
        return ""
    if name in _READERS:
        return _READERS[name](element)
    return _CHARACTERS.get(name) or _inside(element)


def _is_on(run: Element, setting: str) -> bool:
    is_set = run.find(f"{{*}}rPr/{{*}}{setting}") is not None
    return is_set and value(run, f"rPr/{setting}") not in ("0", "false", "none")


def _run(run: Element) -> str:
    if any(_is_on(run, setting) for setting in ("vanish", "strike", "dstrike")):
        return ""
    text = _inside(run)
    if text.isspace() and len(text) > 1 and _is_on(run, "u"):
        return "____"
    is_raised = value(run, "rPr/vertAlign") == "superscript"
    lifted = re.fullmatch(r"[4-9]|[1-9]\d", value(run, "rPr/position") or "")  # in half-points
    return text.translate(_RAISED) if is_raised or (lifted and text in ("2", "3")) else text


def _stacked(above: str, below: str) -> str:
    if not re.fullmatch(r"[\d.]+/[\d.]+", plain := f"{above.strip()}/{below.strip()}"):
        return OBJECT
    return _FRACTION_STARTS + plain + _FRACTION_ENDS


def _field(field: re.Match[str]) -> str:
    """Chinese papers often stack a fraction with the field EQ \\f(1,4), which has no result."""
    kind, _, code = field[1].strip().replace("\\", " \\", 1).partition(" ")
    if kind.upper() != "EQ":
        return ""
    text = _EQ_FRACTION.sub(lambda found: _stacked(found[1], found[2]), code).strip()
    return OBJECT if "\\" in text else text


def _power(power: Element) -> str:
    exponent = _inside(power.find("{*}sup"))
    return _inside(power.find("{*}e")) + (
        exponent.translate(_RAISED) if exponent.isdecimal() else OBJECT
    )


def _drawing(drawing: Element) -> str:
    """A picture or a chart is an object. A bare shape is nothing, and a text box is its text."""
    size = [int(value(drawing, "*/extent", side) or _SPECK) for side in ("cx", "cy")]
    if any(tag(e) in ("blip", "imagedata", "chart", "relIds") for e in drawing.iter()):
        return OBJECT if max(size) >= _SPECK else ""
    boxed = "\n".join(map(text_of, drawing.iterfind(".//{*}txbxContent/{*}p")))
    if ASKS.search(boxed) and re.search("[，,。]", boxed):
        return f"\n{boxed}\n"
    return OBJECT if re.search(rf"\d|{OBJECT}", boxed) else ""


def _brackets(group: Element) -> str:
    opening, closing = value(group, "dPr/begChr") or "(", value(group, "dPr/endChr") or ")"
    return opening + ",".join(map(_inside, group.iterfind("{*}e"))) + closing


_READERS: dict[str, Callable[[Element], str]] = {
    "t": lambda e: e.text or "",
    "r": _run,
    "sym": lambda e: _SYMBOLS.get((value(e, ".", "char") or "").upper(), OBJECT),
    "fldChar": lambda e: "\x04" if value(e, ".", "fldCharType") == "begin" else "\x05",
    "instrText": lambda e: e.text or "",
    "fldSimple": lambda e: f"\x04{value(e, '.', 'instr') or ''}\x05{_inside(e)}",
    "drawing": _drawing,
    "pict": _drawing,
    "f": lambda e: _stacked(_inside(e.find("{*}num")), _inside(e.find("{*}den"))),
    "sSup": _power,
    "d": _brackets,
    # MathType and Equation 3.0; then roots, sums, matrices, recurring decimals and the like
    **dict.fromkeys(
        ("object", "rad", "nary", "m", "eqArr", "acc", "bar", "limUpp", "limLow", "sSubSup"),
        lambda _: OBJECT,
    ),
}

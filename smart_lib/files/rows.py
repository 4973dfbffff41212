"""What every file format is read into, and the names that its columns go by."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

HEAD = 100  # the rows or lines from which a file's layout is judged
MAX_ROW = 250_000  # characters in one row of a file
TOO_LONG = f"the row is over the limit of {MAX_ROW:,} characters"

Line = tuple[int, str | None]  # a line's number and its text, or None if it is too long
Warn = Callable[[str], None]  # told of whatever a reader passes over

OBJECT = "\ufffc"  # Unicode's stand-in for a picture, or anything else that is not text
HAS_OBJECT = "the problem has a picture, table or equation that cannot be read. Type its numbers in"
ASKS = re.compile(r"[?？]|多少|几|幾|(?<![要需追])求|[(（]\s*[)）]|__")  # how many, find, a blank
YOUR_ANSWER = "answer (yours)"

# The usual headings for each thing that a row can hold, the surest first.
HEADINGS = {
    "text": (
        *("original_text", "text", "question", "problem", "input"),
        *("题目", "问题", "题干", "题目内容", "应用题", "題目", "問題"),  # problem, question, stem
    ),
    "id": ("id", "编号", "序号", "题号", "編號", "序號", "題號"),  # all mean "number"
    "answer": (
        *("answer", "ans", "答案", "参考答案", "标准答案", "gold", "target"),  # (model) answer
        *("golden", "gold_answer", "ground_truth", "正确答案", "參考答案", "標準答案"),
    ),
    "prediction": (
        *("prediction", "predicted", "pred", "预测", "answer", "ans", "答案", "output"),
        *("response", "预测答案"),
    ),
    "working": ("working", "解答", "解题过程", "过程", "学生解答", "学生答案", "作答", "列式"),
    "equation": ("equation", "算式"),
    "type": ("type", "类型", "题型"),
    "segmented": ("segmented_text",),
    "format": ("format",),
}


@dataclass(frozen=True, slots=True)
class Row:
    """One record of a file, or the reason why it could not be read."""

    line: int
    cells: Mapping[str, Any] = field(default_factory=dict)  # by `heading`
    error: str | None = None
    id: str | int | None = None  # its own, or its position in a file that has no ids
    sheet: str | None = None
    own: Mapping[str, Any] = field(default_factory=dict)  # names and values as the user has them
    counted_in: str = "line"

    @property
    def place(self) -> str:
        """Where to look for this row."""
        if self.sheet:
            return f"row {self.line} of sheet {self.sheet}"
        return f"{self.counted_in} {self.line}"

    @property
    def text(self) -> str:
        """The problem, or as much of it as could be read."""
        return self.get("text") or ""

    @property
    def is_result(self) -> bool:
        """Whether `smart solve` wrote this row, so that its `answer` is ours."""
        return all(name in self.cells for name in ("status", "display", "model", "format"))

    @property
    def key_column(self) -> str | None:
        """The heading under which the user keeps her own answer."""
        names = (heading(YOUR_ANSWER), *HEADINGS["answer"][1 if self.is_result else 0 :])
        return next((name for name in names if name in self.cells), None)

    @property
    def key(self) -> str | None:
        """The user's own answer, as she typed it."""
        return self.under([self.key_column]) if self.key_column else None

    def find(self, names: Iterable[str]) -> Any:
        """The value under the first of `names` that this row has, or None."""
        return next((self.cells[name] for name in names if name in self.cells), None)

    def get(self, role: str) -> str | None:
        """The text of the cell that plays `role` in `HEADINGS`, or None if it is empty."""
        return self.under(HEADINGS[role])

    def under(self, names: Iterable[str]) -> str | None:
        """What `find` gives, as text, or None if it is empty."""
        value = self.find(names)
        return None if value is None else str(value).strip() or None


@lru_cache(maxsize=256)  # every row of a JSON file repeats its keys
def heading(name: str) -> str:
    """A column's name with case, width and spacing ironed out.

    >>> heading(" Original Text "), heading("题 目：")
    ('original_text', '题目')
    """
    plain = unicodedata.normalize("NFKC", name).casefold().strip().strip("\ufeff\u200b*:#")
    return re.sub(r"[\s_-]+", "_" if plain.isascii() else "", plain)


def no_such_column(names: Sequence[str], found: Iterable[str]) -> ValueError:
    """The error for a file with none of the headings in `names`."""
    wanted = ", ".join(names[:7])
    remedy = " or name it with --text-column" if names is HEADINGS["text"] else ""
    return ValueError(
        f"no column is called {'any of ' * (len(names) > 1)}{wanted}. It starts with "
        f"{[name[:20] for name in found][:8]}. Give the column such a heading{remedy}."
    )


def counted(count: int, noun: str) -> str:
    """So many of a thing.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"


def summarise(items: Sequence[str], most: int = 5) -> str:
    """The first few items, and how many more there are.

    >>> summarise(["line 2", "line 5", "line 9"], most=2)
    'line 2, line 5 and 1 more'
    """
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more

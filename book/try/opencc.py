"""Stands in for OpenCC in the browser, where its native code cannot run.

`smart_lib.text` converts one character at a time, so a table is all that it needs. The build
makes that table with OpenCC itself.
"""

import json
from pathlib import Path


class OpenCC:
    def __init__(self, conversion: str) -> None:
        table = Path(__file__).with_name(f"{conversion}.json")
        self._table = str.maketrans(json.loads(table.read_text(encoding="ascii")))

    def convert(self, text: str) -> str:
        return text.translate(self._table)

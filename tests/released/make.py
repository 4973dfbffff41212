"""How the files beside this one were written. Run it here, with release 76b4854 installed."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

TEXTS = {
    f"每盒彩笔{price}元，买{boxes}盒要多少元？": price * boxes
    for price in (12, 15, 18)
    for boxes in (3, 4, 7)
} | {f"桃有{n}个，梨比桃的2倍少5个，梨有多少个？": 2 * n - 5 for n in range(20, 29)}


def smart(command):
    from smart_lib.cli import main

    with suppress(SystemExit):
        main(command.split())


def write():
    from smart_lib.learning import fitting, plus
    from tiny_bert import tiny_bert
    from typer.main import get_command

    from smart_lib.cli import app

    commands = get_command(app).commands.items()
    options = {name: [flag for p in c.params for flag in p.opts] for name, c in commands}
    Path("options.json").write_text(json.dumps(options) + "\n")
    rows = "".join(f"{text},{answer}\n" for text, answer in TEXTS.items())
    Path("problems.csv").write_text(f"text,answer\n{rows}", encoding="utf-8")
    Path("asked.txt").write_text(f"{min(TEXTS)}\n{max(TEXTS)}\n小明有5本书。\n", encoding="utf-8")
    tiny_bert(Path("bert"), "".join(TEXTS), layers=1)
    plus.PROFILES["quick"] = replace(
        plus.PROFILES["quick"], layers=1, width=8, depth=1, epochs=(2, 2)
    )
    train = "train --data problems.csv --profile quick --encoder bert --workers 1 --out"
    smart(f"{train} model")
    save = fitting._Run.save

    def save_and_stop(run, file):
        save(run, file)
        if file.name == "round-2.safetensors":
            raise KeyboardInterrupt

    with patch.object(fitting._Run, "save", save_and_stop):
        smart(f"{train} half-finished")
    for checkpoint in Path("model").glob("round-*"):
        checkpoint.unlink()
    smart("solve --input asked.txt --model rules --top 2 --output rules.jsonl")
    smart("solve --input asked.txt --model model --encoder bert --output model.jsonl")
    with patch.dict("os.environ", SMART_RESULTS="."):
        smart("evaluate --data problems.csv --model rules --record record")
    with patch("smart_lib.files.jobs.replacing", side_effect=KeyboardInterrupt):
        smart("solve --input asked.txt --model rules --output stopped.jsonl")


if __name__ == "__main__":
    write()

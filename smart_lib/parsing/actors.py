"""Who acts in a story, by jieba's words and parts of speech. Ours, for `plus` and `general`.

The rules of `agents` read unlisted words a character at a time, so they cut 彩带 (ribbon) at the
verb 带 and take the 成 of 成都 (Chengdu) for a name. Loading jieba's dictionary takes longer than
`rules` takes to start, so that model does without.

Each word becomes a letter, and a clause's subject is a pattern of letters.
"""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from smart_lib.parsing.outline import Outline, Tag
from smart_lib.situation.graph import Span
from smart_lib.text.lexicon import CLASSES, CONTRASTS
from smart_lib.text.units import UNITS

_IDLE = "FILLER TRAIT PACE WHOLE LINK ALONE SUM LEFT STILL SAME EACH THIS MORE LESS"
_HEADS = CLASSES["HEAD"].replace(" ", "")


def _words(classes: str) -> str:
    return " ".join(CLASSES[name] for name in classes.split())


# N is a noun, P one for people, F one for a firm or a class, G a given name, and n a word that may
# begin a name. V is a verb, C a word of comparing, # a number, m a measure word, and - anything
# else. The letter comes from this list, or the word's shape, or jieba's tag.
_LISTED = {
    "-": " ".join([_words(_IDLE), *CONTRASTS["phase"], *CONTRASTS["time"], *CONTRASTS["savings"]])
    + " 寒假 暑假 部分 路程 距离 活动 比例尺 长 宽 高 重 新 现有 成 含糖 共用",
    "m": " ".join(UNITS) + " 款 名 位 列 堆 批 趟",
    "N": "大米 服装 零件 我 我们 甲 乙 丙 丁 车 家 球",
    "P": "们 淘气 同学 叔叔 阿姨 老师 师傅",
    "F": "超市 小组 班 " + CLASSES["HEAD"],
    "V": _words("VERB GAIN LOSS") + " 完 完成 到达 计划 准备 打算 清理 站 去",
    "的": "的",
    "C": "比 是 占 相当于 等于",
    "n": "小 老 大 阿 某 东 西 南 北",
}
_BY_WORD = {word: letter for letter, words in _LISTED.items() for word in words.split()}
_BY_SHAPE = {
    "-": re.compile("([费价率量额度程数]|体积|面积|工资|收入|时间|时候|月份?|[上下中]午|.节)$|^每"),
    "P": re.compile(r"^([^仅刚恰天年某])\1$|(们|老师|师傅|大爷)$"),  # 明明 is a name
    "F": re.compile(f"(年级|小学|[班校局村乡{_HEADS}][里内]?)$|^某[^天日次]$"),
    "N": re.compile("^[A-Z]+$"),
    # jieba takes 运煤 (to carry coal) for a noun.
    "V": re.compile("^[修运养种植榨买卖驾骑产用][^品量物子]$|^[做玩]"),
}
_BY_TAG = {"n": "N", "j": "N", "v": "V", "a": "n", "b": "n", "q": "m"}
_NAME = "(?P<name>[nNF]*(?:GP*|P+)|[nNF]*F|[nN]*N)"
_SUBJECT = re.compile(f"[-#m的]*(?:[nNF]*F的(?=[nNP]+[^的#]*[VC]))?{_NAME}")  # 二年级的男生有…
_RIVAL = re.compile(f"C[-m]*{_NAME}")
_FIRM = re.compile(f".?[{_HEADS}学村]里?")  # what ends the name of a firm or a school
_HOLDS = re.compile("V-*[NPFG]+#")  # 花店有玫瑰120支 (the florist has 120 roses)
_PLACED = re.compile("[从到距离往在按给把用不]")  # from, to, at, by, not: what follows does not act
_WORLD = re.compile(r"[这整全总]\w?$")  # this, the whole: what follows is no rival
_NO_NAME = {*"的在是比把和与家从到给了每一", *_LISTED["V"].split()}  # after a surname, or 小
_CLASS = re.compile(
    r"[一二三四五六](?:年级)?\(\d+\)(?=班)|[一二三四五六](?=厂|车间|年.班)年?"
)  # 三(1)班
_GOODS = re.compile(r"[每这\d]")  # each, these, or so many


class _Token(NamedTuple):
    word: str
    start: int
    letter: str


def with_actors(outline: Outline) -> Outline:
    """The outline with the agents that jieba's words suggest, in place of the rules'."""
    agents = (Tag("AGENT", span) for span in sorted(_actors(outline)))
    return replace(outline, tags=(*(t for t in outline.tags if t.label != "AGENT"), *agents))


def _actors(outline: Outline) -> Iterator[Span]:
    """Each subject that acts or is compared, and its rival. What someone buys is no agent."""
    text, tokens = outline.passage.text, _tokens(outline)
    actor, holds, idle = "", False, list[Span]()
    for start, end in (clause.span for clause in outline.clauses):
        own = [token for token in tokens if start <= token.start < end]
        letters = "".join(token.letter for token in own)
        subject, rival = _span(_SUBJECT.match(letters), own), _span(_RIVAL.search(letters), own)
        rival = None if rival and _WORLD.search(text, start, rival[0]) else rival
        lead, verb = text[start : subject[0]] if subject else "", "V" in letters.partition("C")[0]
        if subject and not _PLACED.search(lead):
            acts = verb and not (actor and _GOODS.search(lead))
            if acts or rival:
                yield from filter(None, (subject, rival))
            elif not actor:
                idle.append(subject)
            actor = text[slice(*subject)] if acts else actor
        elif rival and (not (verb or holds) or _alike(text[slice(*rival)], actor)):
            yield rival
        holds = bool(_HOLDS.search(letters))
    yield from () if actor and len(idle) == 1 else idle


def _alike(one: str, other: str) -> bool:
    """小明 and 小强 are of one kind, and so are 甲队 and 乙队."""
    return other.startswith(one[0]) or other.endswith(one[-1])


def _span(match: re.Match[str] | None, tokens: Sequence[_Token]) -> Span | None:
    if not match:
        return None
    first, last = tokens[match.start("name")], tokens[match.end("name") - 1]
    return first.start, last.start + len(last.word.rstrip("里内"))


def _tokens(outline: Outline) -> list[_Token]:
    import jieba.posseg

    jieba.setLogLevel(logging.WARNING)
    pairs = [tuple(pair) for pair in jieba.posseg.cut(outline.passage.text, HMM=False)]
    starts = accumulate((len(word) for word, _ in pairs), initial=0)
    known = {at: "#" for statement in outline.statements for at in range(*statement.number.span)}
    known |= {
        at: "n" for name in _CLASS.finditer(outline.passage.text) for at in range(*name.span())
    }
    edge = (",", "x")
    around = zip([edge, *pairs], pairs, [*pairs[1:], edge], starts, strict=False)
    return [
        _Token(own[0], start, known.get(start) or _in_context(before, own, after))
        for before, own, after, start in around
    ]


def _in_context(before: tuple[str, str], own: tuple[str, str], after: tuple[str, str]) -> str:
    """Names hold other words: the 明 of 小明, the 张 of 张爷爷, the verb of 修路队 (road crew)."""
    word, letter = own[0], _letter(*own)
    given_name = before[0] in "小老阿" or (before[1] == "nr" and len(before[0]) == 1)
    if given_name and len(word) == 1 and word.isalpha() and word not in _NO_NAME:
        return "N" if _letter(*after) == "F" else "G"
    firm = letter == "V" and word not in "有在" and _FIRM.fullmatch(after[0])
    surname = word in "张周" and not before[0].isalnum()
    return "n" if _letter(*after) in "NPF" and (surname or firm) else letter


def _letter(word: str, tag: str) -> str:
    shapes = (letter for letter, shape in _BY_SHAPE.items() if shape.search(word))
    return _BY_WORD.get(word) or next(shapes, _BY_TAG.get(tag[0], "-"))

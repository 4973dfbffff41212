"""The keyword rules of the initial parser (the paper's RE), and the one matcher that applies them.

A pattern is matched against the words of a clause:

| Token | Matches |
|---|---|
| `THAN`, `RISE/FALL` | one word of that class of the lexicon, or of either |
| `N` | the number in hand |
| `a`, `b` | the subject and the reference: any words, `a` as few and `b` as many as can be |
| `_` | up to five words that are not numbers |
| `...` | anything |
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from smart_lib.parsing.outline import Mention, Statement
from smart_lib.text.lexicon import Word
from smart_lib.text.passage import Form, Quantity, Question

SIZES: tuple[Form, ...] = ("number",)
SHARES: tuple[Form, ...] = ("fraction", "percent", "multiple", "ratio")
_SKIP = 5
_VERBAL = frozenset({"VERB", "LOSS", "FINISH", "ASPECT"})


@dataclass(frozen=True, slots=True)
class Rule:
    """A run of word classes that signals a formula of relation (see grammar.FORMULAS)."""

    name: str
    forms: tuple[Form, ...]
    pattern: str
    formulas: Mapping[str, float]
    example: str  # a test checks that this rule is the one that matches its last number
    implies: tuple[str, str] = ("", "")  # what the subject and the reference are, if left out


_CHANGE, _PART = ("after", "before"), ("", "whole")

# The first rule that matches wins.
# fmt: off
RULES = (
    Rule("and more", SIZES, "... SHARE _ MORE/BIGGER _ N", {"plus": 5}, "比桃的3倍还多5个"),
    Rule("and less", SIZES, "... SHARE _ LESS/SMALLER _ N", {"minus": 5}, "比桃的3倍少5个"),
    Rule("more", SIZES, "a THAN b MORE/RISE _ N", {"more": 5}, "桌子比椅子贵20元"),
    Rule("less", SIZES, "a THAN b LESS/FALL _ N", {"less": 5}, "今年比去年节约15吨"),
    Rule("bigger", SIZES, "a THAN b BIGGER _ N", {"more": 5}, "哥哥比妹妹高9厘米"),
    Rule("smaller", SIZES, "a THAN b SMALLER _ N", {"less": 5}, "货车比客车慢15千米"),
    Rule("gap", SIZES, "a AND b DIFFER _ N", {"more": 4, "less": 4}, "梨和桃相差8个"),
    Rule("bare gap", SIZES, "a DIFFER _ N", {"more": 4, "less": 4}, "两堆相差8吨"),
    Rule("becomes", SIZES, "a RISE/FALL _ IS N", {"value": 4}, "降价后是60元", _CHANGE),
    Rule("rise", SIZES, "a RISE/MORE _ N", {"more": 3, "value": 1}, "每台涨价30元", _CHANGE),
    Rule("fall", SIZES, "a FALL/LESS _ N", {"less": 3, "value": 1}, "提前2天", _CHANGE),
    Rule("transfer", SIZES, "a N _ GIVE b SAME", {"gives": 4, "value": 1}, "甲拿6个给乙后一样多"),
    Rule("gift", SIZES, "a GIVE b N", {"gives": -1, "value": 3}, "甲给乙6个"),
    Rule("gain", SIZES, "a GAIN _ N", {"value": 4, "more": 2.5}, "又上车5人"),
    Rule("loss", SIZES, "a LOSS _ N", {"value": 4, "less": 1.5}, "又运走5吨"),
    Rule("value", SIZES, "a N", {"value": 4}, "第二天看了24页"),

    Rule("discount", ("discount",), "a N", {"times": 5}, "一件大衣打八折", _CHANGE),
    Rule("ratio", SHARES, "a AND b RATIO _ N", {"times": 5}, "男生和女生的比是3:4"),
    Rule("times, then", SHARES, "a THAN b N _ MORE/LESS/BIGGER/SMALLER _ SIZE", {"times": 5},
         "梨比桃的3倍多5个"),
    Rule("more by a part", SHARES, "a THAN b MORE/RISE _ WHOLE/THIS _ N", {"more_part": 5},
         "甲比乙多修了全长的1/8"),
    Rule("less by a part", SHARES, "a THAN b LESS/FALL _ WHOLE/THIS _ N", {"less_part": 5},
         "甲比乙少修了全长的1/8"),
    Rule("up", SHARES, "a THAN b MORE/RISE _ N", {"up": 5}, "鸭比鸡多1/4", _CHANGE),
    Rule("down", SHARES, "a THAN b LESS/FALL _ N", {"down": 5}, "鹅比鸭少25%", _CHANGE),
    Rule("higher", SHARES, "a THAN b BIGGER _ N", {"up": 5}, "客车比货车快1/5"),
    Rule("lower", SHARES, "a THAN b SMALLER _ N", {"down": 5}, "妹妹比哥哥轻1/5"),
    Rule("times", SHARES, "a IS b OF N", {"times": 5}, "梨是桃的3倍", _PART),
    Rule("raised", SHARES, "a RISE/MORE _ N", {"up": 5, "times": 0}, "票价上涨一成", _CHANGE),
    Rule("cut", SHARES, "a FALL/LESS _ N", {"down": 5, "times": 0}, "风扇降价15%", _CHANGE),
    Rule("rate of", SHARES, "a RATIO _ N", {"times": 5}, "两车的速度比是8:7"),
    Rule("yield", SHARES, "a YIELD _ N", {"times": 5}, "年利率是3%"),
    Rule("tax", SHARES, "a TAX _ N", {"times": 4, "down": 4}, "利息税是5%"),
    Rule("tax after", SHARES, "a N _ TAX", {"times": 4, "down": 4}, "按5%纳税"),
    Rule("share", SHARES, "a IS b N", {"times": 5}, "女生占4/9", _PART),
    Rule("part", SHARES, "a VERB/LOSS/FINISH b OF N", {"times": 5}, "第一天看了全书的1/6", _PART),
    Rule("rest", SHARES, "a LEFT/AWAY b OF N", {"times": 5}, "还剩全书的1/6", _PART),
    Rule("part first", SHARES, "a b OF N", {"times": 5}, "其中的1/5种梨树", _PART),
    Rule("as much", ("multiple",), "a AND b N", {"times": 5}, "梨与桃同样多"),
    Rule("part, no of", SHARES, "a VERB/LOSS/FINISH b N", {"times": 4}, "又用去余下1/3", _PART),
    Rule("bare part", SHARES, "a N", {"times": 4}, "还剩5/8", _PART),
)
# fmt: on


def propose(number: Quantity | Question, clause: Mention) -> Statement:
    """Apply the first rule that fits `number` in its clause."""
    words, place = _own_words(number, clause.words)
    present = frozenset().union(*(word.classes for word in words))
    for rule in RULES:
        tokens = _PATTERNS[rule.name]
        needed = (token for token in tokens if isinstance(token, frozenset))
        if number.form not in rule.forms or any(token.isdisjoint(present) for token in needed):
            continue
        if (found := match(tokens, words, 0, place)) is not None:
            break
    else:
        raise ValueError(f"No rule reads a number of the form {number.form!r}.")
    subject, reference = found["a"] if "b" in found else words[:place], found.get("b", ())
    if rule.pattern.startswith(("a VERB", "a LEFT")):  # the verb belongs to the subject
        reference = tuple(dropwhile(lambda word: word.classes & _VERBAL, reference))
        subject = words[: len(subject) + 1 + len(found["b"]) - len(reference)]
    if "THAN" not in rule.pattern:
        subject += _following(words[place + 1 :])
    return Statement(
        number,
        _mention(words, number),
        replace(_mention(subject, number), implies=rule.implies[0]),
        replace(_mention(reference, number), implies=rule.implies[1]),
        rule.name,
        rule.formulas,
    )


_PATTERNS = {
    rule.name: tuple(
        frozenset(token.split("/")) if token.isupper() and token != "N" else token
        for token in rule.pattern.split()
    )
    for rule in RULES
}


def match(
    tokens: Sequence[str | frozenset[str]], words: tuple[Word, ...], start: int, number: int
) -> dict[str, tuple[Word, ...]] | None:
    """Match `tokens` from `words[start]` on, with N at `words[number]`. Gives the captures."""
    if not tokens:
        return {}
    token, rest = tokens[0], tokens[1:]
    stops: Sequence[int] = range(start, (number if start <= number else len(words)) + 1)
    if isinstance(token, frozenset):
        fits = start < len(words) and start != number and token & words[start].classes
        stops = [start + 1] if fits else []
    elif token == "N":
        stops = [start + 1] if start == number else []
    elif token == "_":
        stops = [
            i for i in stops[: _SKIP + 1] if not any("NUM" in w.classes for w in words[start:i])
        ]
    elif token == "b":
        stops = stops[::-1]
    for stop in stops:
        if (found := match(rest, words, stop, number)) is not None:
            return found | {token: words[start:stop]} if token in ("a", "b") else found
    return None


def _own_words(
    number: Quantity | Question, words: tuple[Word, ...]
) -> tuple[tuple[Word, ...], int]:
    """The words that go with `number`, and its place among them.

    A list such as 买3个本子和2支笔 (3 notebooks and 2 pens) is cut at each "and" between numbers.
    """
    place = next((i for i, w in enumerate(words) if w.span[1] > number.span[0]), len(words) - 1)
    numbers = [place, *(i for i, word in enumerate(words) if "NUM" in word.classes)]
    cuts = [i for i in range(min(numbers), max(numbers)) if "AND" in words[i].classes]
    start = max((cut + 1 for cut in cuts if cut < place), default=0)
    stop = min((cut for cut in cuts if cut > place), default=len(words))
    return words[start:stop], place - start


def _following(words: tuple[Word, ...]) -> tuple[Word, ...]:
    """The name may follow the number: 4支钢笔 (4 pens). The rest may be another number's."""
    if any("NUM" in word.classes for word in words):
        return tuple(
            takewhile(lambda word: not word.classes & {"NUM", "LEFT", "AWAY", "SUM"}, words)
        )
    return words


def _mention(words: tuple[Word, ...], number: Quantity | Question) -> Mention:
    return Mention((words[0].span[0], words[-1].span[1]) if words else number.span, words)

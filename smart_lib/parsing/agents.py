"""Agents and their names: `tag` finds them, and `agent_of` gives each event its own.

The rules read unlisted words a character at a time, so they cut 彩带 (ribbon) at the verb 带 and
take the 成 of 成都 (Chengdu) for a name. `with_whole_agents` mends that with jieba's words. Loading
its dictionary takes longer than `rules` takes to start, so that model does without.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from smart_lib.parsing.outline import Mention, Outline, Tag
from smart_lib.situation.graph import Span
from smart_lib.text.lexicon import Word
from smart_lib.text.rates import VEHICLES

_VERBS = frozenset({"VERB", "GAIN", "LOSS", "RISE", "FALL"})
_IN_NAMES = frozenset({"NOUN", "BIGGER", "SMALLER", "GEOMETRY"})  # 小明 and 大象 are names
_BEFORE_NON_AGENTS = ("从", "到", "距", "离", "往")  # from, to, away from
_AFTER_NON_AGENTS = ("时", "后", "到", "、", "两地", "两城")  # when, after, to, and the like
_PLACES = ("地", "城", "港", "站", "镇")  # after a label or 两 (both), these end a route
_LABELS = frozenset("甲乙丙丁ABCD")
# What a thing has, which is never itself an agent: volume, fare, wages, price, ...
_TRAITS = (
    *"费价率量额度程数",
    *("体积", "工资", "收入", "利息", "本金", "用电", "用水", "时间", "时候", "活动", "规定"),
)
# jieba's tags for verbs, adverbs, prepositions, conjunctions, pronouns, times and directions.
_NAMELESS = frozenset({"v", "d", "p", "c", "r", "t", "f"})
# What clings to a name: the measure word of 某款 (a certain), "when", "newly", "in the holidays".
_LEADS = frozenset("款种名位个台条只本辆列次部件架头当有")
_TAILS = (*"新进养读所里", "寒假", "暑假")


class _Token(NamedTuple):
    span: Span
    part: str  # of speech, as jieba tags it

    @property
    def size(self) -> int:
        return self.span[1] - self.span[0]


def tag(clauses: Sequence[Mention]) -> list[Tag]:
    """Each clause's subject, and what a comparison compares it with."""
    return list(filter(None, (_subject(side) for c in clauses for side in _sides(c.words))))


def _sides(clause: Sequence[Word]) -> list[Sequence[Word]]:
    """A clause, and in a comparison also what follows 比 (than) or 是 (is)."""
    pivots = (i for i, word in enumerate(clause) if word.classes & {"THAN", "IS"})
    return [clause, *(clause[pivot + 1 :] for pivot in pivots)]


def _subject(phrase: Sequence[Word]) -> Tag | None:
    """The first noun phrase, if it comes before any verb or number."""
    words = list(takewhile(lambda word: word.classes.isdisjoint({"NUM", "THAN", "IS"}), phrase))
    name: list[Word] = []
    for place, word in enumerate(words):
        inside = len(word.text) == 1 and _leads_to_head(words[place + 1 : place + 3])
        if word.classes & _IN_NAMES or (inside and "VERB" in word.classes):
            name.append(word)
        elif name or word.classes & _VERBS:
            break
    while name and "NOUN" not in name[-1].classes:  # the 长 of 绳子长 (the rope is long)
        name.pop()
    return Tag("AGENT", (name[0].span[0], name[-1].span[1])) if name else None


def _leads_to_head(words: Sequence[Word]) -> bool:
    nouns = takewhile(lambda word: "NOUN" in word.classes, words)
    return any("HEAD" in word.classes for word in nouns)


def with_whole_agents(outline: Outline) -> Outline:
    """The outline with each agent grown to whole words, or dropped if that makes it no name."""
    text, tokens = outline.passage.text, _tokens(outline.passage.text)
    words = [word for clause in outline.clauses for word in clause.words]
    spans = (_whole(text, tag.span, tokens) for tag in outline.tags if tag.label == "AGENT")
    agents = (Tag("AGENT", _numbered(span, words)) for span in spans if span)
    return replace(outline, tags=(*(t for t in outline.tags if t.label != "AGENT"), *agents))


def _tokens(text: str) -> list[_Token]:
    import jieba.posseg

    jieba.setLogLevel(logging.WARNING)
    pairs = list(jieba.posseg.cut(text, HMM=False))
    spans = pairwise(accumulate((len(pair.word) for pair in pairs), initial=0))
    return [_Token(span, pair.flag) for span, pair in zip(spans, pairs, strict=True)]


def _whole(text: str, span: Span, tokens: Sequence[_Token]) -> Span | None:
    touched = [token for token in tokens if token.span[0] < span[1] and span[0] < token.span[1]]
    # After a word, a verb begins the next phrase: 学校举办展览 (the school holds a show).
    for place, (word, then) in enumerate(pairwise(touched), 1):
        spelt = word.size == then.size == 1  # as a person's name is, whatever its characters mean
        if word.span[1] - span[0] > 1 and not spelt and then.part in _NAMELESS:
            touched = touched[:place]
            break
    first, last = touched[0], touched[-1]
    start = span[0] if first.part in _NAMELESS | {"m", "q"} else first.span[0]
    end = last.span[1] if last.part == "n" else min(span[1], last.span[1])
    start += end - start > 2 and first.size == 1 and text[start] in _LEADS
    while tail := next((t for t in _TAILS if text.endswith(t, start + 2, end)), None):
        end -= len(tail)
    cut = end - start == 1 and (first.size > 1 or first.part == "a")  # the 成 of 成都, or 新
    doubled = text[start:end] == text[start] * 2  # a pet name: 笑笑 is also "smile"
    nameless = first is last and first.part in _NAMELESS and not doubled
    return None if cut or nameless or text.endswith(_TRAITS, start, end) else (start, end)


def _numbered(span: Span, words: Sequence[Word]) -> Span:
    """五年级同学 (grade five's pupils) are other agents than 六年级同学."""
    before = next((word for word in words if word.span[1] == span[0]), None)
    numbered = before and before.contrast and before.contrast[0] == "ordinal"
    if before and numbered and not before.text.endswith(("天", "次", "周", "月", "年", "时", "度")):
        return before.span[0], span[1]
    return span


def agent_of(outline: Outline, mentions: Sequence[int], has_world: bool) -> Span | None:
    """The agent that the event's own mentions name, or else the nearest one before it."""
    agents = [t.span for t in outline.tags if t.label == "AGENT" and _is_agent(outline, t.span)]
    # A reference names the event by what sets it apart, so it is the better witness.
    for index in sorted(mentions, key=lambda i: i % 2 == 0):
        starts = {word.span[0] for word in outline.mention(index).words}
        if named := next((span for span in agents if span[0] in starts), None):
            return _whole_name(outline.passage.text, named, agents)
    start = outline.statements[mentions[0] // 2].number.span[0]
    # What a subject is compared with is never its agent.
    rival = {word.span[0] for word in outline.mention(mentions[0] | 1).words}
    before = [span for span in reversed(agents) if span[1] <= start and span[0] not in rival]
    # In "a rope is 10 m long", the rope does nothing: it is the world, if there is one.
    idle = None if has_world or not before else before[0]
    return next((span for span in before if _acts(outline, span)), idle)


def _whole_name(text: str, span: Span, agents: Sequence[Span]) -> Span:
    """A name cut short by a listed word, as 火车 (train) is in 火车速度, is whole elsewhere."""
    whole = (other for other in agents if text.startswith(text[other[0] : other[1]], span[0]))
    return max(whole, key=lambda other: other[1] - other[0])


def _is_agent(outline: Outline, span: Span) -> bool:
    """Whether a tagged noun is an agent, and not a place, a time or a stray character."""
    text = outline.passage.text
    before, name, after = text[: span[0]], text[span[0] : span[1]], text[span[1] :]
    if before.endswith(_BEFORE_NON_AGENTS) or after.startswith(_AFTER_NON_AGENTS):
        return False
    place = name.endswith(_PLACES) and name[-2:-1] in _LABELS | {"两"}
    if place or not name[-1].isalpha() or any(span == q.span for q in outline.passage.quantities):
        return False
    return len(name) > 1 or name in _LABELS or text.count(name) > 1


def _acts(outline: Outline, agent: Span) -> bool:
    """Whether a verb or a route follows in its clause, or it is a vehicle that opens the story."""
    clause = next(c for c in reversed(outline.clauses) if c.span[0] <= agent[0])
    after = [word for word in clause.words if word.span[0] >= agent[1]]
    if not after:
        return clause is outline.clauses[0] and clause.words[0].text.endswith(VEHICLES)
    return any(word.classes & {"VERB", "FROM", "GAIN", "LOSS"} for word in after)

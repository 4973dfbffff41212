"""Agents' names as whole words, for the models that can afford a dictionary.

The rules read unlisted words a character at a time, so they cut 彩带 (ribbon) at the verb 带 and
take the 成 of 成都 (Chengdu) for a name. jieba's words and parts of speech mend that. Loading its
dictionary takes longer than `rules` takes to start, so that model does without.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from smart_lib.parsing.outline import Outline, Tag
from smart_lib.situation.graph import Span
from smart_lib.text.lexicon import Word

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

"""Agents and their names: `tag` finds them by rule, and `agent_of` gives each event its own."""

from collections.abc import Sequence
from itertools import takewhile

from smart_lib.parsing.outline import Mention, Outline, Tag
from smart_lib.situation.graph import Span
from smart_lib.text.lexicon import Word
from smart_lib.text.rates import VEHICLES

_VERBS = frozenset({"VERB", "GAIN", "LOSS", "RISE", "FALL"})
_IN_NAMES = frozenset({"NOUN", "BIGGER", "SMALLER", "GEOMETRY"})  # 小明 and 大象 are names
_BEFORE_NON_AGENTS = ("从", "到", "距", "离", "往")  # from, to, away from
_AFTER_NON_AGENTS = ("时", "后", "到", "、", "两地", "两城")  # when, after, to, and the like
_PLACES = ("地", "城", "港", "站", "镇")  # after a label or 两 (both), these end a route
_FIRMS = "队店厂场校班们"  # a crew, shop, works, farm, school, class, or several people
_LABELS = frozenset("甲乙丙丁ABCD")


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
    return len(name) > 1 or name in _LABELS | {"我"} or text.count(name) > 1


def _acts(outline: Outline, agent: Span) -> bool:
    """Whether a verb or a route follows in its clause, or it is a firm, or an opening vehicle."""
    clause = next(c for c in reversed(outline.clauses) if c.span[0] <= agent[0])
    after = [word for word in clause.words if word.span[0] >= agent[1]]
    if not after:
        return clause is outline.clauses[0] and clause.words[0].text.endswith(VEHICLES)
    firm = outline.passage.text[agent[1] - 1] in _FIRMS
    return firm or any(word.classes & {"VERB", "FROM", "GAIN", "LOSS"} for word in after)

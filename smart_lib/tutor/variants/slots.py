"""The numbers of a problem that may change, and what a change does to its text and its graph."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from smart_lib.situation.graph import Graph, Node, Relation, Span
from smart_lib.text.normalising import normalise
from smart_lib.text.passage import Passage, Quantity
from smart_lib.text.quantities import find_quantities
from smart_lib.text.reader import OverLimit, Unreadable, read
from smart_lib.tutor.proportions import terms_in
from smart_lib.tutor.variants.renumbering import Reach, rewritings

# A clause with one of these states a fact of the world, which is not a teacher's to change:
# π, the Earth, Moon and Sun, the equator, light and sound, the great rivers, full marks,
# the way between great cities.
FACTS = (
    *("π", "圆周率", "地球", "月球", "太阳", "赤道", "光的速度", "光速", "声音", "长江", "黄河"),
    *("长城", "珠穆朗玛", "世界", "我国", "全国", "陆地", "海洋面积", "天安门", "故宫", "满分"),
    *("北京", "上海", "京沪", "广州"),
)
# With the first words in the story, a number stays if the second match up to its end.
CUSTOMS = (
    ("找", "(?:付|交给|给了|拿出?)[^,.]*元$"),  # the banknote that change is given from
    ("人民币|[纸硬]币|面[值额]", "(?<![共计是0-9.])[0-9]+[元角分]$"),  # kinds of note and coin
    ("利率", "[年月]$"),  # the term of a deposit
    ("[时点]钟?,?敲", "下$"),  # the strokes of a clock, which follow its hour
    ("[质素合]数", ""),  # primes
)


@dataclass(frozen=True, slots=True)
class Slot:
    """A number of the text. Where the same words occur twice, they change together."""

    words: str
    spans: tuple[Span, ...]  # in the text as it was typed
    quantity: Quantity

    @property
    def kind(self) -> str:
        """What it has in common with the numbers that it can be compared with."""
        unit = self.quantity.unit
        return (unit.name if unit else "") + "/" * self.quantity.each

    @property
    def is_fractional_amount(self) -> bool:
        """Whether it is a fraction with a unit, as 3/4千米 is and a share is not."""
        return bool(self.quantity.unit and re.search(r"[/／]\(?\d|分之", self.words))


@dataclass(frozen=True, slots=True)
class Choice:
    """Words to put in a slot, and the ratio of their value to the old one."""

    words: str
    ratio: Fraction


Choices = Mapping[Slot, Choice]


def slots_of(passage: Passage) -> list[Slot]:
    """Every number of a problem."""
    slots: dict[str, Slot] = {}
    for quantity in passage.quantities:
        span = passage.locate(quantity.span)
        words = passage.original[slice(*span)]
        slot = slots.get(words, Slot(words, (), quantity))
        slots[words] = replace(slot, spans=(*slot.spans, span))
    return list(slots.values())


def choices_for(slot: Slot, passage: Passage, graph: Graph, reach: Reach) -> list[Choice]:
    """What may go in a slot: nothing, if its number is idle or has to stay as it is."""
    doubled = {slot: Choice(slot.words, Fraction(2))}
    if _is_fixed(slot, passage, graph) or new_graph(graph, doubled) == graph:
        return []
    choices = list(_valued(slot, reach))
    other = next((choice for choice in reversed(choices) if choice.ratio != 1), None)
    if other is None or not _reads_back(passage, slot, other):
        return []
    return choices if reach.finer or len(choices) < 4 else [c for c in choices if c.ratio != 1]


def new_text(text: str, choices: Choices) -> str:
    """The text with the chosen words in their slots."""
    edits = [(span, choice.words) for slot, choice in choices.items() for span in slot.spans]
    for (start, end), words in sorted(edits, reverse=True):
        text = text[:start] + words + text[end:]
    return text


def new_graph(graph: Graph, choices: Choices) -> Graph:
    """The graph with the chosen values. Its text and spans are still the old ones."""
    nodes = tuple(_new_node(node, choices) for node in graph.nodes)
    relations = tuple(_new_relation(relation, choices) for relation in graph.relations)
    return replace(graph, nodes=nodes, relations=relations)


def _inside(span: Span | None, choices: Choices) -> Iterator[tuple[Quantity, Fraction]]:
    for slot, choice in choices.items():
        if span and any(start < span[1] and span[0] < end for start, end in slot.spans):
            yield slot.quantity, choice.ratio


def _new_node(node: Node, choices: Choices) -> Node:
    given = []
    for fact in node.given:
        ratio = next((ratio for _, ratio in _inside(fact.span, choices)), 1)
        given.append(replace(fact, value=fact.value * ratio))
    return replace(node, given=tuple(given))


def _new_relation(relation: Relation, choices: Choices) -> Relation:
    factor, offset = relation.factor, relation.offset
    for quantity, ratio in _inside(relation.span, choices):
        if quantity.form == "number" and quantity.value == abs(relation.offset):
            offset = relation.offset * ratio
        elif quantity.value == abs(relation.factor):
            factor = relation.factor * ratio
        elif quantity.value * relation.factor == 1:
            factor = relation.factor / ratio
    return replace(relation, factor=factor, offset=offset)


def _is_fixed(slot: Slot, passage: Passage, graph: Graph) -> bool:
    """Whether the number is wording, a fact of the world, or counts what the story lists."""
    quantity = slot.quantity
    clauses = (passage.text[a:b] for a, b in passage.clauses if a <= quantity.span[0] < b)
    if quantity.optional or any(fact in clause for clause in clauses for fact in FACTS):
        return True
    upto = passage.text[: quantity.span[1]]
    if any(re.search(cue, passage.text) and re.search(pattern, upto) for cue, pattern in CUSTOMS):
        return True
    if quantity.unit is None or quantity.each or quantity.value > 10:
        return False
    listed = {len(term.nodes) for term in terms_in(graph) if term.function == "Sum"}
    counts_them = quantity.value in listed and quantity.unit.dimension == "count"
    ordinal = re.search(f"第[0-9一二三四五六七八九十]+个?{quantity.unit.name}", passage.text)
    return bool(ordinal) or (counts_them and not _is_multiplier(slot, graph))


def _is_multiplier(slot: Slot, graph: Graph) -> bool:
    """Whether the number belongs to one event, as the 2 of "2 pens and 3 books" does."""
    return any(fact.span in slot.spans for node in graph.nodes[1:] for fact in node.given)


def _valued(slot: Slot, reach: Reach) -> Iterator[Choice]:
    """The rewritings that are still one number. A share stays on its side of the whole."""
    quantity, old = slot.quantity, _value(slot.words)
    is_share = quantity.form != "multiple" and quantity.unit is None and quantity.value <= 1
    for words in rewritings(slot.words, quantity.form, reach) if old else ():
        if old and (new := _value(words)):
            value = quantity.value * new / old
            if not is_share or 1 / 3 <= (1 - value) / (1 - quantity.value or -1) <= 3:
                yield Choice(words, new / old)


def _value(words: str) -> Fraction | None:
    found = find_quantities("有" + normalise(words)[0] + "。")  # "there are": so that 五 is data
    return found[0].value if len(found) == 1 else None


def _reads_back(passage: Passage, slot: Slot, choice: Choice) -> bool:
    """Whether in its context the new number means what it does alone, as 9时 does not."""
    try:
        changed = read(new_text(passage.original, {slot: choice}))
    except (Unreadable, OverLimit):
        return False
    expected = [
        quantity.value * (choice.ratio if passage.locate(quantity.span) in slot.spans else 1)
        for quantity in passage.quantities
    ]
    return [quantity.value for quantity in changed.quantities] == expected

"""The choices that turn statements into a graph.

Each statement takes up to three: its role, the term that its subject names, and the term that
its reference names. An option lists the features that a `Scorer` weighs it by. Drafts differ far
more than their options do, so options are built from plain values, and remembered.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations
from typing import Literal

from smart_lib.parsing.draft import Draft, DraftNode, Role, agreement
from smart_lib.parsing.outline import Feature, Outline, Statement
from smart_lib.situation.graph import ATTRIBUTES, WORLD, Attribute, Goal, Relation, Style, Term
from smart_lib.text.passage import Quantity, Question, Unit


@dataclass(frozen=True, slots=True)
class Formula:
    """How a number n relates a subject A to a reference B."""

    text: str
    kind: Literal["value", "gap", "times", "change", "part", "extra", "unused"]
    sign: int = 1


FORMULAS = {
    "value": Formula("A = n", "value"),
    "more": Formula("A = B + n", "gap"),
    "less": Formula("A = B − n", "gap", -1),
    "gives": Formula("A − n = B + n", "gap", 2),
    "times": Formula("A = n × B", "times"),
    "up": Formula("A = B + n × B", "change"),
    "down": Formula("A = B − n × B", "change", -1),
    "more_part": Formula("A = B + n × World", "part"),
    "less_part": Formula("A = B − n × World", "part", -1),
    "plus": Formula("the relation before, + n", "extra"),
    "minus": Formula("the relation before, − n", "extra", -1),
    "unused": Formula("n is irrelevant", "unused"),
}
TWICE = Role("twice")  # the number then takes two roles: 两次都降价10% (a tenth off, both times)
_AMOUNT = Role("value", "amount", "amount")
TRANSFER = "what evens them out is half the gap"
_SCALING = ("times", "change", "part")
# A share may compare unlike attributes: 每天修全长的1/10 (each day, a tenth of the whole road).
PAIRS: tuple[tuple[Attribute, Attribute], ...] = (
    *((attribute, attribute) for attribute in ATTRIBUTES),
    ("rate", "total"),
    ("total", "rate"),
)
STYLES: dict[str, Style] = {"fraction": "fraction", "ratio": "fraction", "percent": "percent"}
_FEW_EVENTS = 7  # with more, there are too many sets of three to try
TENTHS = ("折", "成")  # answers in these count tenths: 六五折 is 6.5

Option = tuple[tuple[Feature, ...], Role | Term]
Group = tuple[tuple[str, ...], tuple[Feature, ...]]
Events = tuple[tuple[str, tuple[int, ...]], ...]  # each with the mentions that name it
remembered = lru_cache(maxsize=2048)


def options(outline: Outline, draft: Draft) -> Iterator[Option]:
    """The ways to go on with the statement in hand."""
    return _roles(outline, draft) if draft.role is None else _terms(outline, draft, draft.role)


def advance(outline: Outline, draft: Draft, choice: Role | Term) -> Draft:
    """The draft after taking one of its `options`."""
    statement = outline.statements[draft.statement]
    if isinstance(choice, Role):
        return _take_role(statement, draft, choice)
    assert draft.role is not None
    compares = draft.role.formula != "value"
    mention = 2 * draft.statement + (draft.subject is not None)
    if not choice.function or choice.nodes[-1] not in draft.nodes:
        node = draft.nodes.get(choice.nodes[-1], DraftNode())
        named = DraftNode((*node.mentions, mention), *node[1:])
        draft = draft._replace(nodes=draft.nodes | {choice.nodes[-1]: named})
    if draft.subject is None and compares:
        return draft._replace(subject=choice)
    return _complete(statement, draft, draft.subject or choice, draft.subject and choice)


@remembered
def groups(mention: int, events: Events, fewest: int = 2) -> list[Group]:
    """The sets of `events` that a sum may run over: all, all but one, or a few.

    Each comes with the features that say which of the events are in it, and which are not.
    """

    def features(verb: str, first: int, *later: int) -> list[Feature]:
        return [(verb, mention, first), *((f"{verb}, later", mention, last) for last in later[-1:])]

    either = {e: (features("omits", *its), features("includes", *its)) for e, its in events}
    few = fewest + (len(events) <= _FEW_EVENTS)
    sizes = dict.fromkeys((len(events), len(events) - 1, few, fewest))
    found = (group for size in sizes if size >= fewest for group in combinations(either, size))
    return [(g, tuple(f for e, its in either.items() for f in its[e in g])) for g in found]


def _roles(outline: Outline, draft: Draft) -> Iterator[Option]:
    index, offered = 2 * draft.statement, outline.grammar.offered
    asked = draft.statement == len(outline.statements) - 1
    for name, formula in FORMULAS.items():
        feature = "asked transfer" if asked and name == "gives" else f"formula {name}"
        if feature not in offered or not _fits(formula, outline, draft):
            continue
        if formula.kind not in ("extra", "unused"):
            yield from _with_attributes(name, feature, index)
        elif draft.twice != draft.statement:
            yield ((feature, index, index + 1),), Role(name)
    if "used twice" in offered and draft.twice is None and not asked:
        yield (("used twice", index, index + 1),), TWICE


@remembered
def _with_attributes(formula: str, feature: str, index: int) -> list[Option]:
    pairs = PAIRS if FORMULAS[formula].kind == "times" else PAIRS[:3]
    named = (((feature, f"attribute {a} {b}"), Role(formula, a, b)) for a, b in pairs)
    return [(tuple((name, index, index + 1) for name in names), role) for names, role in named]


def _fits(formula: Formula, outline: Outline, draft: Draft) -> bool:
    """Shares scale, and sizes add. A number with no unit may do either."""
    statement = outline.statements[draft.statement]
    number = statement.number
    asked = isinstance(number, Question)
    if asked and formula.kind in ("extra", "unused"):
        return False
    if formula.kind == "unused":
        return True
    if formula.kind == "times" and not asked and _is_worth(statement):
        return True
    if formula.kind in _SCALING:
        return number.form != "number" or number.unit is None or number.optional
    if formula.kind == "extra":
        last = draft.relations[-1] if draft.relations else None
        before = outline.statements[draft.statement - 1].clause.span
        return bool(last and last.ref and not last.offset and last.span == before)
    return number.form in ("number", "fraction") and not (asked and number.form == "fraction")


def _is_worth(statement: Statement) -> bool:
    """A count may be a multiple: 相当于3把椅子的价格 (as much as the price of 3 chairs)."""
    unit, clause = statement.number.unit, statement.clause
    return bool(unit and unit.dimension == "count" and clause.has("IS") and clause.has("OF"))


def _terms(outline: Outline, draft: Draft, role: Role) -> Iterator[Option]:
    """A mention names a new event, a node met before, a sum of events, or what is left."""
    subject = draft.subject
    mention = 2 * draft.statement + (subject is not None)
    attribute = role.reference if subject else role.subject
    number = outline.statements[draft.statement].number
    unit, per = _units(number, role)
    if subject and not unit and subject.nodes[0] in draft.nodes:
        unit = draft.unit(subject)

    yield _new(mention, attribute, len(draft.nodes))
    fitting = {}
    for name, node in draft.nodes.items():
        fits = agreement(unit, node.unit(attribute)), agreement(per, node.amount_unit)
        if None in fits:
            continue
        fitting[name] = node
        if (subject and subject.nodes == (name,)) or _taken(draft, role, number, name):
            continue
        link = "world" if name == WORLD else "repeats" if attribute in node.uses else "extends"
        known = "given" if (name, attribute) in draft.given else "open"
        yield _met(mention, attribute, name, node.mentions, fits, link, known)

    events = tuple([(e, node.mentions) for e, node in fitting.items() if e != WORLD and node.uses])
    compounds = _compounds(mention, attribute, events, attribute != "rate" and WORLD in fitting)
    if subject and subject.function:
        compounds = [(features, term) for features, term in compounds if term != subject]
    yield from compounds
    # 前后共用多少天 (how many days in all) may take in a last stage that has no number of its own.
    if isinstance(number, Question) and role == _AMOUNT:
        for event, mentions in events:
            if "amount" in fitting[event].uses:
                features = *_about(mention, "sum with new"), ("stage before", mention, mentions[0])
                yield features, Term(attribute, (event, f"e{len(draft.nodes)}"), "Sum")


@remembered
def _new(mention: int, attribute: Attribute, nodes: int) -> Option:
    return _about(mention, "new"), Term(attribute, (f"e{nodes}",))


@remembered
def _met(
    mention: int,
    attribute: Attribute,
    name: str,
    mentions: tuple[int, ...],
    fits: tuple[str, str],
    link: str,
    known: str,
) -> Option:
    """Naming a node that earlier `mentions` named."""
    world = [f"world {attribute}"] if name == WORLD else []
    own = _about(mention, f"units {fits[0]}", f"per {fits[1]}", *world, link, f"{link} {known}")
    pairs = ((f"{link} mention", mention, other) for other in mentions)
    return (*own, *pairs), Term(attribute, (name,))


@remembered
def _compounds(mention: int, attribute: Attribute, events: Events, left: bool) -> list[Option]:
    """The sums over `events`, and if anything may be `left`, what they leave of the world."""
    summing, leaving = (_about(mention, name, f"{name} {attribute}") for name in ("sum", "left"))
    found: list[Option] = [
        (summing + members, Term(attribute, group, "Sum"))
        for group, members in groups(mention, events)
    ]
    for group, members in groups(mention, events, 1) if left else ():
        found.append((leaving + members, Term(attribute, (WORLD, *group), "Left")))
    return found


def _about(mention: int, *names: str) -> tuple[Feature, ...]:
    return tuple((name, mention, mention) for name in names)


def _taken(draft: Draft, role: Role, number: Quantity | Question, name: str) -> bool:
    """An attribute is given once, and is then asked for only in another unit."""
    known = draft.given.get((name, role.subject)) if role.formula == "value" else None
    return known is not None and not (isinstance(number, Question) and known.converted)


def _units(number: Quantity | Question, role: Role) -> tuple[Unit | None, Unit | None]:
    if FORMULAS[role.formula].kind in _SCALING:
        return None, None
    return number.unit, number.per if role.subject == "rate" else None


def _take_role(statement: Statement, draft: Draft, role: Role) -> Draft:
    if role == TWICE:
        return draft._replace(twice=draft.statement, again=True)
    formula = FORMULAS[role.formula]
    if formula.kind == "extra":
        assert isinstance(statement.number, Quantity)
        *earlier, last = draft.relations
        last = replace(last, offset=formula.sign * statement.number.value)
        draft = draft._replace(relations=(*earlier, last))
    elif formula.kind != "unused":
        return draft._replace(role=role)
    return draft._replace(statement=draft.statement + 1)


def _complete(statement: Statement, draft: Draft, subject: Term, reference: Term | None) -> Draft:
    """Add the statement's equation, or the goal, and move on to the next statement."""
    assert draft.role is not None
    number, formula = statement.number, FORMULAS[draft.role.formula]
    whole = Term(subject.attribute, (WORLD,)) if formula.kind == "part" else None
    used = [term for term in (subject, reference, whole) if term]
    unit, per = _units(number, draft.role)
    unit = unit or draft.unit(*used)
    nodes = draft.using(used, unit, per)
    given, relations, goal = draft.given, draft.relations, None
    if isinstance(number, Question) and draft.role.formula == "gives":
        moved = Term(subject.attribute, (f"e{len(nodes)}",))  # A − n = B + n, with n an event
        uses = (subject.attribute,) * 2
        nodes[moved.nodes[0]] = DraftNode((2 * draft.statement,), uses, unit, unit)
        relations += (Relation(subject, moved, Fraction(2), base=reference, source=TRANSFER),)
        goal = _goal(statement, FORMULAS["value"], moved, None, None, unit)
    elif isinstance(number, Question):
        goal = _goal(statement, formula, subject, reference, whole, unit)
    elif reference or subject.function:
        relations += (_relation(statement, number.value, formula, subject, reference, whole),)
    else:
        given = given | {(subject.nodes[0], subject.attribute): number}
    following = draft.statement + (not draft.again)
    return Draft(nodes, given, relations, goal, following, twice=draft.twice)


def _relation(
    statement: Statement, n: Fraction, formula: Formula, a: Term, b: Term | None, whole: Term | None
) -> Relation:
    n = n if formula.sign == 1 else formula.sign * n
    stated = partial(Relation, source=statement.rule, span=statement.clause.span)
    style = STYLES.get(statement.number.form, "number")
    if formula.kind == "times":
        return stated(a, b, factor=n, style=style)
    if formula.kind in _SCALING:
        return stated(a, whole or b, factor=n, base=b, style=style)
    return stated(a, b, offset=n)


def _goal(
    statement: Statement,
    formula: Formula,
    a: Term,
    b: Term | None,
    whole: Term | None,
    unit: Unit | None,
) -> Goal:
    """The goal is the formula, solved for n."""
    question = statement.number
    over = whole or b if formula.kind in _SCALING else None
    minus = None if formula.kind == "times" else b
    if minus and formula.sign < 0:
        a, minus = minus, a
    if over is None:
        return Goal(a, minus, unit=unit.name if unit else "", span=question.span)
    name = question.unit.name if question.unit else ""
    if question.form == "discount" or name in TENTHS:
        return Goal(a, minus, over, name or TENTHS[0], question.span, "tenths")
    return Goal(a, minus, over, name, question.span, STYLES.get(question.form, "number"))

"""A parse graph while it is being built. Drafts are tuples, since a search makes thousands."""

from collections.abc import Iterable
from typing import NamedTuple

from smart_lib.situation.equations import Variable
from smart_lib.situation.graph import WORLD, Attribute, Goal, Relation, Term
from smart_lib.text.passage import Quantity, Unit

_YEARS = (("岁", "年"), ("年", "岁"))  # of age, and of the calendar


class DraftNode(NamedTuple):
    """The world or an event, with the mentions that name it."""

    mentions: tuple[int, ...] = ()
    uses: tuple[Attribute, ...] = ()  # an attribute for each time that an equation uses it
    total_unit: Unit | None = None  # also the unit of the rate's numerator
    amount_unit: Unit | None = None

    def unit(self, attribute: Attribute) -> Unit | None:
        """The unit of `attribute`, if the text has given it away."""
        return self.amount_unit if attribute == "amount" else self.total_unit

    def using(self, attribute: Attribute, unit: Unit | None, per: Unit | None) -> "DraftNode":
        """This node with one more use of `attribute`, measured in `unit` for each `per`."""
        total, amount = (None, unit) if attribute == "amount" else (unit, per)
        uses = (*self.uses, attribute)
        return DraftNode(self.mentions, uses, self.total_unit or total, self.amount_unit or amount)


class Role(NamedTuple):
    """What a number does: its formula, and the attributes of its subject and reference."""

    formula: str
    subject: Attribute = "total"
    reference: Attribute = "total"


class Draft(NamedTuple):
    """The choices made so far. `role` and `subject` belong to the statement in hand."""

    nodes: dict[str, DraftNode]
    given: dict[Variable, Quantity]
    relations: tuple[Relation, ...] = ()
    goal: Goal | None = None
    statement: int = 0
    role: Role | None = None
    subject: Term | None = None
    twice: int | None = None  # the statement whose number is used twice; one may be
    again: bool = False  # its second use is still to come

    @property
    def events(self) -> list[str]:
        return [name for name in self.nodes if name != WORLD]

    def unit(self, *terms: Term) -> Unit | None:
        """The first unit known among the parts of `terms`."""
        for term in terms:
            for name in term.nodes:
                if unit := self.nodes[name].unit(term.attribute):
                    return unit
        return None

    def using(
        self, terms: Iterable[Term], unit: Unit | None = None, per: Unit | None = None
    ) -> dict[str, DraftNode]:
        """The nodes, once one more equation uses `terms`."""
        nodes = dict(self.nodes)
        for term in terms:
            for name in term.nodes:
                nodes[name] = nodes[name].using(term.attribute, unit, per)
        return nodes


def agreement(one: Unit | None, other: Unit | None) -> str | None:
    """How well two units go together, or None if they cannot: yuan are never hours."""
    if one is None or other is None:
        return "open"
    if one.dimension != other.dimension and (one.name, other.name) not in _YEARS:
        return None
    return "same" if one.name == other.name else "akin"

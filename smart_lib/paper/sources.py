"""The input of Table S3: the words of one relation, then the graph's nodes and attributes so far.

As in that table, the text that is still to be parsed is there too. Common sense has no words of
its own, so its input is the graph alone, with the idle node marked.
"""

from collections.abc import Iterable, Iterator, Mapping

from smart_lib.neural.notation import fresh_events
from smart_lib.paper.examples import Source, Token
from smart_lib.parsing.common_sense import wanting
from smart_lib.parsing.draft import Draft, agreement
from smart_lib.parsing.outline import Outline, Scorer, Statement
from smart_lib.situation.graph import ATTRIBUTES, WORLD, Attribute
from smart_lib.text.lexicon import Word
from smart_lib.text.passage import Question

Piece = tuple[Token, str | None]  # with the symbol that it stands for, if any


class Sources:
    """Writes the inputs for one problem. `links` weighs whether two mentions name one node."""

    def __init__(self, outline: Outline, links: Scorer) -> None:
        self.outline, self.links = outline, links
        self.tags = {tag.span: tag.label for tag in outline.tags}
        self.numbers = {s.number.span[0]: self._number(s) for s in outline.statements}
        self.mentions = [self._words(outline.mention(i).words) for i in range(outline.world)]
        stated = {word for statement in outline.statements for word in statement.clause.words}
        self.scene = self._words(w for c in outline.clauses for w in c.words if w not in stated)
        self.openings = [list(self._opening(statement)) for statement in outline.statements]

    def __call__(self, draft: Draft) -> Source:
        """The input from which to write the equation that comes after `draft`."""
        pieces = self._common_sense(draft) if draft.goal else self._statement(draft)
        tokens, names = zip(*pieces, strict=True)
        return Source(tokens, tuple((name, at) for at, name in enumerate(names) if name))

    def _statement(self, draft: Draft) -> Iterator[Piece]:
        index, statements = draft.statement, self.outline.statements
        unit, subject, reference = statements[index].number.unit, 2 * index, 2 * index + 1
        yield from self.openings[index]
        for name, mention in zip(fresh_events(draft), (subject, reference), strict=True):
            phrase = self.outline.mention(mention)
            new = f"<new {mention % 2}>", f"<implies {phrase.implies} {bool(phrase.words)}>"
            yield from (((f"<{a}>", *new), f"{name}.{a}") for a in ATTRIBUTES)
        for name, node in draft.nodes.items():
            age = f"<age {min(index - node.mentions[-1] // 2, 3) if node.mentions else None}>"
            links = (
                self._link("a", (subject,), node.mentions),
                self._link("b", (reference,), node.mentions),
            )
            marks = {a: (age, *links, f"<fit {agreement(unit, node.unit(a))}>") for a in ATTRIBUTES}
            yield from self._node(draft, name, marks)
        yield ("<ahead>",), None
        ahead = {word.span: word for s in statements[index:] for word in s.clause.words}
        yield from self._words(list(ahead.values())[len(statements[index].clause.words) :])

    def _common_sense(self, draft: Draft) -> Iterator[Piece]:
        idle, wanted = wanting(draft) or (WORLD, ())
        anchor = draft.nodes[idle].mentions[:1]  # none, for a world that the text never names
        yield ("<common sense>",), None
        for name, node in draft.nodes.items():
            mark = "<idle>" if name == idle else self._link("c", anchor, node.mentions)
            marks = {a: (mark, f"<wanted {name == idle} {a in wanted}>") for a in ATTRIBUTES}
            yield from self._node(draft, name, marks)

    def _opening(self, statement: Statement) -> Iterator[Piece]:
        words, start = statement.clause.words, statement.number.span[0]
        number = next((word for word in words if word.span[1] > start), words[-1])
        yield ("<relation>",), None
        for word, (token, _) in zip(words, self._words(words), strict=True):
            if word is number:
                yield (*self._number(statement), "<n>"), "n"
            else:
                side = word in statement.subject.words, word in statement.reference.words
                yield (*token, f"<side {side}>"), None

    def _node(self, draft: Draft, name: str, marks: Mapping[Attribute, Token]) -> Iterator[Piece]:
        node, goal, kind = draft.nodes[name], draft.goal, "<world>" if name == WORLD else "<event>"
        yield (kind,), None
        yield from self.scene if name == WORLD else ()
        for phrase in dict.fromkeys(self.mentions[mention] for mention in node.mentions):
            yield from phrase
        for attribute in ATTRIBUTES:
            given, unit = (name, attribute) in draft.given, node.unit(attribute)
            asked = bool(goal and goal.term.attribute == attribute and name in goal.term.nodes)
            state = f"<given {given} asked {asked} used {min(node.uses.count(attribute), 2)}>"
            token = f"<{attribute}>", kind, state, f"<in {unit and unit.dimension}>"
            yield (*token, *marks[attribute]), f"{name}.{attribute}"

    def _link(self, side: str, mentions: tuple[int, ...], others: tuple[int, ...]) -> str:
        scores = [self.links(("repeats mention", i, j)) for i in mentions for j in others]
        return f"<link {side} {2 * round(max(scores) / 2) if scores else None}>"

    def _words(self, words: Iterable[Word]) -> tuple[Piece, ...]:
        return tuple((self._token(word), None) for word in words)

    def _token(self, word: Word) -> Token:
        if "NUM" in word.classes:
            return self.numbers.get(word.span[0], ("#",))
        return word.text, *sorted(word.classes)[:3]

    def _number(self, statement: Statement) -> Token:
        """A number is shown by its form and unit, never by its value."""
        number, unit = statement.number, statement.number.unit
        return (
            "?" if isinstance(number, Question) else "#",
            f"<{number.form} optional {getattr(number, 'optional', False)}>",
            f"<unit {unit and unit.name}>",
            f"<in {unit and unit.dimension}>",
            f"<each {number.each} per {number.per and number.per.dimension}>",
            f"<tagged {self.tags.get(number.span)}>",
        )

"""What each quantity is called, in the problem's own words: 第一天看的页数, 剩下的长度."""

import re

from smart_lib.situation.graph import WORLD, Goal, Graph, Node, Span, Term
from smart_lib.text.units import PERIODS, UNITS
from smart_lib.tutor.story import Story
from smart_lib.tutor.values import Name
from smart_lib.tutor.working.joining import SHARE_WORDS, together
from smart_lib.tutor.working.phrases import Phrase, parse
from smart_lib.tutor.working.quantities import Quantities

_MEASURES = {
    "length": "长度", "area": "面积", "volume": "体积", "mass": "质量", "money": "钱数",
    "time": "时间", "age": "年龄",
}  # fmt: skip
_COUNTED = {"名": "人数", "位": "人数", "摄氏度": "温度"}
_MOVING = re.compile(
    "速度|时速|相[距遇向]|行驶|航行|飞行|步行|出发|开往|全程|路程|[时钟秒分天][可以能要]*[行走跑飞骑游爬]|[行走跑飞]了"
)
_MOVES = re.compile("[行走跑飞骑游爬驶]")
_WORKING = re.compile("工程|工作|任务|单独|合[作做修打]|完成|加工|修|生产")
_REST = re.compile("剩|余下|其余|还[要需应]")
_PRICES = ("钱数", "价钱", "售价", "价格", "单价")
_BRIEF = 6  # characters in an owner that is worth putting before a frame's own name


class Names:
    """Names for the quantities of one graph."""

    def __init__(self, graph: Graph, story: Story, quantities: Quantities) -> None:
        self._graph, self._story, self._quantities = graph, story, quantities
        self._nodes = {node.id: node for node in graph.nodes}
        self._asking = [goal.span for goal in graph.goals if goal.span]
        self._moving = bool(_MOVING.search(story.text))
        self._phrases = {n.id: self._phrase(n) for n in graph.nodes if n.kind != "agent"}
        self._tell_apart()

    def of(self, term: Term) -> Name:
        """The name of a quantity and of all that equal it."""
        equals = self._quantities.equals(term)
        if label := next(filter(None, map(self._label, equals)), None):
            return label
        goals = (g for g in self._graph.goals if g.term in equals and not (g.minus or g.over))
        if asked := next(filter(None, map(self._from_question, goals)), None):
            return asked
        singles = sorted(
            (t for t in equals if not t.function), key=lambda t: t.attribute == "amount"
        )
        compound = next((equal for equal in equals if equal.function), None)
        if len(singles) > 1 and len({single.attribute for single in singles}) == 1:
            return self._shared(singles)
        world = next((single for single in singles if single.nodes == (WORLD,)), None)
        if compound is None or world:
            return self.alone(world or singles[0])
        if singles and (name := self.alone(singles[0])).subject and compound.function == "Sum":
            return name
        return self._compound(compound)

    def asked(self, goal: Goal) -> Name:
        """The name of a difference or a ratio that a question asks for: mostly its own words."""
        before, words, after = self._story.question(goal.span)
        before = (after if words == "求" else before).replace("=", "是")
        if re.search("[率比度差]$", named := before.rstrip("是为")):
            return Name(named)
        unit = goal.unit or self._quantities.unit(goal.term)
        if not goal.over and "比" not in before:
            return Name(self.measure(unit), before.rstrip("了的") or "相差")
        asking = SHARE_WORDS.get(goal.style, "几折") if goal.over else f"多少{unit}"
        return Name(before + (words if re.search("几|多少", words) else asking))

    def measure(self, unit: str) -> str:
        """What a unit measures: 钱数 (money) for 元, 页数 (pages) for 页."""
        base = unit.partition("/")[0].lstrip("万亿")
        dimension = UNITS[base].dimension if base in UNITS else "count"
        if dimension == "length" and self._moving:
            return "路程"
        counted = _COUNTED.get(base) or (f"{base}数" if len(base) == 1 else "数量")
        return _MEASURES.get(dimension, counted)

    def topic(self, node: str) -> str:
        """Which of `reasons.PRODUCTS` an event is."""
        total, amount = (self._quantities.unit(Term(a, (node,))) for a in ("total", "amount"))
        timed = self._is_time(amount)
        if self.measure(total) == "钱数":
            return "groups" if timed or amount in ("人", "名") else "price"
        if self._moving and (timed or not amount) and self.measure(total) in ("路程", "数量"):
            return "journey"
        return "work" if timed and (not total or _WORKING.search(self._story.text)) else "groups"

    def is_rest(self, node: str) -> bool:
        """Whether an event is about what is left of a whole."""
        return bool(_REST.search("".join(self._phrases.get(node, Phrase())[:2])))

    @staticmethod
    def _is_time(unit: str) -> bool:
        return unit in UNITS and UNITS[unit].dimension in PERIODS

    def _phrase(self, node: Node) -> Phrase:
        """The phrase of the clause that gives a node's rate, or else of its first clause."""
        rates = [given.span for given in node.given if given.attribute == "rate"]
        phrases = [self._parse(node, span) for span in (*rates, node.span) if span]
        if not phrases:
            return Phrase()
        phrase, first = phrases[0], phrases[-1]
        return phrase._replace(
            subject=phrase.subject or first.subject * (not phrase.thing),
            verb=phrase.verb or first.verb,
            thing=phrase.thing or first.thing,
        )

    def _parse(self, node: Node, span: Span) -> Phrase:
        left, right = self._story.place(span)
        start, end = self._story.clause(left)
        if span == node.span:
            start, end = left, min(end, right)
        own = min((p for g in node.given if (p := self._story.place(g.span)[0]) >= left), default=0)
        others = (g.span for other in self._graph.nodes if other is not node for g in other.given)
        earlier = [e for s, e in map(self._story.place, others) if start <= s and e + 1 < own < end]
        return parse(self._story.masked((max(earlier, default=start), end), self._asking))

    def _tell_apart(self) -> None:
        """Events with no subject, or with one that others share, are known by their things."""
        events = {n.id: self._phrases[n.id] for n in self._graph.nodes if n.kind == "event"}
        owners = [phrase[:2] for phrase in events.values()]
        for node, phrase in events.items():
            unclear = owners.count(phrase[:2]) > 1 or not any(phrase[:2])
            if phrase.thing and (
                unclear or re.search(f"[比是]{re.escape(phrase.thing)}", self._story.text)
            ):
                self._phrases[node] = phrase._replace(subject=phrase.thing, verb="", thing="")

    def _label(self, term: Term) -> Name | None:
        node = self._nodes[term.nodes[0]]
        names = (label.name for label in node.labels if label.attribute == term.attribute)
        if term.function or not (name := next(names, None)):
            return None
        others = (label.name for n in self._graph.nodes if n is not node for label in n.labels)
        owner = self._graph.words(node.span) if name in others else ""
        return Name(name, owner if len(owner) <= _BRIEF and owner not in name else "")

    def _from_question(self, goal: Goal) -> Name | None:
        before, words, after = self._story.question(goal.span)
        unit = self._quantities.unit(goal.term)
        if goal.span is None or re.search("各|分别", before):
            return None
        if not unit and (bare := re.fullmatch("(.*(?:数|倍|[0-9%]))[是为=]?", before or after)):
            return Name(bare[1])
        clause = self._story.clause(self._story.place(goal.span)[0])
        phrase = parse(after + "#" if words == "求" else self._story.masked(clause, [goal.span]))
        subject, verb = phrase.subject, phrase.verb.removeprefix("已")
        measure = self.measure(unit)
        measure = measure if measure in ("时间", "天数") else phrase.trait or measure
        if re.search("(?:剩下?|余下)了?$|^还有$", before):
            return Name(measure, verb="最后剩下" if len(self._lefts()) > 1 else "剩下")
        if phrase.per:
            each = Name(measure, subject + phrase.per + phrase.thing * (not verb), verb)
            return _priced(each)
        if re.search("共|总", before) and measure in (self.measure(unit), "长度"):
            plain = verb or "共" in subject
            return (
                Name(measure, subject, verb and "一共" + verb)
                if plain
                else Name("总" + measure, subject)
            )
        if goal.term.attribute == "amount" and self._is_time(unit):
            again = "还" * bool(re.search("还|再", before))
            return Name(measure, verb="相遇" if "相遇" in before + after else again + "需要")
        if measure == "路程" and subject.endswith("相距"):
            return Name("距离", subject.removesuffix("相距"))
        subject = subject or (phrase.thing and verb + phrase.thing)
        verb = verb * bool(phrase.subject or not phrase.thing)
        return Name(measure, subject, verb) if subject or verb or phrase.trait else None

    def _lefts(self) -> list[Term]:
        return [term for term in self._quantities.terms if term.function == "Left"]

    def _compound(self, term: Term) -> Name:
        parts = [self.alone(Term(term.attribute, (node,))) for node in term.nodes]
        if term.function == "Sum":
            return together(parts) if parts[1:] else parts[0]
        last = parts[-1].subject + parts[-1].verb if len(self._lefts()) > 1 else ""
        return Name(self.measure(self._quantities.unit(term)), last and last + "后", "剩下")

    def alone(self, term: Term) -> Name:
        """The name of one node's attribute, whatever else it equals."""
        node, unit = term.nodes[0], self._quantities.unit(term)
        phrase, measure = self._phrases.get(node, Phrase()), self.measure(unit)
        topic = self.topic(node) if node in self._quantities.multiplied else ""
        if changed := self._changed(term, phrase, measure):
            return changed
        if phrase.subject:
            phrase = phrase._replace(verb=re.sub("^已(?!经)", "", phrase.verb))
        if term.attribute == "rate":
            later = any(r.lhs == term and r.span and r.ref for r in self._graph.relations)
            phrase = phrase._replace(subject=phrase.subject or "现在" * later)
            return self._rate(node, phrase, measure, topic)
        if term.attribute == "amount":
            return Name(
                measure, phrase.subject, "用" if topic in ("work", "journey") else phrase.verb
            )
        if re.match("剩下|余下|其余", phrase.subject):
            return Name(measure, verb="剩下")
        if topic:
            return self._total(node, phrase, measure if unit else "", topic)
        if phrase.trait and not phrase.per:
            return Name(phrase.trait, phrase.subject, phrase.verb)
        if node == WORLD or not (phrase.subject or phrase.verb):
            return Name("总" + measure)
        if not unit and phrase.subject.endswith("数"):
            return Name(phrase.subject)
        return Name(measure, phrase.subject, phrase.verb)

    def _changed(self, term: Term, phrase: Phrase, measure: str) -> Name | None:
        """The name of a quantity before or after a rise, a cut or a discount, or of interest."""
        for relation in self._graph.relations:
            if not (relation.span and relation.ref) or term.nodes not in (
                relation.lhs.nodes,
                relation.ref.nodes,
            ):
                continue
            words, after = (
                self._story.masked(self._story.place(relation.span), ()),
                term.nodes == relation.lhs.nodes,
            )
            if "利率" in words and term.attribute != "amount":
                return Name(
                    "本金"
                    if not after
                    else "一年的利息"
                    if term.attribute == "rate" and "月利率" not in words
                    else "利息"
                )
            change = parse(words).change
            if change and "比" not in words and term in (relation.lhs, relation.ref):
                trait = phrase.trait or measure
                if trait in _PRICES or (measure == "钱数" and trait in ("原价", "现价")):
                    return Name("现价" if after else "原价")
                return Name(trait, "现在" if after else "原来")
        return None

    def _total(self, node: str, phrase: Phrase, measure: str, topic: str) -> Name:
        """The name of a rate times an amount."""
        subject, verb = phrase.subject, phrase.verb
        measure = measure or {"journey": "路程", "work": "工作量"}.get(topic, "数量")
        if node == WORLD:
            return Name("总" + measure)
        if topic == "price" and (phrase.thing or not verb):
            return Name("总价", phrase.thing or subject)
        amounts = (given for given in self._nodes[node].given if given.attribute == "amount")
        amount = next((given for given in amounts if self._is_time(given.unit)), None)
        if subject in ("", "前", "后") and amount:
            subject, verb = subject + self._story.question(amount.span)[1], verb.removeprefix("已")
        elif (
            topic == "groups"
            and phrase.thing
            and len(self._quantities.multiplied) < 3
            and not amount
        ):
            subject, verb = phrase.thing, ""
        if topic == "journey" and not _MOVES.search(verb):
            verb = "行"
        return Name(measure, subject, verb) if verb else Name("总" + measure, subject)

    def _rate(self, node: str, phrase: Phrase, measure: str, topic: str) -> Name:
        per = self._quantities.unit(Term("amount", (node,)))
        if topic == "journey" or phrase.trait in ("速度", "时速") or measure == "路程":
            return Name("速度", phrase.subject)
        if topic == "work" and not self._quantities.unit(Term("rate", (node,))):
            return Name("工作效率", phrase.subject)
        each, verb = f"每{per}" if per else phrase.per or "每份", phrase.verb.removeprefix("已")
        if topic == "price":
            thing = phrase.thing or phrase.subject * (not verb)
            return Name("单价", thing) if thing else Name("价钱", each)
        return _priced(Name(measure, phrase.subject + each, verb.removeprefix("经")))

    def _shared(self, terms: list[Term]) -> Name:
        """The name of what several events have in common."""
        node, unit = terms[0].nodes[0], self._quantities.unit(terms[0])
        measure, topic = self.measure(unit), self.topic(node)
        if terms[0].attribute == "rate":
            return self._rate(node, self._phrases[node]._replace(subject=""), measure, topic)
        if terms[0].attribute == "amount":
            return Name(measure, verb="相遇" * ("相遇" in self._story.text))
        shares = {"journey": "总路程", "work": "工作总量"}
        return Name(shares[topic] if topic in shares and not unit else "总" + measure)


def _priced(name: Name) -> Name:
    """Money for each thing, where nobody does anything with it, is that thing's price."""
    return name._replace(measure="价钱") if name.measure == "钱数" and not name.verb else name

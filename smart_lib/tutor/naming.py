"""What each quantity is called, in the problem's own words: 第一天看的页数, 剩下的长度."""

import re
from collections.abc import Sequence

from smart_lib.situation.graph import WORLD, Goal, Graph, Style, Term
from smart_lib.text.units import PERIODS, UNITS
from smart_lib.tutor.phrases import Phrase, parse, without_opening
from smart_lib.tutor.quantities import Quantities
from smart_lib.tutor.story import Story
from smart_lib.tutor.values import Name, Value

_MEASURES = {
    "length": "长度", "area": "面积", "volume": "体积", "mass": "质量", "money": "钱数",
    "time": "时间", "age": "年龄",
}  # fmt: skip
_MOVING = re.compile(
    "速度|时速|相[距遇向]|行驶|航行|飞行|步行|出发|开往|全程|路程|[时钟秒分天][可以能要]*[行走跑飞骑游爬]|[行走跑飞]了"
)
_WORKING = re.compile("工程|工作|任务|单独|合[作做修打]|完成|加工|修|生产")
_REST = re.compile("剩|余下|其余|还[要需应]")
_SHARE_WORDS: dict[Style, str] = {
    "fraction": "几分之几",
    "percent": "百分之几",
    "tenths": "几分之几",
    "number": "几倍",
}
_RESULTS = {"+": "和", "−": "差", "×": "积", "÷": "商"}
_LONGEST = 16  # characters in a name that joins others


class Names:
    """Names for the quantities of one graph."""

    def __init__(self, graph: Graph, story: Story, quantities: Quantities) -> None:
        self._graph, self._story, self._quantities = graph, story, quantities
        self._nodes = {node.id: node for node in graph.nodes}
        self._moving = bool(_MOVING.search(story.text))
        self._phrases = {n.id: self._phrase(n.id) for n in graph.nodes if n.kind != "agent"}
        self._tell_apart()

    def of(self, term: Term) -> Name:
        """The name of a quantity and of all that equal it."""
        equals = self._quantities.equals(term)
        for goal in self._graph.goals:
            if goal.term in equals and not (goal.minus or goal.over) and not self._label(goal.term):
                if name := self._from_question(goal):
                    return name
        if label := next(filter(None, map(self._label, equals)), None):
            return label
        singles = [equal for equal in equals if not equal.function]
        compound = next((equal for equal in equals if equal.function), None)
        if len(singles) > 1 and len({single.attribute for single in singles}) == 1:
            return self._shared(singles)
        world = next((single for single in singles if single.nodes == (WORLD,)), None)
        if singles and not (compound and compound.function == "Left" and not world):
            totals = (single for single in singles if single.attribute != "amount")
            return self._single(world or next(totals, singles[0]))
        assert compound is not None
        parts = [self._single(Term(compound.attribute, (node,))) for node in compound.nodes]
        if compound.function == "Sum":
            return together(parts)
        return Name(self.measure(self._quantities.unit(term)), verb="剩下")

    def asked(self, goal: Goal) -> Name:
        """The name of a difference or a ratio that a question asks for."""
        before, _ = self._question(goal)
        if goal.over:
            words = self._graph.words(goal.span)
            asking = words if re.search("几|多少", words) else _SHARE_WORDS[goal.style]
            named = re.sub("[是为=]$", "", before)
            return Name(
                named if re.search("[率比度]$", named) else before.replace("=", "是") + asking
            )
        before = re.sub("[了的]$", "", before)
        return Name(self.measure(goal.unit or self._quantities.unit(goal.term)), before or "相差")

    def share(self, part: Name, whole: Name, style: Style) -> Name:
        """The name of the share that one quantity is of another."""
        one, other = (_brief(name) for name in (part, whole))
        if one == other:
            return Name("对应的分率")
        return Name(f"{one}是{other}的{_SHARE_WORDS[style]}")

    def gap(self, larger: Name, smaller: Name) -> Name:
        """The name of a difference."""
        return Name(larger.measure.removeprefix("总"), verb="相差")

    def is_rest(self, name: Name) -> bool:
        """Whether this is what is left of a whole."""
        return bool(_REST.search(name.subject + name.verb))

    def measure(self, unit: str) -> str:
        """What a unit measures: 钱数 (money) for 元, 页数 (pages) for 页."""
        base = unit.lstrip("万亿")
        dimension = UNITS[base].dimension if base in UNITS else "count"
        if dimension == "length" and (
            self._moving or (base == "千米" and "修" not in self._story.text)
        ):
            return "路程"
        if base in ("名", "位"):
            return "人数"
        return _MEASURES.get(dimension) or (f"{base}数" if len(base) == 1 else "数量")

    def topic(self, node: str) -> str:
        """Which of `reasons.PRODUCTS` an event is."""
        total, amount = (self._quantities.unit(Term(a, (node,))) for a in ("total", "amount"))
        timed = amount in UNITS and UNITS[amount].dimension in PERIODS
        if self.measure(total) == "钱数":
            return "groups" if timed or amount in ("人", "名") else "price"
        if self._moving and (timed or not amount) and self.measure(total) in ("路程", "数量"):
            return "journey"
        return "work" if timed and (not total or _WORKING.search(self._story.text)) else "groups"

    def _label(self, term: Term) -> Name | None:
        node = self._nodes[term.nodes[0]]
        names = (label.name for label in node.labels if label.attribute == term.attribute)
        if term.function or not (name := next(names, None)):
            return None
        others = (label.name for n in self._graph.nodes if n is not node for label in n.labels)
        owner = self._graph.words(node.span) if name in others else ""
        return Name(name, owner if len(owner) <= 6 and owner not in name else "")

    def _question(self, goal: Goal) -> tuple[str, str]:
        """The words of the question before and after the word that asks."""
        if goal.span is None:
            return "", ""
        place = self._story.place(goal.span)
        start, end = self._story.clause(place)
        before, after = self._story.text[start : place[0]], self._story.text[place[1] : end]
        return (
            (after, "")
            if self._graph.words(goal.span) == "求"
            else (without_opening(before), after)
        )

    def _from_question(self, goal: Goal) -> Name | None:
        before, after = self._question(goal)
        if "各" in before or "分别" in before or goal.span is None:
            return None
        place = self._story.place(goal.span)
        start, end = self._story.clause(place)
        masked = self._story.masked(start, place[0]) + "#" + self._story.masked(place[1], end)
        phrase = parse(before + "#" if self._graph.words(goal.span) == "求" else masked)
        measure = phrase.trait or self.measure(self._quantities.unit(goal.term))
        if re.search("(?:剩下?|余下)了?$", before):
            return Name(measure, verb="剩下")
        if re.search("共|总", before) and not phrase.trait and not phrase.per:
            if phrase.verb:
                return Name(measure, phrase.subject, "一共" + phrase.verb)
            return Name("总" + measure, phrase.subject or phrase.thing)
        if phrase.per:
            return Name(
                measure, phrase.subject + phrase.per + phrase.thing * (not phrase.verb), phrase.verb
            )
        if goal.term.attribute == "amount" and measure in ("时间", "天数", "月数", "年数", "周数"):
            return Name(measure, verb="相遇" if "相遇" in before + after else "需要")
        if not (phrase.subject or phrase.verb or phrase.thing or phrase.trait):
            return None
        return Name(measure, phrase.subject or phrase.thing * (not phrase.verb), phrase.verb)

    def _phrase(self, node_id: str) -> Phrase:
        node = self._nodes[node_id]
        if node.span is None:
            return Phrase()
        start, end = self._story.place(node.span)
        end = min(end, self._story.clause((start, start + 1))[1])
        own = [self._story.place(given.span)[0] for given in node.given]
        others = [
            self._story.place(g.span) for n in self._graph.nodes if n is not node for g in n.given
        ]
        if own and (earlier := [e for s, e in others if start <= s and e < min(own) - 1 < end]):
            start = max(earlier)
        return parse(self._story.masked(start, end))

    def _tell_apart(self) -> None:
        """Events that would share a name take their things, or their agents, into it."""
        events = [node for node in self._graph.nodes if node.kind == "event"]
        for node in events:
            phrase = self._phrases[node.id]
            if not (phrase.subject or phrase.verb):
                self._phrases[node.id] = phrase._replace(subject=phrase.thing, thing="")
        owners = [self._phrases[node.id][:2] for node in events]
        for node, owner in zip(events, owners, strict=True):
            phrase = self._phrases[node.id]
            if owners.count(owner) > 1 and phrase.thing:
                self._phrases[node.id] = phrase._replace(subject=phrase.thing, verb="", thing="")

    def _single(self, term: Term) -> Name:
        node, unit = term.nodes[0], self._quantities.unit(term)
        phrase, measure = self._phrases.get(node, Phrase()), self.measure(unit)
        topic = self.topic(node) if node in self._quantities.multiplied else ""
        subject, verb = phrase.subject, phrase.verb
        if term.attribute == "rate":
            return self._rate(node, phrase, measure, topic)
        if term.attribute == "amount":
            return Name(measure, subject, verb if topic != "work" else "用")
        if not unit and topic:
            measure = {"journey": "路程", "work": "工作量"}.get(topic, measure)
        if re.match("剩下|余下|其余", subject):
            return Name(measure, verb="剩下")
        if phrase.trait and not phrase.per and not topic:
            return Name(phrase.trait, subject, verb)
        if node == WORLD or not (subject or verb):
            return Name("总" + measure, subject if len(subject) <= 4 and not verb else "")
        if topic == "price":
            return (
                Name("总价", phrase.thing or subject)
                if phrase.thing or not verb
                else Name(measure, subject, verb)
            )
        return Name(measure, subject, verb) if verb or not topic else Name("总" + measure, subject)

    def _rate(self, node: str, phrase: Phrase, measure: str, topic: str) -> Name:
        per = self._quantities.unit(Term("amount", (node,)))
        if topic == "journey" or phrase.trait in ("速度", "时速"):
            return Name("速度", phrase.subject)
        if topic == "work" and not self._quantities.unit(Term("rate", (node,))):
            return Name("工作效率", phrase.subject)
        each = f"每{per}" if per else phrase.per or "每份"
        if topic == "price":
            thing = phrase.thing or phrase.subject * (not phrase.verb)
            return Name("单价", thing) if thing else Name("价钱", each)
        return Name(measure, phrase.subject + each, phrase.verb)

    def _shared(self, terms: list[Term]) -> Name:
        """The name of what several events have in common."""
        names = [self._single(term) for term in terms]
        measure = names[0].measure
        if terms[0].attribute == "total":
            return Name("工作总量" if measure == "工作量" else "总" + measure.removeprefix("总"))
        if terms[0].attribute == "amount":
            return Name(measure, verb="相遇" if "相遇" in self._story.text else "")
        node = terms[0].nodes[0]
        phrase = self._phrases[node]._replace(subject="")
        return self._rate(
            node, phrase, self.measure(self._quantities.unit(terms[0])), self.topic(node)
        )


def _brief(name: Name) -> str:
    """A name without its measure, where the rest can stand alone: 第一天看的."""
    if name.verb:
        return f"{name.subject}{name.verb}的"
    return name.subject or name.measure


def together(names: Sequence[Name]) -> Name:
    """The name of a sum.

    >>> print(together([Name("页数", "第一天", "看"), Name("页数", "第二天", "看")]))
    第一天和第二天一共看的页数
    """
    measure = names[0].measure.removeprefix("总")
    if measure in ("速度", "工作效率", "单价"):
        return Name(f"{measure}和")
    measure = "钱数" if measure == "价" else measure
    subjects = [name.subject for name in names]
    verbs = {name.verb.removeprefix("已经").removeprefix("已") for name in names} - {""}
    joined = "、".join(subjects[:-1]) + "和" + subjects[-1]
    if not all(subjects) or len(set(subjects)) < len(subjects) or len(joined) > _LONGEST:
        joined = ""
    if len(verbs) == 1:
        return Name(measure, joined, "一共" + verbs.pop())
    return Name("总" + measure, joined or f"这{'两三四五六七八九几'[min(len(names) - 2, 8)]}部分")


def described(operator: str, *operands: Value) -> Name:
    """A name for a step that the story has no word for: 长与宽的和 (length plus width)."""
    names = [str(operand.name) for operand in operands]
    measures = {operand.name.measure for operand in operands}
    if operator == "−" and len(measures) == 1 and operands[0].name.subject:
        measure = measures.pop()
        return (
            Name(f"{measure}差")
            if measure in ("速度", "工作效率", "单价")
            else Name(measure, verb="相差")
        )
    if operator == "×" and len(names) == 2 and names[0] == names[1]:
        return Name(f"{names[0]}的平方")
    if operator in "×÷" and len(names) == 2 and names[1].isdigit():
        return Name(
            f"{names[0]}的"
            + (
                f"{names[1]}倍"
                if operator == "×"
                else "一半"
                if names[1] == "2"
                else f"1/{names[1]}"
            )
        )
    return Name(f"{'、'.join(names[:-1])}与{names[-1]}的{_RESULTS.get(operator, '结果')}")

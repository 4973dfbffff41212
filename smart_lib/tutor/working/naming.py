"""What each quantity is called, in the problem's own words: 第一天看的页数, 剩下的长度."""

import re

from smart_lib.situation.graph import WORLD, Goal, Graph, Relation, Term, spell
from smart_lib.tutor.story import Story, unbracketed
from smart_lib.tutor.values import Name
from smart_lib.tutor.working.joining import together
from smart_lib.tutor.working.owners import phrases_of
from smart_lib.tutor.working.phrases import Phrase, base_of, is_discount, parse
from smart_lib.tutor.working.quantities import Quantities
from smart_lib.tutor.working.sentences import heading
from smart_lib.tutor.working.topics import each_of, is_time, measure_of, topic_of

_MOVES = re.compile("[行走跑飞骑游爬驶]")
_REST = re.compile("剩|余下|其余|还[要需应]")
_TAKES_TIME = ("用", "需要", "经过", "花")  # in 用了3小时 (took 3 hours), the verb is the time's
_SO_MANY_GIVE = re.compile("(?:如果|那么)?用?#(?:这样的|同样的)?([^#共]+?)了?#([^#(]*)")
_CLAUSE = 10  # characters in a clause that can be quoted in a name: 下去18人后 (after 18 get off)
_BRIEF = 6  # characters in an owner that is worth putting before a frame's own name


def is_gain_or_loss(relation: Relation, words: str) -> bool:
    """Whether a relation tells of something that came or went, and compares nothing."""
    plain = relation.offset and relation.factor == 1 and not relation.base
    return bool(plain and words and not re.search("[比多少超]", words))


class Names:
    """Names for the quantities of one graph."""

    def __init__(self, graph: Graph, story: Story, quantities: Quantities) -> None:
        self._graph, self._story, self._quantities = graph, story, quantities
        self._nodes = {node.id: node for node in graph.nodes}
        self._lefts = sum(term.function == "Left" for term in quantities.terms)
        self.phrases = phrases_of(graph, story)

    def of(self, term: Term) -> Name:
        """The name of a quantity and of all that equal it."""
        equals = self._quantities.equals(term)
        label = next(filter(None, map(self._label, equals)), None)
        goals = (g for g in self._graph.goals if g.term in equals and not (g.minus or g.over))
        name, goal = label or self._unlabelled(equals), next(goals, None)
        if goal is None or (label and label.measure in "".join(self._story.question(goal.span))):
            return name
        asked = self.asked(goal, name)
        return label._replace(asking=asked.heading) if label else asked

    def asked(self, goal: Goal, otherwise: Name) -> Name:
        """The name that its question gives to an answer, unless it asks for several at once."""
        if [other.span for other in self._graph.goals].count(goal.span) > 1:
            return otherwise
        return heading(self._story, goal, goal.unit or self._quantities.unit(goal.term), otherwise)

    def measure(self, unit: str) -> str:
        """What a unit measures in this story."""
        return measure_of(unit, self._story.text)

    def topic(self, node: str) -> str:
        """Which of `reasons.PRODUCTS` an event is."""
        rate, amount, total = (
            self._quantities.unit(Term(name, (node,))) for name in ("rate", "amount", "total")
        )
        return topic_of(total or rate, amount, self._story.text)

    def is_rest(self, node: str) -> bool:
        """Whether an event is about what is left of a whole."""
        return bool(_REST.search("".join(self.phrases[node][:2])))

    def alone(self, term: Term) -> Name:
        """The name of one node's attribute, whatever else it equals."""
        node, unit = term.nodes[0], self._quantities.unit(term)
        phrase, measure = self.phrases[node], self.measure(unit)
        if changed := self._changed(term, phrase.trait or measure):
            return changed
        if term.attribute == "amount":
            lefts = (t for t in self._quantities.terms if t.function == "Left")
            if is_time(unit) and any((t.attribute, t.nodes[0]) == ("amount", node) for t in lefts):
                return Name(measure, verb="一共需要")
            return Name(measure, phrase.subject, "用" * is_time(unit))
        if re.match("剩下|余下|其余", phrase.subject) and term.attribute == "total":
            return Name(measure, verb="剩下")
        if phrase.verb in _TAKES_TIME and not phrase.per and self._timed(node):
            phrase = phrase._replace(verb="")
        if term.attribute == "rate":
            return self._rate(node, phrase)
        if node in self._quantities.multiplied:
            return self._total(node, phrase)
        if phrase.trait and not (phrase.per or (is_time(unit) and phrase.trait == "全程")):
            whole = node == WORLD and phrase.trait.startswith("全")
            return Name(phrase.trait) if whole else Name(phrase.trait, phrase.subject, phrase.verb)
        if node == WORLD or not (phrase.subject or phrase.verb):
            return self._as_share(term, measure) or Name("总" + measure)
        if not unit and phrase.subject.endswith("数"):
            return Name(phrase.subject)
        if measure == "路程" and phrase.verb.endswith("出发"):
            return Name(measure, phrase.subject, "已行")
        if measure == "钱数" and not phrase.verb and re.search("贵|便宜", self._story.text):
            measure = "价钱"
        return Name(measure, phrase.subject, phrase.verb)

    def _as_share(self, term: Term, measure: str) -> Name | None:
        """A part that the story has no word for is called what it is: 总路程的1/2."""
        for r in self._graph.relations:
            if r.lhs == term and r.ref and 0 < r.factor < 1 and not (r.base or r.offset):
                whole = base_of(self._story.masked_words(r.span)) or "总" + measure
                return Name(
                    f"{whole}的{spell(r.factor, 'percent' if r.style == 'percent' else 'fraction')}"
                )
        return None

    def _is_still_to_go(self, node: str) -> bool:
        """Whether the question is about this event alone, and asks how much more it takes."""
        goal = self._graph.goal
        asked = self._story.question(goal.span)[0]
        return goal.term == Term("amount", (node,)) and bool(re.search("还[要需]|再", asked))

    def _timed(self, node: str) -> bool:
        return is_time(self._quantities.unit(Term("amount", (node,))))

    def _label(self, term: Term) -> Name | None:
        node = self._nodes[term.nodes[0]]
        names = (label.name for label in node.labels if label.attribute == term.attribute)
        if term.function or not (name := next(names, None)):
            return None
        others = (label.name for n in self._graph.nodes if n is not node for label in n.labels)
        owner = self._graph.words(node.span) if name in others else ""
        return Name(unbracketed(name), owner if len(owner) <= _BRIEF and owner not in name else "")

    def _unlabelled(self, equals: list[Term]) -> Name:
        """Of several terms for one quantity, the one whose name says most."""
        singles = [term for term in equals if not term.function]
        singles.sort(key=lambda term: (term.nodes != (WORLD,), term.attribute == "amount"))
        compound = next((term for term in equals if term.function), None)
        if len(singles) > 1 and len({single.attribute for single in singles}) == 1:
            return self._shared(singles[0])
        if compound is None:
            return self.alone(singles[0])
        if singles and compound.attribute == "total":
            name = self.alone(singles[0])
            if singles[0].nodes == (WORLD,) or (name.subject and compound.function == "Sum"):
                return name
        return self._compound(compound)

    def _compound(self, term: Term) -> Name:
        parts = [self.alone(Term(term.attribute, (node,))) for node in term.nodes]
        if term.function == "Sum" and is_time(self._quantities.unit(term)):
            return Name("总" + parts[0].measure.removeprefix("总"))
        if term.function == "Sum":
            return together(parts) if parts[1:] else parts[0]
        if term.attribute == "rate":
            return Name(f"{parts[0].measure}之差")
        last = parts[-1].subject + parts[-1].verb if self._lefts > 1 and parts[-1].verb else ""
        return Name(self.measure(self._quantities.unit(term)), last and last + "后", "剩下")

    def _shared(self, term: Term) -> Name:
        """The name of what several events have in common."""
        node, unit = term.nodes[0], self._quantities.unit(term)
        if term.attribute == "rate":
            rates = {
                self._quantities.standing_for(t)
                for t in self._quantities.terms
                if t.attribute == "rate"
            }
            phrase = self.phrases[node]
            return self._rate(node, phrase if len(rates) > 1 else phrase._replace(subject=""))
        if term.attribute == "amount":
            return Name(self.measure(unit), verb="相遇" * ("相遇" in self._story.text))
        whole = "追及的路程" if "追" in self._story.text else "全程"
        wholes = {"journey": whole} | ({} if unit else {"work": "工作总量"})
        return Name(wholes.get(self.topic(node), "总" + self.measure(unit)))

    def _changed(self, term: Term, trait: str) -> Name | None:
        """The name of a quantity before or after a rise, a cut or a discount, or of interest."""
        for relation in self._graph.relations:
            if not relation.ref or term.nodes not in (relation.lhs.nodes, relation.ref.nodes):
                continue
            words, after = self._story.masked_words(relation.span), term.nodes == relation.lhs.nodes
            if re.search("(?<![盈毛])利率", words) and term.attribute != "amount":
                period = "一个月的" if "月利率" in words else "一年的"
                return Name(period * (term.attribute == "rate") + "利息" if after else "本金")
            if "利息税" in words and after and relation.base:
                return Name("税后利息")
            profit = re.search("赚|获利|利润|盈利", words) and is_gain_or_loss(relation, words)
            if profit and term in (relation.lhs, relation.ref):
                several = term.attribute == "total" and term.nodes[0] in self._quantities.multiplied
                return Name("总" * several + ("售价" if after else "进价"))
            changes = is_discount(self._graph.words(relation.span)) or parse(words).change
            priced = re.search("价|钱数", trait)
            if term in (relation.lhs, relation.ref) or (priced and term.attribute == "rate"):
                if priced and (
                    re.search("[比到]原[来价]", words) or (changes and "比" not in words)
                ):
                    return Name(self._price(term, after))
                if changes and "比" not in words:
                    times = ("计划", "实际") if "计划" in self._story.text else ("原来", "现在")
                    return Name(trait, times[after])
            if term == relation.lhs and is_gain_or_loss(relation, words):
                per = self._quantities.unit(Term("amount", term.nodes)) or "份"
                if term.attribute == "rate":
                    return Name(trait, f"现在每{per}")
                clause = self._story.text[slice(*self._story.clause(self._place(relation)))]
                return Name(trait, unbracketed(clause) + "后" if len(clause) <= _CLAUSE else "这时")
        return None

    def _place(self, relation: Relation) -> int:
        return self._story.place(relation.span or (0, 0))[0]

    def _price(self, term: Term, after: bool) -> str:
        """Of two changes in a row, the price between them is neither the old nor the new."""
        changes = (r for r in self._graph.relations if not self._quantities.equates(r))
        scalings = [(r.lhs.nodes, r.ref.nodes) for r in changes if r.ref]
        between = all(any(pair[side] == term.nodes for pair in scalings) for side in (0, 1))
        return "第一次调价后的价格" if between else "现价" if after else "原价"

    def _total(self, node: str, phrase: Phrase) -> Name:
        """The name of a rate times an amount: by whose it is, or else by that amount."""
        topic, unit = self.topic(node), self._quantities.unit(Term("total", (node,)))
        measure = "工作量" if topic == "work" and not unit else self.measure(unit)
        subject, verb = phrase.subject, phrase.verb
        if node == WORLD:
            return Name("总" + measure)
        if topic == "price":
            subject, verb = phrase.thing or subject * (not verb), ""
            if subject:
                return Name("总价", subject)
        if topic == "journey" and not _MOVES.search(verb):
            verb = "行"
        rates = self._quantities.equals(Term("rate", (node,)))
        if topic in ("journey", "work") and any(rate.function == "Sum" for rate in rates):
            return Name(measure, verb="共同行驶" if topic == "journey" else "合作完成")
        amounts = (g.span for g in self._nodes[node].given if g.attribute == "amount" and g.unit)
        count = unbracketed(self._story.question(next(amounts, None))[1])
        count, timed = count * (":" not in count), self._timed(node)
        if count and not timed and phrase.thing and count + phrase.thing in self._story.text:
            makes = verb in ("产", "吃", "收", "装", "运", "生产") and phrase.per
            return Name(
                measure if makes else "总" + measure, count + phrase.thing, verb * bool(makes)
            )
        if verb == "剩下" or (topic == "journey" and self._is_still_to_go(node)):
            return Name(measure, verb="剩下")
        ordinal = subject.endswith(("前", "后")) and subject + count in self._story.text
        if count and (ordinal or subject in ("", "前", "后", phrase.thing * timed)):
            ordinal = ordinal or subject in ("前", "后")
            subject = subject * ordinal + count * (ordinal or count[-1] != "个")
            verb = re.sub("^已经?|^还[要需应]*", "", verb) * timed
        return Name(measure, subject, verb) if verb else Name("总" + measure, subject)

    def _for_each(self, node: str, each: str) -> str:
        """A clause asked of one: 9箱能装45个 (9 boxes hold 45) gives 每箱能装多少个."""
        for rate in self._quantities.equals(Term("rate", (node,))):
            event, unit = self._nodes[rate.nodes[0]], self._quantities.unit(rate)
            places = {given.attribute: self._story.place(given.span) for given in event.given}
            amount, total = places.get("amount"), places.get("total")
            if rate.function or not (unit and amount):
                continue
            follows = (
                total >= amount if total else self._graph.goal.term == Term("total", rate.nodes)
            )
            clause = self._story.masked(self._story.clause(amount[0]))
            if follows and (found := _SO_MANY_GIVE.fullmatch(clause)):
                return f"{each}{found[1]}多少{unit}{found[2]}"
        return ""

    def _rate(self, node: str, phrase: Phrase) -> Name:
        topic, unit = self.topic(node), self._quantities.unit(Term("rate", (node,)))
        per, subject = self._quantities.unit(Term("amount", (node,))), phrase.subject
        each = each_of(per) if per else phrase.per or "每份"
        if topic == "journey" or phrase.trait in ("速度", "时速"):
            changed = any(
                r.lhs == Term("rate", (node,)) and r.ref and r.offset for r in self._graph.relations
            )
            return Name("速度", subject or "现在" * (changed and "如果" in self._story.text))
        if topic == "work" and not unit:
            return Name("工作效率", subject)
        if topic == "price":
            thing = phrase.thing or subject * (not phrase.verb)
            if "收入" in (phrase.verb, phrase.trait):
                return Name("收入", each + phrase.thing)
            return Name("单价", thing) if thing else Name("价钱", each)
        bare = not phrase.verb or per == "个"  # 每个 (each) needs its noun
        follows = phrase.thing and bare and per + phrase.thing in self._story.text
        if subject == phrase.thing and (follows or not is_time(per)):
            subject, follows = "", True
        owner = subject + each + phrase.thing * bool(follows)  # 每小时抽水, 每本照片
        verb, measure = re.sub("^已经?", "", phrase.verb), self.measure(unit)
        if not verb and (asking := self._for_each(node, each)):
            return Name(measure, owner, asking=asking)
        if (
            not verb and owner == each and measure == self.measure(per)
        ):  # a kilogram has no other mass
            verb = "对应"
        elif not verb and topic == "work" and not follows:
            verb = "完成"
        return Name(measure, owner, verb)

"""Hand-built graphs for the tutor's tests, so that they test no parser."""

from fractions import Fraction

from smart_lib.situation.graph import Given, Goal, Graph, Node, Relation, Term


def term(words):
    """`e1.total`, a sum `e1+e2.total`, or what is left: `w-e1.total`."""
    nodes, attribute = words.split(".")
    function = "Sum" if "+" in nodes else "Left" if "-" in nodes else None
    return Term(attribute, tuple(nodes.replace("-", "+").split("+")), function)


class Builder:
    """Builds a graph whose spans are found from their words."""

    def __init__(self, text):
        self.text, self.nodes, self.relations = text, {"w": Node("w", "world", None, None)}, []

    def span(self, words):
        return words and (self.text.index(words), self.text.index(words) + len(words))

    def node(self, name, words=None, **given):
        """Each attribute is (words, value, unit)."""
        facts = tuple(Given(a, Fraction(v), u, self.span(w)) for a, (w, v, u) in given.items())
        kind, parent = ("world", None) if name == "w" else ("event", "w")
        self.nodes[name] = Node(name, kind, self.span(words), parent, facts)
        return self

    def relate(self, lhs, ref=None, factor=1, offset=0, base=None, words=None, style="number"):
        terms = (
            term(lhs),
            ref and term(ref),
            Fraction(factor),
            Fraction(offset),
            base and term(base),
        )
        self.relations.append(Relation(*terms, span=self.span(words), style=style))
        return self

    def goal(self, asked, words, unit="", minus=None, over=None, **more):
        terms = term(asked), minus and term(minus), over and term(over)
        return Goal(*terms, unit, self.span(words), **more)

    def ask(self, *asked, **more):
        goal = self.goal(*asked, **more)
        return Graph(self.text, tuple(self.nodes.values()), tuple(self.relations), goal)


WIRE = (
    Builder("一卷电线长180米，已经用去60米，剩下的平均剪成4段，每段长多少米？")
    .node("w", "一卷电线长180米", total=("180米", 180, "米"))
    .node("e1", "已经用去60米", total=("60米", 60, "米"))
    .node("e2", "剩下的平均剪成4段", amount=("4段", 4, "段"))
    .relate("w.total", "e1+e2.total")
    .ask("e2.rate", "多少米", "米")
)
MONEY = (
    Builder("小明有120元，比小红少20%，小红有多少元？")
    .node("e1", "小明有120元", total=("120元", 120, "元"))
    .node("e2", "小红")
    .relate("e1.total", "e2.total", "-1/5", base="e2.total", words="比小红少20%", style="percent")
    .ask("e2.total", "多少元", "元")
)
POLE = (
    Builder("一根竹竿长3米，截去80厘米，还剩多少厘米？")
    .node("w", "一根竹竿长3米", total=("3米", 300, "厘米"))
    .node("e1", "截去80厘米", total=("80厘米", 80, "厘米"))
    .ask("w-e1.total", "多少厘米", "厘米")
)
BOATS = (
    Builder("有26人过河，每条船最多坐6人，至少要几条船？")
    .node("e1", "有26人过河", total=("26人", 26, "人"), rate=("坐6人", 6, "人/条"))
    .ask("e1.amount", "几条", "条", rounding="up")
)
MEETING = (
    Builder("两地相距360千米，甲车每小时行50千米，乙车每小时行40千米，同时相对开出，几小时后相遇？")
    .node("w", "两地相距360千米", total=("360千米", 360, "千米"))
    .node("e1", "甲车每小时行50千米", rate=("50千米", 50, "千米/小时"))
    .node("e2", "乙车每小时行40千米", rate=("40千米", 40, "千米/小时"))
    .relate("e1.amount", "e2.amount")
    .relate("w.total", "e1+e2.total")
    .ask("e1.amount", "几小时", "小时")
)
BOOK = (
    Builder("一本书有150页，小华看了全书的2/5，还剩多少页？")
    .node("w", "一本书有150页", total=("150页", 150, "页"))
    .node("e1", "小华看了全书的2/5")
    .relate("e1.total", "w.total", "2/5", words="小华看了全书的2/5", style="fraction")
    .ask("w-e1.total", "多少页", "页")
)
CUT = (
    Builder("一件上衣原价80元，现价60元，现价比原价降低了百分之几？")
    .node("e1", "一件上衣原价80元", total=("80元", 80, "元"))
    .node("e2", "现价60元", total=("60元", 60, "元"))
    .ask("e1.total", "百分之几", minus="e2.total", over="e1.total", style="percent")
)
RIBBON = (
    Builder("一根彩带长10米，平均分成3段，每段长多少米？")
    .node("e1", "一根彩带长10米", total=("10米", 10, "米"), amount=("3段", 3, "段"))
    .ask("e1.rate", "多少米", "米")
)
JOB = (
    Builder("一项工程，甲单独做6天完成，乙单独做3天完成，两人合作几天完成？")
    .node("e1", "甲单独做6天完成", amount=("6天", 6, "天"))
    .node("e2", "乙单独做3天完成", amount=("3天", 3, "天"))
    .node("e3", "两人合作几天完成")
    .relate("e1.total", "e2.total")
    .relate("e3.total", "e1.total")
    .relate("e3.rate", "e1+e2.rate")
    .ask("e3.amount", "几天", "天")
)
ORCHARD = (
    Builder("桃树和梨树共120棵，梨树是桃树的3倍，桃树有多少棵？")
    .node("w", "桃树和梨树共120棵", total=("120棵", 120, "棵"))
    .node("e1", "桃树")
    .node("e2", "梨树")
    .relate("e2.total", "e1.total", 3, words="梨树是桃树的3倍")
    .relate("w.total", "e1+e2.total")
    .ask("e1.total", "多少棵", "棵")
)
CAGE = (
    Builder("买本子10本共用44元，大本每本5元，小本每本3元，大本买了几本？")
    .node("w", "买本子10本共用44元", amount=("10本", 10, "本"), total=("44元", 44, "元"))
    .node("e1", "大本每本5元", rate=("5元", 5, "元/本"))
    .node("e2", "小本每本3元", rate=("3元", 3, "元/本"))
    .relate("w.amount", "e1+e2.amount")
    .relate("w.total", "e1+e2.total")
    .ask("e1.amount", "几本", "本")
)
ROAD = (
    Builder("一条路原计划20天修完，实际每天多修10米，15天就修完了，原计划每天修多少米？")
    .node("e1", "一条路原计划20天修完", amount=("20天", 20, "天"))
    .node("e2", "实际每天多修10米", amount=("15天", 15, "天"))
    .relate("e2.rate", "e1.rate", offset=10, words="实际每天多修10米")
    .relate("e1.total", "e2.total")
    .ask("e1.rate", "多少米", "米")
)

# %% [markdown]
# # The grammar and its predicates
#
# ```{admonition} The paper's claim
# One attributed grammar describes the situation of an algebra story problem: a world, agents and
# events, with attributes that four predicates relate (Tables S1 to S3 of the supplement).
# ```
#
# Three kinds of node, one law and four predicates are enough to write down both of the
# supplement's worked examples, and solving them gives its answers. We build those graphs here with
# no parser, to see what the grammar can say before asking how a graph is found.

# %% tags=["parameters"]
second_day_pages = 24  # as in Table S2; change it, and the book's length follows

# %%
from dataclasses import replace
from fractions import Fraction

from smart_lib import Result
from smart_lib.book import page
from smart_lib.book.diagrams import Box
from smart_lib.parsing import common_sense
from smart_lib.situation.equations import NoSolution
from smart_lib.situation.graph import Given, Goal, Graph, Node, Relation, Term, spell
from smart_lib.situation.solving import solve_graph

page.diagram(
    (
        Box("World", "The whole: a route, a book, a budget", "data"),
        Box("Agents", "Who acts: a car, a reader, a shopper", "data"),
        (
            Box("Event", "total = rate × amount", "data"),
            Box("Event", "total = rate × amount", "data"),
        ),
    ),
    caption="The shape of every graph. Relations then tie the attributes of its nodes together.",
)

# %% [markdown]
# ## Nodes and attributes
#
# The grammar has five rules. They allow any number of agents, each with any number of events.
#
# ```text
# S      → World
# World  → Agents
# Agents → Agents Agent | Agent
# Agent  → Events
# Events → Events Event | Event
# ```
#
# It is *attributed*: each node carries a rate, an amount and a total. One law,
# total = rate × amount, then covers stories that look quite unlike.
#
# | Story | Rate | Amount | Total |
# |---|---|---|---|
# | A journey | km an hour | hours | km |
# | A purchase | yuan a box | boxes | yuan |
# | A job | pages a day | days | pages |

# %% [markdown]
# ## Four predicates
#
# A relation compares two *terms*. A term is one node's attribute, a `Sum` of that attribute over
# several nodes, or what is `Left` of the world after some events.

# %% tags=["hide-input"]
a, b = Term("total", ("e1",)), Term("total", ("e2",))
predicates = [
    (Relation(a, b), "A = B", "一样多 as many as"),
    (Relation(a, b, offset=Fraction(5)), "A = B + 5", "比…多5 five more than"),
    (Relation(a, b, offset=Fraction(-5)), "A = B − 5", "比…少5 five fewer than"),
    (Relation(a, b, factor=Fraction(3)), "A = B × 3", "是…的3倍 three times"),
]
page.table(
    ({"Predicate": p, "Means": means, "Typical words": words} for p, means, words in predicates),
    caption="The supplement's Table S1. A is the total of event e1, and B that of e2.",
)

# %% [markdown]
# ## Ming's book
#
# This is the example of the supplement's Table S2.

# %%
page.say(f"""> Ming (小明) reads a story book (故事书). On the first day he reads a sixth of it, and
on the second {second_day_pages} pages. On the third he reads 150% of what he read on the first two
together. A quarter of the book is then left. How many pages has it?""")

# %% tags=["hide-input"]
first, second, third, rest = (
    "第一天看了全书的(1/6)",
    f"第二天看了{second_day_pages}页",
    "第三天看的页数是前两天看的总页数的150%",
    "这时还剩全书的(1/4)没有看",
)
story = f"小明看一本故事书，{first}，{second}，{third}，{rest}，这本书有多少页？"


def span(words, text=story):
    return text.index(words), text.index(words) + len(words)


# %% [markdown]
# There is one agent with three events. Only one number is an attribute. The other three are the
# *n* of a predicate, and a number is never both. Each part of a graph keeps its *span*, the
# characters that it came from.

# %%
pages = Given("total", Fraction(second_day_pages), "页", span(f"{second_day_pages}页"))
nodes = (
    Node("w", "world", span("故事书"), parent=None),
    Node("a1", "agent", span("小明"), parent="w"),
    Node("e1", "event", span(first), parent="a1"),
    Node("e2", "event", span(second), parent="a1", given=(pages,)),
    Node("e3", "event", span(third), parent="a1"),
)

# %%
whole, day_1, day_3 = (Term("total", (node,)) for node in ("w", "e1", "e3"))
two_days = Term("total", ("e1", "e2"), "Sum")
unread = Term("total", ("w", "e1", "e2", "e3"), "Left")
relations = (
    Relation(day_1, whole, factor=Fraction(1, 6), span=span(first)),
    Relation(day_3, two_days, factor=Fraction(3, 2), span=span(third)),
    Relation(unread, whole, factor=Fraction(1, 4), span=span(rest)),
)
print(*relations, sep="\n")

# %% [markdown]
# Those are the three predicates of Table S2, which writes `Quantity` for our `Total`. With a goal
# the graph is whole, and can be solved.

# %%
book = Graph(story, nodes, relations, Goal(whole, unit="页", span=span("多少页")))
print(solve_graph(book).answer)


# %% tags=["hide-input"]
def solved(graph):
    found = solve_graph(graph)
    shown = {"display": spell(found.answer), "unit": graph.goal.unit, "steps": found.steps}
    return Result(graph.text, "no parser", "solved", answer=found.answer, graph=graph, **shown)


page.drawing(solved(book), caption="Ming's book as a parse graph. 页 means pages.")

# %%
page.say(f"""The book has {spell(solved(book).answer)} pages. No one relation gives that. Its
length is on both sides of the last equation, so the three must be solved together.""")

# %% [markdown]
# ## One equation for each relation
#
# The supplement's second example is the car of [the first chapter](01_first_problem.ipynb): 217 km
# (千米) in 3.5 hours (小时), then 4.5 hours more at the same speed. Its events have amounts and
# rates as well as totals.

# %% tags=["hide-input"]
drive = (
    "一辆汽车从A城开往B城，上午3.5小时行了217千米，照这样的速度，"
    "再行4.5小时就到达B城．A、B两城相距多少千米？"
)


def given(attribute, number, unit):
    return Given(attribute, Fraction(number), unit, span(number + unit, drive))


morning = given("amount", "3.5", "小时"), given("total", "217", "千米")
nodes = (
    Node("w", "world", span("从A城开往B城", drive), None),
    Node("a1", "agent", span("汽车", drive), "w"),
    Node("e1", "event", span("上午3.5小时行了217千米", drive), "a1", morning),
    Node("e2", "event", span("再行4.5小时", drive), "a1", (given("amount", "4.5", "小时"),)),
)

# %% tags=["hide-input"]
relations = (
    Relation(Term("rate", ("e1",)), Term("rate", ("e2",)), span=span("照这样的速度", drive)),
    Relation(whole, Term("total", ("e1", "e2"), "Sum"), span=span("到达B城", drive)),
)
car = Graph(drive, nodes, relations, Goal(whole, unit="千米", span=span("多少千米", drive)))
page.drawing(solved(car), caption="The car's journey, with both of its relations tied to words.")

# %% [markdown]
# Table S3 lists what the Seq2Seq model should make of each relation in the two stories. It reads
# the relation's words, with the graph's nodes and attributes, and writes one equation. Here are
# the supplement's equations beside those of our graphs.

# %% tags=["hide-input"]
table_s3 = [
    (book, "a sixth on the first day", "x1 = x × (1/6)"),
    (book, "150% of the first two days", "x3 = (x1 + 24) × 150%"),
    (book, "a quarter is left", "x − (x1 + 24 + x3) = x × (1/4)"),
    (car, "at this speed", "y1 = y2"),
    (car, "reaches city B", "x = 217 + x2"),
]
rows = []
for (graph, english, quoted), r in zip(table_s3, book.relations + car.relations, strict=True):
    step = next(step for step in solved(graph).steps if step.span == r.span)
    rows.append({"Words": f"{step.words} {english}", "Table S3": quoted, "Here": step.equation})
page.table(rows, caption="The five relations of the supplement's Table S3, and ours.")

# %% [markdown]
# ## Where we go beyond the four predicates
#
# Many problems compose them. Every stated relation here has one form,
# `lhs = base + factor × ref + offset`, and is printed in the paper's names.

# %% tags=["hide-input"]
composed = {
    "a quarter more than": Relation(a, b, factor=Fraction(1, 4), base=b),
    "eight fewer than three times": Relation(a, b, factor=Fraction(3), offset=Fraction(-8)),
    "how many more?": Goal(a, minus=b),
    "what share of?": Goal(a, over=b),
    "what percentage more?": Goal(a, minus=b, over=b),
}
page.table(
    ({"In words": words, "In the graph": form} for words, form in composed.items()),
    caption="Two composed relations, and three goals that are not a single attribute.",
)

# %% [markdown]
# Other relations are never stated. The parser may draw on this short list of common sense,
# wherever a node would otherwise be cut off from the goal:

# %% tags=["remove-input"]
sense = [*common_sense.TIES.values(), *common_sense.SUMS.values()]
sense += [common_sense.NOTHING_LEFT, common_sense.RATES_SUBTRACT, common_sense.COUNT]
page.say(f"> {' · '.join(sense)}")

# %% [markdown]
# ## Graphs with no answer
#
# The solver refuses a graph that leaves its goal open, or that makes a quantity negative. The
# parser relies on this to throw out bad readings. Here we first forget that the car keeps its
# speed, then let Ming read the *whole* book on the first day.

# %%
greedy = replace(book.relations[0], factor=Fraction(1))
for broken in (
    replace(car, relations=car.relations[1:]),
    replace(book, relations=(greedy, *book.relations[1:])),
):
    try:
        print(solve_graph(broken).answer)
    except NoSolution as error:
        print(f"{type(error).__name__}: {error}")

# %% [markdown]
# ## Limits
#
# The paper's equations allow powers, and ours do not. The solver eliminates one unknown at a
# time, so it does not solve a true quadratic. This grammar has no geometry, which
# [chapter 12](12_textbook.ipynb) adds. How much of the data set it can express is measured in
# [the next chapter](03_initial_parser.ipynb).

# %% [markdown]
# # A first problem
#
# ```{admonition} The paper's claim
# People solve a story problem by first picturing its situation. A solver that builds such a
# *situation model* can show its reasoning, and copes with longer stories than it was trained on.
# ```
#
# Most neural solvers translate a story straight into one expression. SMART turns it into a graph
# of who did what, then solves the equations in that graph. So every answer comes with its reasons,
# and a story with no sensible graph is refused.

# %% tags=["parameters"]
problem = (  # the prose is about this one, but the code takes any
    "一辆汽车从A城开往B城，上午3.5小时行了217千米，照这样的速度，"
    "再行4.5小时就到达B城．A、B两城相距多少千米？"
)
model = "rules"  # the paper's initial parser, which needs no download

# %%
from smart_lib.book import diagrams, page
from smart_lib.tutor.reasons import gloss

page.diagram(diagrams.SMART, caption="SMART, from a story to its answer.")

# %% [markdown]
# The steps marked *learned* start out as rules, and networks take them over in chapters 7 to 9.
# The rules are enough for the problem that this chapter follows. It is the example in the paper's
# supplement, put back into Chinese:
#
# | Chinese | English |
# |---|---|
# | 一辆汽车从A城开往B城， | A car drives from city A to city B. |
# | 上午3.5小时行了217千米， | In the morning it covers 217 km in 3.5 hours. |
# | 照这样的速度， | At this speed, |
# | 再行4.5小时就到达B城． | another 4.5 hours will bring it to city B. |
# | A、B两城相距多少千米？ | How many km apart are the two cities? |

# %%
import smart_lib

solver = smart_lib.load(model)
result = solver.solve(problem)
print(result.display or result.reason, result.unit or "")

# %% [markdown]
# 千米 means kilometres. The answer is only the last line of what the solver has built.
#
# ## The situation model
#
# The figure below opens with the working, as a pupil would write it. That is derived from the
# *parse graph* under it, which is SMART's situation model. Read the graph from its root.
#
# - The **world** is the problem's whole. Here it is the route between the cities.
# - An **agent** is whoever acts: 汽车, the car.
# - Each **event** is one thing that the agent does: the morning's drive, and the rest.
# - A node has three **attributes**, with total = rate × amount. For a drive these are its
#   distance, speed and time. Those that the text does not give are unknowns.
# - **Relations** tie the nodes together. The two drives have the same speed, and their distances
#   add up to the route.
# - The **goal** is the unknown that 多少 (how many) stands for.

# %%
page.drawing(result, caption=f"What the solver makes of it. {page.gloss_of(problem)}.")

# %% [markdown]
# No sentence says outright that the two drives add up to the route. That is *common sense*, which
# the parser has to supply. The rules cannot be sure of it, and that is why their confidence is
# modest: [chapter 3](03_initial_parser.ipynb#from-probability-to-confidence) works it out.
#
# ## From graph to answer
#
# Every attribute and relation is an equation. They are worked out in exact fractions, and SymPy
# takes those that must be solved together.

# %%
print(*result.equations, sep="\n")

# %% [markdown]
# Here `w` is the world, and `e1` and `e2` are the events. Nothing in the graph says what to work
# out first, so the same kind of graph serves whichever quantity is asked for. Suppose that the
# route is known to be 496 km, and the question is how many more hours (小时) it will take:

# %% tags=["hide-input"]
turned_round = "A、B两城相距496千米，一辆汽车3.5小时行了217千米，照这样的速度，还要行多少小时？"
turned = solver.solve(turned_round)
page.table(
    ({"Line": step.line, "Why": gloss(step.why, turned.graph)} for step in turned.working),
    caption=f"The same journey with another unknown, which comes out as {turned.display} hours.",
)

# %% [markdown]
# ## Text as people type it
#
# Numbers are kept as exact fractions from the start. The reader knows Chinese numerals, discounts
# and units, so these need no tidying first.

# %% tags=["hide-input"]
typed = {
    "一件大衣原价三百五十元，打八折后是多少元？": "A 350-yuan coat is 20% off. What does it cost?",
    "小船每分钟行200米，半小时行多少千米？": "At 200 m a minute, how many km in half an hour?",
    "一袋米重10千克，吃了三分之一，还剩多少千克？": "10 kg of rice, a third eaten. What is left?",
}
page.table(
    (
        {"Problem": text, "In English": english, "Answer": page.mark(solver.solve(text).display)}
        for text, english in typed.items()
    ),
    caption="Three model-written problems, solved just now.",
)

# %% [markdown]
# ## When there is no answer
#
# An answer always comes from a graph. If no graph has a sensible solution, the result gives a
# reason in its place, in English and in Chinese.

# %% tags=["hide-input"]
unanswerable = {
    "一辆卡车行了4小时，它行了多少千米？": "A lorry drove for 4 hours. How far did it go?",
    "一根绳子长10米，用去了14米，还剩多少米？": "14 m is cut from a 10 m rope. What is left?",
    "船上有26只羊和10只鸡，船长今年多少岁？": "26 sheep, 10 hens: how old is the captain?",
}
page.table(
    (
        {"Problem": [text, english], "Reason": solver.solve(text).reason}
        for text, english in unanswerable.items()
    ),
    caption="Three problems that should be refused, and what the solver said.",
)

# %% [markdown]
# ## Limits, and what comes next
#
# These problems were chosen to explain the method, and say nothing of how often it works. A graph
# can be wrong, and a wrong graph can even give the right answer.
#
# [The next chapter](02_grammar.ipynb) shows what the grammar can express, and
# [the one after](03_initial_parser.ipynb) how rules find a graph and how often they succeed. Then
# come the data and the learned parts. To solve problems of your own, see
# [the manual](../book/solving.md).

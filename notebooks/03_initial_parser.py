# %% [markdown]
# # The initial parser
#
# ```{admonition} The paper's claim
# No story comes with its graph, so SMART starts from rules. Units and words such as "each" give
# the attributes, and keywords give the relations. The graphs that reach the right answer then
# become the training data for everything else.
# ```

# %% tags=["parameters"]
problem = "每辆自行车360元，每辆滑板车比自行车便宜120元，买5辆滑板车要多少元？"
test_set = "iid-test"  # or "ood-test", or a development set: "dev", "dev-long"
limit = 100  # how many of its problems to solve again; None solves them all

# %% tags=["hide-input"]
from itertools import islice
from math import exp

import smart_lib
from smart_lib.book import page
from smart_lib.book.diagrams import Box
from smart_lib.data import splits
from smart_lib.evaluation import records, scoring
from smart_lib.evaluation.scoring import Share
from smart_lib.figures import plots
from smart_lib.parsing import grammar, initial, ranking, relations
from smart_lib.parsing.assembly import graph_of
from smart_lib.situation.graph import spell
from smart_lib.studies import graphs
from smart_lib.text.reader import read

whole, reach = records.load("rules-iid").scores, records.load("reach").values
reached = Share(reach["dev"]["gold"], reach["dev"]["n"])
page.say(f"""With no training at all, our rules answer **{whole.accuracy.percent:.1f}%** of the
random test set. For {reached.percent:.0f}% of development problems the right answer is somewhere
among the graphs that they propose. So what remains to be learned is mostly how to choose.""")
page.figure(
    plots.bars(whole.by_type, x="Answers right (%)", y="Type"),
    caption=f"The initial parser on all {whole.accuracy.n:,} problems of the random test set, from "
    "the recorded run, with 95% intervals. The paper gives no figure for its own.",
    alt=", ".join(f"{kind} {share.percent:.0f}%" for kind, share in whole.by_type.items()),
)

# %% [markdown]
# This parser is the model `rules`. We follow one problem through its four steps: *A bicycle costs
# 360 yuan, and a scooter 120 yuan less. What do 5 scooters cost?*

# %%
page.diagram(
    (
        Box("Tag", "Units make each number a rate, an amount or a total"),
        Box("Match", "Keywords suggest a relation for each number"),
        Box("Search", "Which nodes is each relation about? Each way to choose is a reading"),
        Box("Pool", "Readings that agree on an answer add up. The likeliest answer wins"),
    ),
    caption="The initial parser.",
)

# %% [markdown]
# ## Numbers and their attributes
#
# A number next to 每 (each) is a **rate**, and fixes two units: here 元 (yuan) for each 辆
# (vehicle). A number in the lower unit is then an **amount**, and one in the upper unit a
# **total**. The question word 多少 (how many) is treated like a number.

# %%
passage = read(problem)
outline = initial.outline(passage)


# %% tags=["hide-input"]
def words(span):
    return passage.text[slice(*span)]


page.table(
    ({"Words": words(t.span), "Tag": t.label} for t in sorted(outline.tags, key=lambda t: t.span)),
    caption=f"What the rules tag. {page.gloss_of(problem)}.",
)

# %% [markdown]
# ## Keyword rules for relations
#
# The rules are data. Words belong to classes in a lexicon: 比 is `THAN`, and 便宜 (cheaper) is
# `LESS`. A rule is a pattern of classes round the number `N`, in which `a` and `b` catch the two
# things that are compared, and `_` skips a few words. The first rule that fits wins.

# %% tags=["hide-input"]
english = {
    "more": "a desk costs 20 yuan more than a chair",
    "less": "this year saves 15 tonnes on last year",
    "times": "there are 3 times as many pears as peaches",
    "cut": "the fan's price is cut by 15%",
    "part": "the first day's reading is 1/6 of the book",
}
page.table(
    (
        {
            "Rule": rule.name,
            "Pattern": rule.pattern,
            "Example": f"{rule.example} {english[rule.name]}",
        }
        for rule in relations.RULES
        if rule.name in english
    ),
    caption=f"Some of the {len(relations.RULES)} keyword rules. Each example is run as a test.",
)

# %% [markdown]
# One matcher applies them all. It takes a pattern's first token, lists the places at which that
# token could end, and tries the rest of the pattern from each. To teach it a new word for
# *cheaper* takes an entry in the lexicon, and no change here.

# %%
page.source(relations.match)

# %% [markdown]
# In our problem only one number matches a relation: 120 yuan, with the scooter as A and the bicycle
# as B.

# %%
page.table(
    (
        {
            "Number": words(statement.number.span),
            "Rule": page.mark(statement.rule, None if statement.rule == "value" else "key"),
            "Suggests": " or ".join(
                grammar.FORMULAS[formula].text for formula in statement.formulas
            ),
            "A": words(statement.subject.span),
            "B": words(statement.reference.span) if statement.reference.words else "",
        }
        for statement in outline.statements
    ),
    caption="The rule that each number matches. Those that state a relation are marked, and the "
    "rest are plain values.",
)

# %% [markdown]
# ## Searching for a reading
#
# The rules settle the formula of a relation, but not which nodes it is about. Is this 自行车 the
# bicycle of the first clause? Whose price goes with the 5? A *reading* is one way to answer all
# such questions. Each choice is scored by word distance, shared words and cue words, and the
# search yields whole readings, the likeliest first. Every model in this book shares this search.


# %% tags=["hide-input"]
def describe(reading):
    graph = graph_of(outline, reading.draft)
    facts = [
        f"{g.attribute.title()}({n.id}) = {spell(g.value)}" for n in graph.nodes for g in n.given
    ]
    return {
        "Answer": f"{reading.answer:g}",
        "Probability": f"{exp(reading.log_probability):.2g}",
        "Reading": "; ".join([*facts, *map(str, graph.relations), f"find {graph.goal}"]),
    }


parser = initial.InitialParser()
page.table(map(describe, islice(parser.search(passage), 4)), caption="The best readings.")

# %% [markdown]
# A reading with a negative quantity is dropped, and one that ends in half a vehicle is marked
# down, so an implausible reading gives way to the next. The paper leaves that step to future work.

# %% tags=["hide-input"]
solver = smart_lib.load("rules")
result = solver.solve(problem)
page.drawing(result, caption="The reading that the initial parser chose.")

# %% [markdown]
# ## From probability to confidence
#
# The table and the drawing give different numbers for one reading, because they answer different
# questions. A reading's **probability** is the product over all its choices. Each choice leaves a
# little to its rivals and to "none of these", so even a clear winner ends well short of 1. An
# answer's **confidence** is its share of the readings that came close to the best.

# %% tags=["hide-input"]
CAR = (
    "一辆汽车从A城开往B城，上午3.5小时行了217千米，照这样的速度，"
    "再行4.5小时就到达B城．A、B两城相距多少千米？"
)
contests = {
    name: ranking.weighed(ranking.best_readings(parser.search(read(text))))
    for name, text in (("This chapter's", problem), ("Chapter 1's car", CAR))
}
page.table(
    (
        {"Problem": name, "Answer": f"{reading.answer:g}"}
        | {"Probability of its readings": f"{weight.probability:.2f}"}
        | {"Confidence": page.mark(f"{weight.share:.0%}", None if place else "key")}
        for name, answers in contests.items()
        for place, (reading, weight) in enumerate(answers)
    ),
    caption=f"Every answer with a reading at least 1/{exp(ranking.MARGIN):.0f} as likely as the "
    "best. The winners are marked.",
)
(_, ours), (_, car), (rival, _) = contests["This chapter's"][0], *contests["Chapter 1's car"][:2]
rivals = len(contests["This chapter's"]) - 1 or "no"
page.say(f"""Our problem's answer has a probability of {ours.probability:.2f}, but {rivals}
rivals come close, so its confidence is {ours.share:.0%}. The car's answer has a close
rival in {rival.answer:g} km, the afternoon's drive alone, and so gets {car.share:.0%}. For `rules`,
confidence says only that nothing else fitted. It is not the chance of being right, as that of
[`general`](12_textbook.ipynb) is meant to be.""")

# %% [markdown]
# ## How often is it right?
#
# The parser sees only the raw text. An answer is right if it is within 0.0001 of the gold value,
# and a refusal is wrong. These lines, with no `limit`, made the first figure of this chapter.

# %% tags=["hide-input"]
real = page.real_data()
name = test_set if real else "sample"

# %%
problems = splits.load(name)[:limit]
scores = scoring.evaluate(solver, problems)

# %% tags=["hide-input"]
page.say(f"""Just now it got {scores.accuracy.count} of the first {len(problems):,} problems of
`{name}` right, and refused {len(problems) - scores.answered.count}. On the whole random test set it
refuses {100 - whole.answered.percent:.1f}%, so most of its failures are wrong answers.""")
if name in ("iid-test", "ood-test"):
    page.checked(records.check_unchanged(scores, f"rules-{name.removesuffix('-test')}"))

# %% [markdown]
# ## How often is the right reading there at all?
#
# A learned scorer can only choose among the readings that the grammar proposes. *Reach* is the
# share of problems for which one of the best readings has the right answer. It uses the gold
# answer, so it is a ceiling and not an accuracy.
#
# Enough readings would hit any number by luck. As a control, we also count how often they reach a
# target that we know to be wrong: the gold answer plus one.

# %% tags=["hide-input"]
development = "dev" if real else "sample"
some = splits.load(development)[::18][:limit]
found = graphs.reach(some)
curves = {t: {k: 100 * n / len(some) for k, n in counts.items()} for t, counts in found.items()}
page.figure(
    plots.lines(curves, x="Readings tried", y="Problems reached (%)"),
    caption=f"Reach on a subsample of {len(some)} problems of {development}, computed just now.",
    alt="; ".join(f"{t}: from {c[1]:.0f}% to {max(c.values()):.0f}%" for t, c in curves.items()),
)
page.table(
    (
        {"Set": label, "Problems": row["n"]}
        | {"Reaches gold": page.mark(Share(row["gold"], row["n"]))}
        | {"Reaches gold + 1": Share(row["gold + 1"], row["n"])}
        for label, row in reach.items()
    ),
    caption=f"Reach within {graphs.READINGS} readings on whole sets, from the recorded run.",
)

# %% [markdown]
# The upper curve climbs early and the control stays low, so the right readings are not luck. That
# climb is what better scoring could win. It is the job of the learned parts, from
# [the NER chapter](07_ner.ipynb) on.
#
# ## Limits
#
# - The paper describes its rules only in outline. These are ours, written while reading the
#   problems that are in both training sets, so figures on `dev` and the pool flatter them.
# - The paper's initial parser makes one graph for a problem. Ours searches among many.
# - A right answer does not prove a right graph, least of all far down the list.
# - Dependency trees are not used here. [The linking chapter](06_linking.ipynb) adds them.

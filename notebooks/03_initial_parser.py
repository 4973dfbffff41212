# %% [markdown]
# # The initial parser
#
# ```{admonition} The paper's claim
# No story comes with its graph, so SMART starts from rules. Units and words such as "each" give
# the attributes, and keywords give the relations. The graphs that reach the right answer then
# become the training data for everything else.
# ```
#
# We follow one problem through the rules, then score them. This parser is the model `rules`. The
# problem is: *A bicycle costs 360 yuan, and a scooter 120 yuan less. What do 5 scooters cost?*

# %% tags=["parameters"]
problem = "每辆自行车360元，每辆滑板车比自行车便宜120元，买5辆滑板车要多少元？"
test_set = "iid-test"  # or "ood-test", or a development set: "dev", "dev-long"
limit = None  # score only this many problems; None scores them all
record = False  # measure reach in full, and write it to results/reach.json

# %%
from collections import Counter
from itertools import islice
from math import exp

import smart_lib
from smart_lib.book import page
from smart_lib.data import splits
from smart_lib.data.arithmetic import parse_equation
from smart_lib.evaluation import records, scoring
from smart_lib.evaluation.scoring import Share
from smart_lib.figures import explorer, plots
from smart_lib.parsing import grammar, initial, relations
from smart_lib.parsing.assembly import graph_of
from smart_lib.situation.graph import spell
from smart_lib.text.reader import read

# %% [markdown]
# ## Numbers and their attributes
#
# A number next to 每 (each) is a **rate**, and fixes two units: here 元 (yuan) for each 辆
# (vehicle). A number in the lower unit is then an **amount**, and one in the upper unit a
# **total**. The question word 多少 (how many) is treated like a number.

# %%
passage = read(problem)
outline = initial.outline(passage)


def words(span):
    return passage.text[slice(*span)]


page.table(
    ({"Words": words(t.span), "Tag": t.label} for t in sorted(outline.tags, key=lambda t: t.span)),
    caption="What the rules tag. 自行车 is a bicycle, and 滑板车 a scooter.",
)

# %% [markdown]
# ## Keyword rules for relations
#
# The rules are data. Words belong to classes in a lexicon: 比 is `THAN`, and 便宜 (cheaper) is
# `LESS`. A rule is a pattern of classes round the number `N`, in which `a` and `b` catch the two
# things that are compared. One matcher applies them all, and the first that fits wins.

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

# %%
page.table(
    (
        {
            "Number": words(statement.number.span),
            "Rule": statement.rule,
            "Suggests": " or ".join(
                grammar.FORMULAS[formula].text for formula in statement.formulas
            ),
            "A": words(statement.subject.span),
            "B": words(statement.reference.span) if statement.reference.words else "",
        }
        for statement in outline.statements
    ),
    caption="The rule that each number of our problem matches. 买 means to buy.",
)

# %% [markdown]
# ## Searching for a reading
#
# The rules settle the formula of a relation, but not which nodes it is about. Is this 自行车 the
# bicycle of the first clause? Whose price goes with the 5? A *reading* is one way to answer all
# such questions. Each choice is scored by word distance, shared words and cue words, and the
# search yields whole readings, the likeliest first. Every model in this book shares this search.


# %%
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
# Readings that agree on an answer pool their probability, and the best graph of the likeliest
# answer is the result. A reading with a negative quantity is dropped, and one that ends in half a
# vehicle is marked down, so an implausible reading gives way to the next. The paper leaves that
# step to future work.

# %%
solver = smart_lib.load("rules")
page.drawing(solver.solve(problem), caption="The reading that the initial parser chose.")

# %% [markdown]
# ## How often is it right?
#
# The parser sees only the raw text. An answer is right if it is within 0.0001 of the gold value,
# and a refusal is wrong.

# %%
real = page.real_data()
name = test_set if real else "sample"
problems = splits.load(name)[:limit]
results = list(scoring.predict(solver, problems))
scores = scoring.score(problems, results)
if name in ("sample", "iid-test", "ood-test"):
    explorer.save_predictions(page.PREDICTIONS, name, problems, results)

# %%
page.figure(
    plots.bars(
        {kind: (share.percent, *share.interval) for kind, share in scores.by_type.items()},
        x="Answers right (%)",
        y="Type",
    ),
    caption=f"The initial parser on {name}, computed just now, with 95% intervals.",
    alt="Bars of accuracy: "
    + ", ".join(f"{k} {s.percent:.0f}%" for k, s in scores.by_type.items()),
)

# %%
page.say(f"""With no training, the rules get {scores.accuracy} of {len(problems):,} problems right.
They answer {scores.answered.percent:.1f}% and refuse the rest. The paper's tables have no row
for the initial parser alone, so there is nothing to set beside this.""")

# %% tags=["remove-input"]
on_record = f"rules-{name.removesuffix('-test')}"
if page.recorded(on_record):
    page.say(f"*Checked against `results/`: {records.check_unchanged(scores, on_record)}*")

# %% [markdown]
# ## How often is the right reading there at all?
#
# A learned scorer can only choose among the readings that the grammar proposes. *Reach* is the
# share of problems for which one of the best 200 has the right answer. It uses the gold answer,
# so it is a ceiling and not an accuracy.
#
# Enough readings would hit any number by luck. As a control, we also count how often they reach a
# target that we know to be wrong: the gold answer plus one.


# %%
def first_hits(problem):
    """The rank of the first reading that gives the gold answer, and gold + 1. None if none."""
    passage = read(problem.text)
    answers = [r.answer for r in islice(parser.search(passage), 200)] if passage.questions else []
    return [
        next((rank for rank, x in enumerate(answers, 1) if abs(x - target) <= 1e-4), None)
        for target in (problem.answer, problem.answer + 1)
    ]


def reach(problems):
    """For each k, how many problems have each target among their best k readings."""
    columns = zip(*map(first_hits, problems), strict=True)
    return {
        target: {
            k: sum(n for rank, n in ranks.items() if rank and rank <= k) for k in range(1, 201)
        }
        for target, ranks in zip(("gold", "gold + 1"), map(Counter, columns), strict=True)
    }


# %%
some = splits.load("dev" if real else "sample")[::6][:limit]
found = reach(some)
curves = {t: {k: 100 * n / len(some) for k, n in counts.items()} for t, counts in found.items()}
page.figure(
    plots.lines(curves, x="Readings tried", y="Problems reached (%)"),
    caption=f"Reach on {len(some)} problems of {'dev' if real else 'the sample'}, just now.",
    alt=f"The gold answer is reached for {curves['gold'][1]:.0f}% at the first reading and "
    f"{curves['gold'][200]:.0f}% by the 200th; the wrong one for {curves['gold + 1'][200]:.0f}%.",
)

# %% tags=["hide-input"]
if record:
    long = [p for p in splits.load("pool") if parse_equation(p.equation).operators >= 4]
    sets = {"dev": splits.load("dev"), "pool, four or more operators": long}
    values = {
        label: {"n": len(members)} | {t: counts[200] for t, counts in reach(members).items()}
        for label, members in sets.items()
    }
    records.save("reach", values=values, model="rules", supervision="the gold answer, to look for")
if run := page.recorded("reach"):
    page.table(
        (
            {"Set": label, "Problems": row["n"]}
            | {f"Reaches {t}": Share(row[t], row["n"]) for t in ("gold", "gold + 1")}
            for label, row in run.values.items()
        ),
        caption="Reach within 200 readings on whole sets of ASP6.6k, from the recorded run.",
    )

# %% [markdown]
# The rise from the first reading to the last is what better scoring could win. That is the job
# of the learned parts, from [the NER chapter](07_ner.ipynb) on.
#
# ## Limits
#
# - The paper describes its rules only in outline. These are ours, written while reading the
#   problems that are in both training sets, so figures on `dev` and the pool flatter them.
# - The paper's initial parser makes one graph for a problem. Ours searches among many.
# - A right answer does not prove a right graph, least of all far down the list.
# - Dependency trees are not used here. [The linking chapter](06_linking.ipynb) adds them.

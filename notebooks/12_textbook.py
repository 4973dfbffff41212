# %% [markdown]
# # A whole textbook

# %% tags=["parameters"]
problem = "一块长方形菜地长15米，宽8米，每平方米收白菜6千克，这块地一共收白菜多少千克？"

# %% tags=["hide-input"]
import smart_lib
from smart_lib.book import diagrams, page
from smart_lib.data import splits
from smart_lib.evaluation import records, scoring
from smart_lib.evaluation.scoring import Share
from smart_lib.figures import plots
from smart_lib.parsing.frames import FRAMES
from smart_lib.ranker import pooling

general = smart_lib.load("general")
TESTS = {"CMATH": "cmath", "Ape210K": "ape210k", "Math23K": "math23k", "ASP6.6k iid": "iid"}
runs, small = (
    {name: records.load(f"{model}-{key}").scores for name, key in TESTS.items()}
    for model in ("general", "small")
)
cmath = runs["CMATH"]
grades = {kind: share for kind, share in cmath.by_type.items() if kind != "all"}
page.say(f"""The paper's data has four topics: journeys, work, prices and comparisons. A primary
textbook also has shapes, queues, remainders and riddles about bare numbers. `general`, the default
model, widens the situation model to those. It gets **{cmath.accuracy.percent:.1f}%** of real
workbook and exam problems right, and **{cmath.precision.percent:.1f}%** of the answers that it
gives are right. Every answer is still the solution of a graph.""")
page.figure(
    plots.bars(grades, x="Problems right (%)", y="CMATH"),
    caption=f"All {cmath.accuracy.n:,} test problems of CMATH by grade, from the recorded run, "
    "with 95% intervals.",
    alt="; ".join(f"{grade}: {share.percent:.0f}%" for grade, share in grades.items()),
)

# %% [markdown]
# CMATH {cite:p}`wei2023cmath` names each problem's grade. Its authors report, for their whole set,
# that of the language models that they tried only GPT-4 reached 60% in all six grades. Ape210K
# {cite:p}`zhao2020ape210k` is harder, and has many puzzles. `smart evaluate --split cmath` makes
# the first row of this table again.

# %%
page.table(
    (
        {"Test set": name, "Problems": scores.accuracy.n, "Right": page.mark(scores.accuracy)}
        | {"Of the answers given, right": scores.precision}
        for name, scores in runs.items()
    ),
    caption="general with default settings on whole test sets, from the recorded runs, with 95% "
    "intervals. A refusal counts as wrong under Right.",
)
page.diagram(diagrams.WAY, caption="Three sources propose graphs, and one confidence judges them.")

# %% [markdown]
# ## Frames
#
# The paper's event knows one law, total = rate × amount. A *frame* is a node with attributes and
# laws of its own: a rectangle has a length, a width and an area, and a crop has a yield for each
# square metre. Unless you change it, our problem is: *A rectangular vegetable plot is 15 m long and
# 8 m wide, and each square metre yields 6 kg of cabbage. How many kilograms does the plot yield?*

# %%
page.drawing(
    general.solve(problem),
    caption=f"What general makes of the problem that we follow. {page.gloss_of(problem)}.",
)

# %% [markdown]
# Each frame is one row of a table. The row gives the words that name the frame, the words that
# fill its attributes, its laws as a textbook states them, and an example that runs as a test.
# Frames are matched by rule, and propose a graph only when every number finds a place in it.
# Problems in bare numbers and about ages nest, so they have a small grammar in place of patterns.
#
# Unless the text says otherwise, π is 3.14, an open row of posts has one at each end, and interest
# is simple and untaxed.

# %%
page.table(
    (
        {"Frame": frame.name, "A law": law.gloss, "As a pupil says it": law.statement}
        for frame in FRAMES
        for law in frame.laws[-1:]
    ),
    caption="Every frame that has laws of its own, with one of them",
    folded=True,
)

# %% [markdown]
# ## A wider search, and a voter that may propose
#
# The search of `general` may use a number twice, ask what must be handed over to make two amounts
# equal, reach zero, go below it in a story about temperatures, and count what only a word implies:
# both sides of a road, or the names in a list.
#
# Its voter learns from all the public arithmetic. It is offered π, the factor between units of
# length and area, and a few constants where the words call for them, and it may round or take a
# remainder. Where the grammar has no graph for its answer, its steps become one: a product is an
# event, and a sum is a relation. Such a graph must pass the checks of units. But solving cannot
# refute it, so it names the voter as its source, and its answers are counted apart.

# %% tags=["hide-input"]
page.table(
    (
        {"Test set": name}
        | {f"From the {source}": f"{s.count} of {s.n}" for source, s in scores.by_source.items()}
        for name, scores in runs.items()
    ),
    caption="Right answers among those given, by the source of the graph. Where several sources "
    "agree, the graph is that of the frames, or else of the grammar.",
)

# %% [markdown]
# ## One confidence for three sources
#
# Each answer that any source proposes is a contender. One softmax, over the contenders and "none of
# these", gives each its chance of being right. Its weights are fitted on textbook problems that
# the networks never trained on. The threshold is the lowest at which 93% of the answers to
# those problems are expected to be right.

# %%
page.source(pooling.contenders_of)

# %% tags=["hide-input"]
BANDS = ((general.manifest["threshold"], 0.7), (0.7, 0.9), (0.9, 0.97), (0.97, 1.01))


def right_within(scores, low, high):
    given = [p for p in scores.predictions if p.answer is not None]
    inside = [p.right for p in given if low <= p.confidence < high]
    return f"{sum(inside)} of {len(inside)}"


page.table(
    (
        {"Confidence": f"{low} to {min(high, 1)}"}
        | {name: right_within(scores, low, high) for name, scores in runs.items()}
        for low, high in BANDS
    ),
    caption="Right answers in each band of confidence, from the recorded runs. general refuses "
    f"below {general.manifest['threshold']}.",
)

# %% [markdown]
# ## What it learned from

# %% tags=["hide-input"]
manifest, written = general.manifest, splits.load("curriculum")
page.say(f"""`general` was trained from scratch on {len(manifest["train_ids"]):,} problems: Math23K,
Ape210K's validation set, a public contest's set, CM17K and UnbiasedMWP, with our model-written
ones. {len(written):,} of those were written for the lower grades, idle numbers and missing facts,
which the public sets have few of. A problem was dropped, unread, if its wording without digits and
punctuation shares 70% of its character triples with a test or development problem.""")

# %% [markdown]
# A problem with an answer and no equation teaches the voter the likeliest of its own workings that
# reaches the answer. BERT's first six layers stay frozen. `smart train --out DIR` repeats the run,
# and `smart train --from general --data FILE --out DIR` continues it on your own problems.
#
# ## What each part gives

# %% tags=["hide-input"]
if run := page.recorded("textbook-parts"):
    n, right, outcomes = (run.values[key] for key in ("n", "right", "outcomes"))
    page.figure(
        plots.bars({part: Share(k, n) for part, k in right.items()}, x="Right (%)", y="Adding"),
        caption=f"The best answer to {n} development problems of the contest set, with no "
        "threshold, as the parts are added from the top down. All rows share one set of weights.",
        alt="; ".join(f"{part}: {100 * k / n:.0f}%" for part, k in right.items()),
    )
    page.say(f"""With its threshold, `general` gets {outcomes["right"]} of these right. Of the rest,
    {outcomes["no right reading"]} have no right reading among those that it finds,
    {outcomes["a wrong reading first"]} have a wrong one first, and {outcomes["right, but refused"]}
    have the right one first and are refused. This count uses the gold answers, some of which are
    wrong.""")

# %% [markdown]
# ## Are the graphs sensible?

# %% tags=["hide-input"]
if run := page.recorded("general-robustness"):
    page.say(f"""We wrote other numbers into the development problems of Ape210K that `general`
    solves, keeping whole steps whole and decimals ending. Of {run.scores.accuracy.n} that allow it,
    {run.scores.accuracy} stayed right.""")
if run := page.recorded("general-graph-audit"):
    read, sensible, faults = (run.values[key] for key in ("read", "sensible", "faults"))
    by_source = ", ".join(f"{sensible.get(s, 0)} of {k} from the {s}" for s, k in read.items())
    page.say(f"""A language model read the graphs of {sum(read.values())} answers to contest
    development problems, right or wrong, and counted one only if its agents, events, units and
    relations were all right. That holds for {sum(sensible.values())}: {by_source}. The faults:
    {", ".join(f"{k} in the {fault}s" for fault, k in faults.items())}. Agents are named by
    rule, and no answer checks them. These verdicts are model-labelled.""")

# %% [markdown]
# ## A model with no download
#
# `small` is `general` with BERT replaced by a character encoder of a few million parameters. That
# first learns BERT's states, and is then tuned with the ranker and the voter on what `general`
# found. It runs on ONNX Runtime, and so on this book's page for trying it in a browser.

# %%
page.table(
    (
        {"Test set": name, "Right": page.mark(scores.accuracy)}
        | {"Less general's": f"{scores.accuracy.percent - runs[name].accuracy.percent:+.1f}"}
        | {"Of the answers given, right": scores.precision}
        for name, scores in small.items()
    ),
    caption="small on the same test sets, from the recorded runs, with 95% intervals.",
)

# %% tags=["hide-input"]
if splits.available("contest-dev"):
    some = splits.load("contest-dev")[::24]
    page.checked(
        *(
            records.check_unchanged(scoring.evaluate(solver, some), f"{solver.name}-contest")
            for solver in (general, smart_lib.load("small"))
        )
    )

# %% [markdown]
# ## What still fails
#
# - Puzzles that need a search of cases or an equation in several unknowns: digits, patterns,
#   counting arrangements, and shapes that are cut and joined in ways that no frame lists.
# - No frame reads a text over 200 characters, a ratio that changes, or three overlapping groups.
#   Those are left to the grammar and the voter.
# - Whatever needs a picture or a table. That is refused.
# - The voter's graphs are right as arithmetic and thin as stories: their inner results have no
#   words. So the tutor never marks a pupil's route wrong on their evidence.
# - The list of frames was chosen from counts of keywords in the test sets of CMATH and Ape210K,
#   though no test problem was read. That favours those two sets a little.
# - The model that wrote our problems may have met the public sets in its own training.
# - Some of those problems are in the style of the packaged sample, so a score on it flatters
#   `general`.

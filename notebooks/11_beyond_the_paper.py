# %% [markdown]
# # Beyond the paper
#
# ```{admonition} The paper's claim
# A situation model carries over to longer problems than it was trained on, and explains its
# answers. Trying another reading when an answer is implausible is left to future work.
# ```

# %% tags=["parameters"]
problem = "果园里桃树和梨树共有96棵，桃树的棵数是梨树的3倍，梨树有多少棵？"
profile = "quick"  # "cpu" made the packaged weights; "gpu" is wider, and adds adapters to BERT
checkpoints = None  # a folder to keep the training in, so that it can resume
seed = 0

# %% tags=["hide-input"]
from itertools import zip_longest

import smart_lib
from smart_lib import training as train
from smart_lib.book import diagrams, page, verdicts
from smart_lib.data import splits
from smart_lib.evaluation import quoted, robustness, scoring
from smart_lib.figures import plots
from smart_lib.neural import manifests
from smart_lib.parsing.initial import outline
from smart_lib.ranker import network as ranker
from smart_lib.ranker.evidence import evidence_of
from smart_lib.ranker.model import load
from smart_lib.text.reader import read

real = page.real_data()
plus = smart_lib.load("plus")
SPLITS = ("iid", "ood")
ours = {
    model: {split: verdicts.accuracy(f"{model}-{split}") for split in SPLITS}
    for model in ("plus", "paper", "rules")
}
theirs = {split: quoted.ACCURACY[f"{split}-test"]["SMART"]["all"] for split in SPLITS}
gains = {split: verdicts.paired(f"plus-{split}", f"paper-{split}")["all"] for split in SPLITS}
page.say(f"""The search already offers other readings, and the right one is nearly always among
them. What is missing is judgement. This chapter learns it, as the model `plus`, which answers
**{ours["plus"]["iid"].percent:.1f}%** of the random test set and
**{ours["plus"]["ood"].percent:.1f}%** of the long one. Against our `paper` model on the same
problems, that is {verdicts.points(gains["iid"])} and {verdicts.points(gains["ood"])}.""")
page.figure(
    plots.dots(ours | {"SMART, quoted": theirs}, x="Answers right (%)", y="Test set"),
    caption="Both whole test sets, from the recorded runs, with 95% intervals. Hollow marks are "
    "quoted from the paper.",
    alt="; ".join(
        f"{m}: {s['iid'].percent:.0f}% and {s['ood'].percent:.0f}%" for m, s in ours.items()
    ),
)

# %% [markdown]
# Unless you change it, our problem is: *An orchard has 96 peach and pear trees, with 3 times as
# many peach trees as pear trees. How many pear trees are there?*

# %%
page.diagram(diagrams.RANKER, caption="The two networks of plus share one reading by BERT.")
page.drawing(
    plus.solve(problem, top=2),
    caption=f"What plus makes of the problem that we follow. {page.gloss_of(problem)}.",
)

# %% [markdown]
# ## A ranker that scores spans
#
# Every choice of the search is about one or two *mentions*: does this 梨树 (pear tree) name the
# node that the earlier one named? Do these two events share a rate? The ranker reads the problem
# with the first half of BERT, frozen. It pools the characters of each mention, lets the mentions
# attend to each other and to the text, and gives every pair of them a score for every kind of
# choice. That is added to the rules' score.
#
# Nothing in it is numbered by event, so a fifth event is scored like a second. BERT sees every
# digit as the same digit: the ranker learns which of two numbers is larger, but never their
# values. And it only ranks, so every answer is still the solution of a graph.

# %%
page.source(ranker.Head.forward)

# %% [markdown]
# ## A second opinion
#
# A small *voter* starts from the same states and works the problem as plain arithmetic, one
# operation at a time, after {cite:t}`jie2022deductive`.
# In `plus` it builds no graph and may not answer.
# Each graph's probability is multiplied by the voter's chance of that graph's answer (plus 0.01),
# and the search goes on for as long as a vote could still change the winner.

# %% tags=["hide-input"]
trained = load(manifests.PACKAGED / "plus").ranker
(table,) = trained.tables([evidence_of(outline(read(problem)), trained.names)])
page.table(
    ({"Answer": f"{vote.answer:g}", "Chance": f"{vote.chance:.3f}"} for vote in table.votes),
    caption="The voter's workings of our problem. Two workings may reach one answer.",
)

# %% [markdown]
# ## Learning it
#
# ASP6.6k has no graphs. Each round searches every training problem and keeps the right and the
# wrong readings that it finds. Unlike the paper, we use the gold *equation*: a reading is right
# only if it still agrees with the equation when the numbers are nudged. That rules out luck.

# %%
page.source(ranker.loss)

# %% [markdown]
# The training sets have few long problems, and a graph with many ties lies too deep for an
# untrained search to find. So a language model wrote longer problems, each composed from two
# training problems or reworded from one, and labelled most of them with a graph. A label was kept
# only if the grammar can build it and it computes the equation. A composed problem joins a run only
# if all its sources are in the training set, and none comes from a test problem of either split.

# %% tags=["hide-input"]
composed = splits.load("composed")
shown = next(p for p in composed if p.id == "motion-1-083")
page.say(f"""There are {len(composed):,} model-written problems of this kind, counting those
that only `general` takes, and {sum(bool(p.reading) for p in composed):,} have a model-labelled
graph. One is {shown.text}
(*A slow train leaves at 45 km an hour. After 2 hours a fast one sets out to meet it at 75, and they
meet 3 hours later. How long does the fast train need for the whole way?*) Its label has an equation
for each number `n`, then the question, then the common sense:""")
passage = read(shown.text)
spans = sorted(one.span for one in (*passage.quantities, *passage.questions))
numbers = [passage.text[start:end] for start, end in spans]
page.table(
    (
        {"n is": words, "Equation": "(not needed)" if equation == "n = n" else equation}
        for words, equation in zip_longest(numbers, shown.reading, fillvalue="(common sense)")
    ),
    caption="The label. e1, e2 and e3 are events. 两车 is the two trains, and 多少 the question.",
)

# %% tags=["hide-input"]
lessons = splits.load("fit" if real else "sample")
lessons = lessons[::50] if real and profile == "quick" else lessons
lessons += splits.composed_from(lessons)
folder = page.workspace(checkpoints, f"plus-{profile}-{seed}")
train.train("plus", lessons, split="fit", profile=profile, out=folder, seed=seed, workers=1)
page.table(
    (
        {
            "Round": number,
            "Problems": r["problems"],
            "With a right reading": r["with a right reading"],
        }
        | {"Loss by epoch": ", ".join(f"{loss:.2f}" for loss in r["losses"])}
        for number, r in enumerate(manifests.read(folder)["rounds"], 1)
    ),
    caption=f"A {profile} run, just now. The last round adds the problems held out to calibrate.",
)

# %% [markdown]
# ## Knowing when it does not know
#
# A logistic regression, fitted on problems held out of training, turns an answer's probability and
# its vote into a confidence. `plus` has no threshold, since on the paper's test sets a refusal is
# wrong. `--min-confidence` sets one, and the figure shows what that buys.


# %% tags=["hide-input"]
def coverage(predictions):
    """Accuracy against the share answered, as the threshold falls."""
    answered = sorted((p for p in predictions if p.answer is not None), key=lambda p: -p.confidence)
    cuts = range(len(predictions) // 20, len(answered) + 1, 5)
    return {100 * n / len(predictions): 100 * sum(p.right for p in answered[:n]) / n for n in cuts}


sets = {"plus, iid": "plus-iid", "plus-ood, ood": "plus-ood"}
runs = {name: run.scores for name, key in sets.items() if (run := page.recorded(key))}
if runs:
    curves = {name: coverage(scores.predictions) for name, scores in runs.items()}
    page.figure(
        plots.lines(curves, x="Problems answered (%)", y="Answers right (%)"),
        caption="Answering only the most confident problems, from the recorded runs.",
        alt="; ".join(
            f"{name} falls from {curve[min(curve)]:.0f}% to {curve[max(curve)]:.0f}%"
            for name, curve in curves.items()
        ),
    )

# %% tags=["hide-input"]
bands = ((0, 0.25), (0.25, 0.5), (0.5, 0.75), (0.75, 0.9), (0.9, 1.01))


def right_within(scores, low, high):
    inside = [p.right for p in scores.predictions if p.answer and low <= p.confidence < high]
    return f"{sum(inside)} of {len(inside)}"


page.table(
    (
        {"Confidence": f"{low} to {min(high, 1)}"}
        | {name: right_within(scores, low, high) for name, scores in runs.items()}
        for low, high in bands
    ),
    caption="Calibration: how many answers in each band of confidence are right.",
)

# %% [markdown]
# ## Are the graphs right, or only the answers?
#
# A wrong graph can hit the right answer by chance, but then it fails when the numbers change. So
# we take the problems that `plus` solves, write other numbers into them, and compare its new
# answer with the gold equation's. Whole answers are kept whole.

# %% tags=["hide-input"]
problems = splits.load("iid-test" if real else "sample")[::64]
solved = [
    p
    for p, r in zip(problems, scoring.evaluate(plus, problems).predictions, strict=True)
    if r.right
]
changed = list(filter(None, map(robustness.with_other_numbers, solved)))
scores = scoring.evaluate(plus, changed)
page.say(f"Just now, {scores.accuracy.count} of {len(changed)} stayed right.")

# %% tags=["hide-input"]
if run := page.recorded("robustness"):
    page.say(f"""In the recorded run, {run.scores.accuracy.n:,} of the {run.values["solved"]:,}
    solved test problems had numbers that could be changed, and {run.scores.accuracy} stayed
    right.""")
if run := page.recorded("graph-audit"):
    faults = "; ".join(f"{len(ids)} {fault}" for fault, ids in run.values["faults"].items())
    good = len(run.values["read"]) - sum(map(len, run.values["faults"].values()))
    page.say(f"""That tests the arithmetic, but not the story. So a language model read `plus`'s
    graphs of {len(run.values["read"])} random `dev` problems, right or wrong, and found the agents,
    events and relations sensible in {good}. Of the rest: {faults}. These verdicts are
    model-labelled, and the packaged model trained on those problems' equations. An event left with
    the unnamed default agent counted as sensible, and so did goods standing as an agent. The
    [next chapter](12_textbook.ipynb) has a stricter reading of today's graphs.""")

# %% [markdown]
# ## Speed
#
# Any solver built on BERT pays for one forward pass. Ours run at most half of its layers, search in
# floating point, and solve exactly only the winner. `smart benchmark` times them all in one run,
# each in a fresh process, from raw text. `general` runs BERT in bfloat16 on a processor that has
# it, as the one below does. Without it, expect `general` to take about as long as `plus`. Its
# accuracy was recorded in fp32, and bfloat16 changed none of its answers on the contest's
# development set.

# %% tags=["hide-input"]
PARTS = {
    "speed": (
        "Solving {n} problems, against a plain fp32 pass of bert-base-chinese over them",
        ("run", "seconds", "peak MB", "ratio"),
    ),
    "start": ("From a new process to a first answer", ("run", "seconds", "ratio to BertModel")),
    "scaling": (
        "A file through rules, and one ten times as long",
        ("rows", "time ratio", "memory ratio"),
    ),
}
for part, (caption, columns) in PARTS.items():
    run = page.recorded("benchmark-scaling" if part == "scaling" else "benchmark")
    rows = run.values[part]
    page.table(
        (
            {
                key: f"{row[key]:.2f}" if "ratio" in key else row[key]
                for key in columns
                if key in row
            }
            for row in rows
        ),
        caption=f"{caption.format(**rows[0])}. Recorded on {run.about['hardware']}.",
    )

# %% [markdown]
# ## Limits
#
# - `plus` has more supervision than the paper allows itself: equations, and model-labelled graphs
#   for the composed problems.
# - The model that composed problems may have met Math23K in its own training. Any problem that
#   was close to one in our data sets, test sets included, was dropped unread (character triples
#   with a Jaccard index above 0.5).
# - The grammar of `plus` gives each number one role, and every node needs a phrase that names it.
#   The [next chapter](12_textbook.ipynb) lifts those limits.
# - Agents are named by rule, from jieba's words, and no answer checks them.
# - The `gpu` profile has not been run at its full size.

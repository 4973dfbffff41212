# %% [markdown]
# # Beyond the paper
#
# ```{admonition} The paper's claim
# A situation model carries over to longer problems than it was trained on, and explains its
# answers. Trying another reading when an answer is implausible is left to future work.
# ```
#
# The search already offers other readings, and the right one is nearly always among them. What
# is missing is judgement. This chapter learns it, as the model `plus`, and then teaches the same
# network real homework, as `general`. The problem that we follow is: *An orchard has 96 peach and
# pear trees, with 3 times as many peach trees as pear trees. How many pear trees are there?*

# %% tags=["parameters"]
problem = "果园里桃树和梨树共有96棵，桃树的棵数是梨树的3倍，梨树有多少棵？"
profile = "quick"  # "cpu" made the packaged weights; "gpu" is wider, and adds adapters to BERT
checkpoints = None  # a folder to keep the training in, so that it can resume
seed = 0
record = False  # change the numbers of the whole iid test set, and write results/robustness.json

# %%
import smart_lib
from smart_lib import training as train
from smart_lib.book import page
from smart_lib.book.verdicts import accuracy
from smart_lib.data import splits
from smart_lib.evaluation import quoted, records, robustness, scoring
from smart_lib.evaluation.scoring import Share
from smart_lib.figures import plots
from smart_lib.neural import manifests
from smart_lib.parsing.initial import outline
from smart_lib.ranker import network as ranker
from smart_lib.ranker.evidence import evidence_of
from smart_lib.ranker.model import load
from smart_lib.text.reader import read

real = page.real_data()
general = smart_lib.load("general")
page.drawing(
    general.solve(problem, top=2),
    caption="What general makes of it. 桃树 are peach trees, 梨树 pear trees, and 棵 counts trees.",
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
# operation at a time, after {cite:t}`jie2022deductive`. It builds no graph, so it may not answer.
# Each graph's probability is multiplied by the voter's chance of that graph's answer (plus 0.01),
# and the search goes on for as long as a vote could still change the winner.

# %%
trained = load(manifests.PACKAGED / "general").ranker
(table,) = trained.tables([evidence_of(outline(read(problem)), trained.names)])
page.table(
    ({"Answer": f"{answer:g}", "Chance": f"{chance:.3f}"} for answer, chance in table.votes),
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
print(*shown.reading, sep="\n")

# %%
lessons = splits.load("fit" if real else "sample")
lessons = lessons[::20] if real and profile == "quick" else lessons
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
# ## Does it beat the paper?
#
# The packaged weights come from the same code on the whole training set of each split, with what
# was composed from it.

# %% tags=["hide-input"]
page.table(
    (
        {"Split": split}
        | {m: accuracy(f"{m}-{split}") or page.NOT_RUN for m in ("rules", "paper", "plus")}
        | {"SMART, quoted": quoted.ACCURACY[f"{split}-test"]["SMART"]["all"]}
        for split in ("iid", "ood")
    ),
    caption="Answers right on the test sets, from the recorded runs, with 95% intervals.",
)

# %% [markdown]
# ## What each change gave
#
# These runs trained on `fit` and were scored on problems kept out of it: `dev`, `dev-long`, and
# 426 textbook problems of two or more operations, picked by keyword from those that `general`
# trains on. The last two columns count the errors on `dev` and `dev-long`, by whether the search
# found a right reading at all.

# %% tags=["hide-input"]
if run := page.recorded("ranker-ablation"):
    page.table(
        (
            {"Scorer": name}
            | {
                key: Share(*row[key]) if key in row else ""
                for key in ("dev", "dev-long", "textbook")
            }
            | {key.capitalize(): row.get(key, "") for key in ("no right reading", "ranked lower")}
            for name, row in run.values.items()
        ),
        caption="Answers right as the changes add up, one seed each, from the recorded runs.",
    )
    page.say(run.about["note"])
if run := page.recorded("adapters"):
    frozen, adapted = (Share(*row["dev-long"]) for row in run.values.values())
    page.say(f"""In a separate pair of runs with no voter, low-rank adapters inside BERT scored
    {adapted} on `dev-long`, and frozen BERT {frozen}. So the packaged weights leave it frozen, and
    two cores can make them.""")

# %% [markdown]
# The learned ranker and the composed problems are the large steps. The others are each within the
# sampling error. The rules were written while reading the pool that the development sets come
# from, so every row is higher than a test set would give.
#
# ## Knowing when it does not know
#
# `general` also trains on real textbook problems (Ape210K) and on model-written ones. Many of the
# textbook problems are geometry or puzzles that no graph of ours can solve. For those it learns to
# make *every* reading unlikely, and the voter learns to abstain. A logistic regression, fitted on
# problems held out of training, turns an answer's probability and its vote into a confidence. The
# threshold is the lowest at which 88% of the answers to those problems are expected to be right.

# %%
page.drawing(
    general.solve("聚会上来了9位同学，其中4位是女生，每两人握一次手，总共握了几次？"),
    caption="Nine classmates, four of them girls, each shake hands with every other. How many "
    "handshakes are there? No graph counts pairs.",
)


# %% tags=["hide-input"]
def coverage(predictions):
    """Accuracy against the share answered, as the threshold falls."""
    answered = sorted((p for p in predictions if p.answer is not None), key=lambda p: -p.confidence)
    cuts = range(len(predictions) // 20, len(answered) + 1, 5)
    return {100 * n / len(predictions): 100 * sum(p.right for p in answered[:n]) / n for n in cuts}


sets = {"plus, iid": "plus-iid", "plus-ood, ood": "plus-ood"}
sets["general, held-out Ape210K"] = "general-practice-all"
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

# %%
if (run := page.recorded("general-practice")) and (iid := accuracy("general-iid")):
    page.say(f"""At its own threshold, `general` answers {run.scores.answered} of the
    {run.scores.accuracy.n} held-out textbook problems, and {run.scores.precision} of those answers
    are right. On the iid test set, where a refusal is wrong, it gets {iid}. `plus` has no
    threshold. `--min-confidence` sets one for either, and `--top` shows other readings.""")

# %% [markdown]
# ## Are the graphs right, or only the answers?
#
# A wrong graph can hit the right answer by chance, but then it fails when the numbers change. So
# we take the problems that `plus` solves, write other numbers into them, and compare its new
# answer with the gold equation's. Whole answers are kept whole.

# %%
plus = smart_lib.load("plus")
problems = splits.load("iid-test" if real else "sample")[:: 1 if record else 16]
solved = [
    p
    for p, r in zip(problems, scoring.evaluate(plus, problems).predictions, strict=True)
    if r.right
]
changed = list(filter(None, map(robustness.with_other_numbers, solved)))
scores = scoring.evaluate(plus, changed)
if record:
    about = {"model": "plus", "split": "iid-test, numbers changed", "manifest": plus.manifest}
    records.save("robustness", scores, values={"solved": len(solved)}, **about)
page.say(f"Just now, {scores.accuracy.count} of {len(changed)} stayed right.")

# %%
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
    the unnamed default agent counted as sensible, and so did goods standing as an agent.""")

# %% [markdown]
# ## Speed
#
# Any solver built on BERT pays for one forward pass. Ours run half of its layers, search in
# floating point, and call SymPy only for the winner. `smart benchmark` times them all in one run,
# each in a fresh process, from raw text.

# %% tags=["hide-input"]
PARTS = {
    "speed": "Solving, against a plain fp32 pass of bert-base-chinese over the same problems",
    "start": "A cold start",
    "scaling": "A file through rules, and one ten times as long",
}
run = page.recorded("benchmark")
for part, caption in PARTS.items():
    if run and part in run.values:
        rows = (
            {key: f"{v:.2f}" if "ratio" in key else v for key, v in row.items()}
            for row in run.values[part]
        )
        page.table(rows, caption=f"{caption}. Recorded on {run.about['hardware']}.")
    else:
        page.say(f"{caption}: {page.NOT_RUN}.")

# %% [markdown]
# ## Limits
#
# - `plus` has more supervision than the paper allows itself: equations, and model-labelled graphs
#   for the composed problems. The ablation does not part those graphs from the problems themselves.
# - The model that composed problems may have met Math23K in its own training. Any problem that
#   was close to one in our data sets, test sets included, was dropped unread (character triples
#   with a Jaccard index above 0.5).
# - The grammar gives each number one role, and every node needs a phrase that names it. The same
#   discount taken twice is beyond it, and so is a current whose speed is never mentioned.
# - Agents are named by rule, with jieba's word boundaries. That is the commonest fault in a graph.
# - `general` refuses some problems that it has read rightly, above all lists of seven or more
#   events, which its training hardly has. `--top 2` shows the readings that it doubted.
# - Some of `general`'s training problems are model-written in the style of the packaged sample, so
#   its score on the sample flatters it.
# - The `gpu` profile of these two models has not been run at its full size.

# %% [markdown]
# # Learning to write equations: Seq2Seq
#
# ```{admonition} The paper's claim
# Keyword rules miss some relations, and a Seq2Seq model covers them. It translates one relation at
# a time. Its input is the relation's words with the graph's nodes and attributes, and its output is
# one equation (the supplement's Table S3).
# ```

# %% tags=["parameters"]
profile = "quick"  # "cpu" is the packaged model's size, and "gpu" has the supplement's settings
seed = 0
checkpoints = None  # a folder in which an interrupted run can resume
problem = "一辆汽车从A城开往B城，上午3.5小时行了217千米，照这样的速度，再行4.5小时就到达B城．A、B两城相距多少千米？"  # noqa: E501
answer = 496

# %% tags=["hide-input"]
from math import exp

import torch

from smart_lib.book import diagrams, page
from smart_lib.data import splits
from smart_lib.evaluation import quoted, records
from smart_lib.evaluation.scoring import Share
from smart_lib.figures import plots
from smart_lib.neural import notation
from smart_lib.neural.fitting import best_device, fit
from smart_lib.paper import iterative, seq2seq
from smart_lib.paper.examples import size
from smart_lib.paper.profiles import PROFILES
from smart_lib.studies import supplement
from smart_lib.text.reader import read

settings = PROFILES[profile]
WRITERS = {
    "Neither": "NER",
    "Keyword rules": "NER + RE",
    "Seq2Seq": "NER + Seq2Seq",
    "Both": "NER + RE + Seq2Seq",
}
ablated = {k: Share(*records.load("figure-4").values[parts][-1]) for k, parts in WRITERS.items()}
neither, rules, alone, both = (share.percent for share in ablated.values())
theirs = {writer: quoted.FIGURE_4_FINAL[parts] for writer, parts in WRITERS.items()}

# %%
page.say(f"""**Seq2Seq can stand in for the keyword rules.** With neither, our `paper` model answers
{neither:.0f}% of the problems. The rules bring that to {rules:.0f}%, Seq2Seq to {alone:.0f}%, and
the two together to {both:.0f}%. So beside the rules, Seq2Seq is worth {both - rules:+.1f} points,
where the paper's plot shows about {theirs["Both"] - theirs["Keyword rules"]:+.1f}.""")
page.figure(
    plots.bars(ablated, x="Answers right (%)", y="Relations by"),
    caption=f"Accuracy with 95% intervals, recorded on {ablated['Both'].n} problems: every fifth "
    "of the iid test set.",
    alt=", ".join(f"{writer} {share.percent:.0f}%" for writer, share in ablated.items()),
)

# %% [markdown]
# ## How it works
#
# A Bi-LSTM reads the input, and an LSTM with attention writes the equation. At each step it picks
# a sign or *points* at one of the input's symbols. So it cannot name an event that is not there,
# and a fifth event is no harder to name than a second.

# %%
page.diagram(diagrams.SEQ2SEQ, caption="From one relation's words to one equation.")

# %% [markdown]
# During beam search, this mask rules out every word that would break the equation.

# %%
page.source(seq2seq.allowed)

# %% [markdown]
# ## One equation at a time
#
# As with [the taggers](07_ner.ipynb), the examples come from a graph that reached the right
# answer. The book's worked problem is the supplement's: *A car driving from A to B covers 217 km in
# 3.5 hours. At that speed it needs 4.5 hours more. How far apart are A and B?*

# %%
[lesson] = iterative.first_lessons({"worked": iterative.Exercise(read(problem), answer)})

# %% [markdown]
# Each number gives one equation, in which `n` stands for the number itself. In the question, `n`
# is the unknown. The relations of common sense come last.

# %% tags=["hide-input"]
passage = read(problem)
numbers = sorted(one.span for one in (*passage.quantities, *passage.questions))
stands_for = [passage.text[start:end] for start, end in numbers]
stands_for += ["(common sense)"] * (len(lesson.pairs) - len(numbers))
page.table(
    (
        {"n is": words, "Equation": " ".join(equation)}
        for words, (_, equation) in zip(stands_for, lesson.pairs, strict=True)
    ),
    caption=f"The equations of {problem} ({page.gloss_of(problem)}). w is the world, and e1, e2 "
    "and so on are events.",
)

# %% [markdown]
# An input starts with the words round the number. Then come two events that the equation may
# bring in, the graph so far, and the text still ahead. Symbols are in square brackets, and other
# numbers are shown as `#`, so the network never sees a value.

# %%
page.table(
    [{"Input": str(lesson.pairs[1][0])}],
    caption=f"The input for {stands_for[1]}, as in the supplement's Table S3.",
)

# %% [markdown]
# ## Training

# %% tags=["hide-input"]
real, sample = page.real_data(), splits.load("sample")
training = settings.sample(splits.load("fit") if real else sample[::2], seed)
held_out = settings.sample(splits.load("dev") if real else sample[1::2], seed)
taught, unseen = (
    [pair for one in iterative.first_lessons(iterative.exercises(problems)) for pair in one.pairs]
    for problems in (training, held_out)
)
file = page.workspace(checkpoints, f"seq2seq-{profile}-{seed}") / "fit.safetensors"

# %%
torch.manual_seed(seed)
features = seq2seq.vocabulary(source for source, _ in taught)
network = seq2seq.Seq2Seq(features, notation.CONSTANTS, settings.shape).to(best_device())
losses = fit(network, taught, network.loss, settings.seq2seq, seed=seed, size=size, checkpoint=file)

# %%
page.figure(
    plots.lines({"Loss": dict(enumerate(losses, 1))}, x="Epoch", y="Cross-entropy per equation"),
    caption=f"Training on {len(taught):,} equations from {len(training):,} problems, just now. The "
    f"{profile} profile's network has {sum(p.numel() for p in network.parameters()):,} parameters.",
    alt=f"The loss falls from {losses[0]:.1f} to {losses[-1]:.1f} in {len(losses)} epochs.",
)

# %% [markdown]
# ## What it writes
#
# We give the network each input of our problem, and take its best equation.

# %%
written = network.translate(source for source, _ in (*lesson.pairs, *unseen))

# %% tags=["hide-input"]
best = [(equation, *written[source][0]) for source, equation in lesson.pairs]
page.table(
    (
        {
            "From the graph": " ".join(equation),
            "Written": page.mark(" ".join(words), "right" if words == equation else "wrong"),
            "Probability": f"{exp(score):.2f}",
        }
        for equation, words, score in best
    ),
    caption="The network's best equation at each step, given the right steps before it. "
    f"{sum(equation == words for equation, words, _ in best)} of {len(best)} are the graph's.",
)
beams = [(equation, [words for words, _ in written[source]]) for source, equation in unseen]
first = Share(sum(equation == beam[0] for equation, beam in beams), len(beams))
among = Share(sum(equation in beam for equation, beam in beams), len(beams))

# %%
page.say(f"""On {len(beams):,} equations of held-out problems, its first choice is the automatic
label for {first.percent:.0f}%, and the label is among its best three for {among.percent:.0f}%. One
wrong equation loses a problem, so the network's first choice is not taken on trust. It scores what
the keyword rules propose, and adds readings of its own. Each is read back into predicates and
solved, and any that has no sensible answer is dropped.""")

# %% [markdown]
# ## At the supplement's settings
#
# The supplement's network has two layers of 512 units and a dropout of 0.5. It trains for 100
# epochs in batches of 64, with Adam at 1e-3. The study `seq2seq-supplement` does that on a sample,
# and trains our smaller network on the same one. It puts each in the place of the packaged model's,
# and counts the right answers.

# %% tags=["hide-input"]
run = records.load("seq2seq-supplement")
same, whole = (run.values["against"][name]["verdict"] for name in ("ours", "packaged"))
page.say(f"""Both learned from {run.values["examples"]:,} equations, out of a sample of
{run.values["problems"]:,} problems. The large network trained in mixed precision.
Compared with our small one, its accuracy is **{same}**. Compared with the packaged one, which
learned from the whole training set, it is {whole}.""")
page.table(
    supplement.accuracy_rows(run),
    caption=f"Answers to the {run.about['n']:,} problems of the iid test set, recorded. "
    "The gain is the supplement's over each row, with a paired 95% interval.",
)

# %% [markdown]
# ## The same network without a situation model
#
# Give this network the whole problem, ask for one expression, and it is a conventional solver
# much like the paper's MathEN baseline. It needs gold equations to learn from, where SMART needs
# only answers. `smart train --model baseline --profile gpu` trains it.

# %% tags=["hide-input"]
runs = {split: records.load(f"baseline-{split}") for split in ("iid", "ood")}
page.table(
    (
        {
            "Test set": split,
            "Our baseline, recorded": run.scores.accuracy,
            "MathEN, quoted (%)": quoted.ACCURACY[f"{split}-test"]["MathEN"]["all"],
        }
        for split, run in runs.items()
    ),
    caption="Answer accuracy with 95% intervals. ood tests on the longest fifth of each type. "
    "Ours needs a GPU, and was recorded with older code than this.",
)
iid, ood = (run.scores.accuracy.percent for run in runs.values())
page.say(f"""It gets {iid:.1f}% on the random split and {ood:.1f}% on the long problems.
[The evaluation](10_evaluation.ipynb) sets both beside the models that have a graph.""")

# %% [markdown]
# ## Limits
#
# - We have not trained the supplement's network on the whole training set, nor afresh in each round
#   of [iterative learning](09_iterative_learning.ipynb), and a sample says little of what it would
#   do there. `smart train --model paper --profile gpu` does both, and needs a GPU.
# - The labels are automatic, so agreement with them is not accuracy. Another equation may lead to
#   the same answer, and the label may be wrong.
# - The supplement calls its two-layer Bi-LSTM the decoder. A decoder cannot read backwards, so we
#   take it to be the encoder.
# - Our baseline reads characters, points at numbers and does not normalise equations. It is a
#   relative of MathEN, not a copy.

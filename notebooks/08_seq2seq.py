# %% [markdown]
# # Learning to write equations: Seq2Seq
#
# ```{admonition} The paper's claim
# Keyword rules miss some relations, and a Seq2Seq model covers them. It translates one relation at
# a time. Its input is the relation's words with the graph's nodes and attributes, and its output is
# one equation (Table S3).
# ```
#
# We build those inputs, train the network, and let it write. The worked problem is the
# supplement's: *A car driving from A to B covers 217 km in 3.5 hours. At that speed it needs 4.5
# hours more. How far apart are A and B?*

# %% tags=["parameters"]
profile = "quick"  # "cpu" is the packaged model's size, and "gpu" has the paper's settings
seed = 0
checkpoints = None  # a folder in which an interrupted run can resume
problem = "一辆汽车从A城开往B城，上午3.5小时行了217千米，照这样的速度，再行4.5小时就到达B城．A、B两城相距多少千米？"  # noqa: E501
answer = 496

# %%
from math import exp

import torch

from smart_lib.book import page
from smart_lib.data import splits
from smart_lib.evaluation import quoted
from smart_lib.evaluation.scoring import Share
from smart_lib.figures import plots
from smart_lib.neural import notation
from smart_lib.neural.fitting import best_device, fit
from smart_lib.paper import iterative, seq2seq
from smart_lib.paper.profiles import PROFILES
from smart_lib.text.reader import read

settings = PROFILES[profile]

# %% [markdown]
# ## One equation at a time
#
# As with [the taggers](07_ner.ipynb), the examples come from a graph that reached the right
# answer. Each number gives one equation, in which `n` stands for the number itself. In the
# question, `n` is the unknown. The relations of common sense come last.

# %%
[lesson] = iterative.first_lessons({"car": iterative.Exercise(read(problem), answer)})
page.table(
    (
        {"Step": step, "Kind": source.tokens[0][0].strip("<>"), "Output": " ".join(equation)}
        for step, (source, equation) in enumerate(lesson.pairs, 1)
    ),
    caption="The equations of our problem. w is the world, and e1 and e2 are events.",
)

# %% [markdown]
# The input starts with the words round the number. Then come two events that the equation may
# bring in, the graph so far, and the text still ahead. Symbols are in square brackets, and other
# numbers are shown as `#`, so the network never sees a value. This is the input for the third
# number, in 再行4.5小时就到达B城 (4.5 hours more and it reaches B).

# %%
page.table([{"Input": str(lesson.pairs[2][0])}], caption="An input, as in Table S3.")

# %% [markdown]
# ## Only well-formed equations
#
# A Bi-LSTM reads the input, and an LSTM with attention writes the equation. At each step it picks
# a sign or *points* at one of the input's symbols. So it cannot name an event that is not there,
# and a fifth event is no harder to name than a second. During beam search, this mask rules out
# every word that would break the equation.

# %%
page.source(seq2seq.allowed)

# %% [markdown]
# ## Training

# %%
real, sample = page.real_data(), splits.load("sample")
training = settings.sample(splits.load("fit") if real else sample[::2], seed)
held_out = settings.sample(splits.load("dev") if real else sample[1::2], seed)
taught, unseen = (
    [pair for one in iterative.first_lessons(iterative.exercises(problems)) for pair in one.pairs]
    for problems in (training, held_out)
)

# %%
torch.manual_seed(seed)
features = seq2seq.vocabulary(source for source, _ in taught)
network = seq2seq.Seq2Seq(features, notation.CONSTANTS, settings.shape).to(best_device())
file = page.workspace(checkpoints, f"seq2seq-{profile}-{seed}") / "fit.safetensors"
losses = fit(network, taught, network.loss, settings.seq2seq, seed=seed, checkpoint=file)

# %%
page.figure(
    plots.lines({"Loss": dict(enumerate(losses, 1))}, x="Epoch", y="Cross-entropy per equation"),
    caption=f"Training on {len(taught):,} equations from {len(training):,} problems, just now. "
    f"The network has {sum(p.numel() for p in network.parameters()):,} parameters.",
    alt=f"The loss falls from {losses[0]:.1f} to {losses[-1]:.1f} in {len(losses)} epochs.",
)

# %% [markdown]
# ## What it writes
#
# We give the network each input of our problem, which it has not seen, and take its best equation.

# %%
written = network.translate(source for source, _ in (*lesson.pairs, *unseen))
page.table(
    (
        {
            "From the graph": " ".join(equation),
            "Written": " ".join(written[source][0][0]),
            "Probability": f"{exp(written[source][0][1]):.2f}",
        }
        for source, equation in lesson.pairs
    ),
    caption="The network's best equation at each step, given the right steps before it.",
)

# %%
beams = [(equation, [words for words, _ in written[source]]) for source, equation in unseen]
first = Share(sum(equation == beam[0] for equation, beam in beams), len(beams))
among = Share(sum(equation in beam for equation, beam in beams), len(beams))

# %%
page.say(f"""On {len(beams):,} equations of held-out problems, its first choice is the automatic
label for {first}, and the label is in its beam for {among}. A problem needs several equations in
a row, so the network is not used alone. It scores what the keyword rules propose and adds readings
of its own. Each is read back into predicates and solved, and any that has no sensible answer is
dropped.""")

# %% [markdown]
# ## The same network without a situation model
#
# Give this network the whole problem, ask for one expression, and it is a conventional solver
# much like the paper's MathEN baseline. It needs gold equations to learn from, where SMART needs
# only answers. `smart train --model baseline --profile gpu` trains it.

# %%
runs = {split: page.recorded(f"baseline-{split}") for split in ("iid", "ood")}
page.table(
    (
        {
            "Test set": split,
            "Our baseline, recorded": run.scores.accuracy if run else page.NOT_RUN,
            "MathEN, quoted (%)": quoted.ACCURACY[f"{split}-test"]["MathEN"]["all"],
        }
        for split, run in runs.items()
    ),
    caption="Answer accuracy with 95% intervals. The ood problems are longer than any in training.",
)

# %% [markdown]
# ## Limits
#
# - The labels are automatic, so agreement with them is not accuracy. Another equation may lead to
#   the same answer, and the label may be wrong.
# - The supplement calls its two-layer Bi-LSTM the decoder. A decoder cannot read backwards, so we
#   take it to be the encoder.
# - Our baseline reads characters, points at numbers and does not normalise equations. It is a
#   relative of MathEN, not a copy.

# %% [markdown]
# # Learning from answers alone
#
# ```{admonition} The paper's claim
# SMART needs no labelled graphs and no equations. Graphs that reach the right answer train the
# networks, the networks solve more problems, and those graphs train them again (Algorithm 1).
# ```

# %% tags=["parameters"]
profile = "quick"  # "cpu" made the packaged weights, and "gpu" has the paper's settings
seed = 0
checkpoints = None  # a folder in which an interrupted run can resume
problem = "一辆汽车3小时行了180千米，照这样的速度，5小时行多少千米？"

# %% tags=["hide-input"]
from dataclasses import replace

import smart_lib
from smart_lib.book import diagrams, page
from smart_lib.data import splits
from smart_lib.figures import plots
from smart_lib.neural import manifests
from smart_lib.paper import iterative
from smart_lib.training import train


def growth(run):
    """The success buffer after each round, as a percentage of the training problems."""
    return {n: 100 * size / len(run["train_ids"]) for n, size in enumerate(run["successes"])}


packaged = {m: growth(manifests.read(manifests.PACKAGED / m)) for m in ("paper", "paper-ood")}
curve = packaged["paper"]
page.say(f"""The loop does grow its own training set, from **{curve[0]:.0f}%** of the problems to
**{curve[max(curve)]:.0f}%**. The first round gains {curve[1] - curve[0]:.1f} points, and all the
rest together {curve[max(curve)] - curve[1]:.1f}. Our initial parser leaves the later rounds
little to find.""")
page.figure(
    plots.lines(packaged, x="Round", y="In the success buffer (%)"),
    caption="As recorded when the packaged models were trained. Round 0 is the initial parser. A "
    "problem counts with the help of its gold answer, so this is not accuracy.",
    alt="; ".join(f"{m}: from {g[0]:.0f}% to {max(g.values()):.0f}%" for m, g in packaged.items()),
)

# %% [markdown]
# ## Two buffers
#
# A graph that gives the right answer is probably the right graph. So the problems are kept in two
# heaps, and the graphs of the **success buffer** are the labels for [the taggers](07_ner.ipynb) and
# [Seq2Seq](08_seq2seq.ipynb).

# %%
page.diagram(diagrams.LOOP, caption="Iterative learning, the paper's Algorithm 1.")

# %% [markdown]
# This is the loop, as `smart train --model paper` runs it:

# %%
page.source(iterative.learn)

# %% [markdown]
# The answer is used for one thing: to ask whether one of a problem's best few graphs is right.
# The gold equations stay behind, and a test checks that deleting them from the data changes no
# weight.

# %%
page.source(iterative.later_successes)

# %% [markdown]
# ## Running it
#
# Every stage leaves a file, so a run that is stopped goes on from where it was, and ends with the
# same weights. On Colab, set `checkpoints` to a folder on Drive.

# %% tags=["hide-input"]
split = "iid-train" if page.real_data() else "sample"
out = page.workspace(checkpoints, f"paper-{profile}-{seed}")

# %%
train("paper", splits.load(split), split=split, profile=profile, out=out, seed=seed)
run = manifests.read(out)

# %% tags=["hide-input"]
sizes, count = run["successes"], len(run["train_ids"])
ending = "The buffers had settled" if run["converged"] else "The profile allows no more rounds"
page.table(
    (
        {"Round": n, "Successes": size, "Failures": count - size}
        | {"Moved over": page.mark(size - sizes[n - 1]) if n else None}
        for n, size in enumerate(sizes)
    ),
    caption=f"The buffers of a run with the {profile} profile on {count:,} problems, just now.",
)
page.say(f"""The initial parser solved {sizes[0]:,}, and the networks that learned from those solved
{sizes[-1] - sizes[0]:,} more. {ending}.""")

# %% [markdown]
# The folder is now a model like any other. We ask it: *A car covers 180 km in 3 hours. At that
# speed, how far does it go in 5?*

# %% tags=["hide-input"]
result = replace(smart_lib.load(out).solve(problem), model=f"paper ({profile})")
page.drawing(result, caption=f"A parse by the model just trained. {page.gloss_of(problem)}.")

# %% [markdown]
# ## Where we depart from the paper
#
# The model `paper` is our reading of the method, and not the authors' program, which was never
# published. This table lists every departure that we know of. Some fill a gap and some are choices.
# The search, in the second row, is the one that we expect to matter most.
#
# | The paper | Here | Why |
# |---|---|---|
# | **Grammar.** Four predicates, and a goal that is one unknown | Also their compositions, and goals that are differences or ratios | Many problems of the data set cannot be written otherwise |
# | **Initial parser.** One graph for a problem | A search among many, which drops implausible ones | One wrong link would lose the problem |
# | **Rules.** Described in outline, with no word lists | Our own, with a short list of common sense | They were not published |
# | **Success buffer.** The parser's graph is right | The first right one among its best few | More examples, at the price of some lucky ones |
# | **Stopping.** Until nothing changes | Until a round moves almost nothing, or the profile's last round | Networks trained afresh can always move one more by chance |
# | **Linking.** Word distance, dependency distance and six constraints | Trees only with `--parser` | The packaged weights then behave alike on every machine |
# | **Taggers.** Their spans become the nodes and attributes | Their probabilities add to the rules' scores; only agents are taken as spans | A tagging error need not be final |
# | **What Seq2Seq writes.** Relations that the keyword rules miss | Every equation, with values and the goal; it also scores the rules' | Rival readings need probabilities that can be compared |
# | **Seq2Seq's input.** The REL span, nodes and attributes | The number's clause and the graph so far, with word classes, units and linking scores | A small LSTM learns these poorly from a few thousand problems |
# | **Seq2Seq's output.** Tokens from a fixed list | Signs, and pointers to the input's symbols, under a grammar | Any number of events, and no malformed equation |
# | **Decoding.** The graph with the highest p(nodes) · p(attributes) · p(relations) | The same product with weights set on `dev`, summed over graphs that agree on the answer | Several graphs can say the same thing |
# | **Size, in `cpu` and the packaged weights.** All of BERT fine-tuned; a two-layer Seq2Seq with 512 units, for 100 epochs | Half of BERT, frozen, under a Bi-LSTM; a smaller Seq2Seq for a few epochs | It trains on a laptop and fits in the package; `gpu` has the paper's sizes |
# | **Digits.** Not stated | BERT sees every digit as the same one | A reading should not hang on the values |
#
# Chapters [7](07_ner.ipynb#at-the-supplements-settings) and
# [8](08_seq2seq.ipynb#at-the-supplements-settings) try the paper's sizes on part of the data, one
# network at a time. The whole loop has not been run with them.
#
# ## Limits
#
# - A right answer does not prove a right graph. A lucky graph stays in the buffer and is learned.
# - A larger buffer need not mean more right answers on new problems.
#   [The next chapter](10_evaluation.ipynb#what-each-part-adds) measures that.
# - A problem that the grammar cannot express stays in the failure buffer for good.

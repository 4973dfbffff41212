# %% [markdown]
# # Learning from answers alone
#
# ```{admonition} The paper's claim
# SMART needs no labelled graphs and no equations. Graphs that reach the right answer train the
# networks, the networks solve more problems, and those graphs train them again (Algorithm 1).
# ```
#
# We run that loop and watch it grow its own training set. This is what
# `smart train --model paper` does.

# %% tags=["parameters"]
profile = "quick"  # "cpu" made the packaged weights, and "gpu" has the paper's settings
seed = 0
checkpoints = None  # a folder in which an interrupted run can resume
problem = "一辆汽车3小时行了180千米，照这样的速度，5小时行多少千米？"

# %%
from dataclasses import replace

import smart_lib
from smart_lib.book import page
from smart_lib.data import splits
from smart_lib.figures import plots
from smart_lib.neural import manifests
from smart_lib.paper import iterative
from smart_lib.studies import paper as studies
from smart_lib.training import train

# %% [markdown]
# ## Two buffers
#
# 1. The initial parser tries every training problem. Those that it gets right go into the
#    **success buffer**, with their graphs. The rest are the **failure buffer**.
# 2. [The taggers](07_ner.ipynb) and [Seq2Seq](08_seq2seq.ipynb) are trained on the successes.
# 3. The trained parser tries the failures, and those that it gets right move over.
# 4. Back to 2, until the buffers settle.
#
# The learner is handed only a text and a number for each problem. The gold equations stay behind,
# and a test checks that deleting them from the data changes no weight. This is step 3:

# %%
page.source(iterative.later_successes)

# %% [markdown]
# ## Running it
#
# Every stage leaves a file, so a run that is stopped goes on from where it was, and ends with the
# same weights. On Colab, set `checkpoints` to a folder on Drive.

# %%
split = "iid-train" if page.real_data() else "sample"
out = page.workspace(checkpoints, f"paper-{profile}-{seed}")
train("paper", splits.load(split), split=split, profile=profile, out=out, seed=seed)
run = manifests.read(out)

# %%
sizes, count = run["successes"], len(run["train_ids"])
ending = "The buffers had settled" if run["converged"] else "The profile allows no more rounds"
page.say(f"""Of {count:,} problems, the initial parser put {sizes[0]:,} in the success buffer.
After round {run["round"]} it held {sizes[-1]:,}. {ending}. The run took {run["seconds"]:,} seconds
on {run["hardware"]}.""")

# %% [markdown]
# The packaged models came from the same loop on whole training sets, and their manifests keep the
# size of the buffer after each round. Round 0 is the initial parser's.

# %%
packaged = sorted(manifests.PACKAGED.glob("paper*"))
runs = {"This run": run} | {folder.name: manifests.read(folder) for folder in packaged}
growth = {
    name: {n: 100 * size / len(one["train_ids"]) for n, size in enumerate(one["successes"])}
    for name, one in runs.items()
}

# %%
page.figure(
    plots.lines(growth, x="Round", y="Training problems in the success buffer (%)"),
    caption="The success buffer, just now and as recorded for the packaged models. A problem "
    "enters it with the help of its gold answer, so this is not accuracy.",
    alt="; ".join(f"{n}: from {g[0]:.0f}% to {max(g.values()):.0f}%" for n, g in growth.items()),
)

# %% [markdown]
# The folder is now a model like any other. We give it the problem of the NER chapter: *A car
# covers 180 km in 3 hours. At that speed, how far does it go in 5?*

# %%
result = replace(smart_lib.load(out).solve(problem), model=f"paper ({profile})")
page.drawing(result, caption="A parse by the model just trained.")

# %% [markdown]
# ## Where we depart from the paper
#
# The authors published no code for SMART, so some of these fill a gap and some are choices.
#
# | Part | The paper | Here | Why |
# |---|---|---|---|
# | Grammar | Four predicates, and a goal that is one unknown | Also their compositions, and goals that are differences or ratios | Many problems of the data set cannot be written otherwise |
# | Initial parser | One graph for a problem | A search among many, which drops implausible ones | One wrong link would lose the problem |
# | Success buffer | The parser's graph is right | The first right one among its best few | More examples, at the price of some lucky ones |
# | Stopping | Until nothing changes | Until a round moves almost nothing, or the profile's last round | Networks trained afresh can always move one more by chance |
# | Linking | Word distance, dependency distance and six constraints | Trees only with `--parser` | The packaged weights then behave alike on every machine |
# | Taggers | Their spans become the nodes and attributes | Their probabilities add to the rules' scores; only agents are taken as spans | A tagging error need not be final |
# | What Seq2Seq writes | Relations that the keyword rules miss | Every equation, with values and the goal; it also scores the rules' | Rival readings need probabilities that can be compared |
# | Seq2Seq's input | The REL span, nodes and attributes | The number's clause and the graph so far, with word classes, units and linking scores | A small LSTM learns these poorly from a few thousand problems |
# | Seq2Seq's output | Tokens from a fixed list | Signs, and pointers to the input's symbols, under a grammar | Any number of events, and no malformed equation |
# | Decoding | The graph with the highest p(nodes) · p(attributes) · p(relations) | The same product with weights set on `dev`, summed over graphs that agree on the answer | Several graphs can say the same thing |
# | Size, in `cpu` and the packaged weights | All of BERT fine-tuned; a two-layer Seq2Seq with 512 units, for 100 epochs | Half of BERT, frozen, under a Bi-LSTM; a smaller Seq2Seq for a few epochs | It trains on a laptop and fits in the package; `gpu` has the paper's sizes |
# | Digits | Not stated | BERT sees every digit as the same one | A reading should not hang on the values |

# %%
page.say(f"The packaged weights come from the `cpu` profile. {studies.gpu_run()}")

# %% [markdown]
# ## Limits
#
# - A right answer does not prove a right graph. A lucky graph stays in the buffer and is learned.
# - Our initial parser leaves few failures, so the later rounds have less to add than the paper's.
# - A problem that the grammar cannot express stays in the failure buffer for good.

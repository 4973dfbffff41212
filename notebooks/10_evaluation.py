# %% [markdown]
# # How many problems does SMART solve?
#
# ```{admonition} The paper's claim
# SMART answers 79.5% of a random test set, against 76.8% for the best neural baselines (Table 5).
# On problems longer than any that it was trained on, it answers 63.2%, against 45.8% (Table 6).
# Each of its parts helps, and so does each round of learning (Figure 4).
# ```
#
# We run the packaged models, check them against their recorded runs, and set those beside the
# paper. A solver sees only the raw text. An answer is right if it is within 0.0001 of the gold
# value, and a refusal is wrong.

# %% tags=["parameters"]
profile = "quick"  # "quick" reruns a part of the slower runs; "cpu" and "gpu" rerun everything
limit = None  # score at most this many problems of each set
checkpoints = None  # the folder given to the last chapter, to redo Figure 4 from its rounds
seed = 0

# %%
import smart_lib
from smart_lib.book import page
from smart_lib.data import splits
from smart_lib.data.problems import TYPES
from smart_lib.evaluation import quoted, records, scoring
from smart_lib.evaluation.scoring import Share
from smart_lib.figures import explorer, plots
from smart_lib.studies import paper as studies

real = page.real_data()

# %% [markdown]
# ## Running the models
#
# `iid` is the random split, and `ood` holds out the longest fifth of the problems. The two splits
# cross, so each has its own weights. `paper` is the subject of this chapter. `plus` and `general`
# are [our own models](11_beyond_the_paper.ipynb), run here so that one page checks them all.

# %%
runs = [  # the model, its test set, its record, and the step between problems in a quick run
    ("paper", "iid-test", "paper-iid", 5),
    ("paper-ood", "ood-test", "paper-ood", 10),
    ("plus", "iid-test", "plus-iid", 1),
    ("plus-ood", "ood-test", "plus-ood", 1),
    ("general", "iid-test", "general-iid", 5),
] * real + [(model, "sample", f"{model}-sample", 1) for model in ("paper", "plus", "general")]


# %%
def rerun(model, test_set, record, step):
    """Score a model. This raises an error if its accuracy has drifted from the record."""
    problems = splits.load(test_set)[:: step if profile == "quick" else 1][:limit]
    results = list(scoring.predict(smart_lib.load(model), problems))
    explorer.save_predictions(page.PREDICTIONS, test_set, problems, results)
    scores = scoring.score(problems, results)
    check = records.check_unchanged(scores, record) if page.recorded(record) else "no record"
    return {"Model": model, "Set": test_set, "Right": scores.accuracy, "Check": check}


page.table(
    [rerun(*run) for run in runs],
    caption="Computed just now, with 95% intervals. The sample is model-written.",
)

# %% [markdown]
# ## Tables 5 and 6
#
# From here on, our figures come from the recorded runs on the whole test sets, which hold every
# prediction by its id. The paper's figures are quoted, and have columns of their own.


# %% tags=["hide-input"]
def by_type(split, table):
    ours = {"Our SMART": f"paper-{split}", "Our baseline": f"baseline-{split}"}
    shares = {name: r.scores.by_type for name, key in ours.items() if (r := page.recorded(key))}
    rows = (
        {"Type": kind}
        | {name: shares[name][kind] if name in shares else page.NOT_RUN for name in ours}
        | {f"{name}, quoted": table[name][kind] for name in ("SMART", "MathEN", "GTS")}
        for kind in ("all", *TYPES)
    )
    page.table(rows, caption=f"Answer accuracy (%) on the {split} test set, with 95% intervals.")


def verdict(split, table):
    if run := page.recorded(f"paper-{split}"):
        (low, high), theirs = run.scores.accuracy.interval, table["SMART"]["all"]
        place = "below" if theirs < low else "above" if theirs > high else "inside"
        page.say(f"We get {run.scores.accuracy}. The paper's {theirs}% is {place} that interval.")


# %%
by_type("iid", quoted.TABLE_5)
verdict("iid", quoted.TABLE_5)

# %% [markdown]
# The second table is the paper's main argument. A model that writes the whole expression at once
# has never seen one as long as these problems need. A situation model only adds more events.

# %%
by_type("ood", quoted.TABLE_6)
verdict("ood", quoted.TABLE_6)

# %% [markdown]
# How much of that is learned? The rules alone are the first row below. The last two rows restore
# what the packaged model leaves out: dependency trees, and the paper's larger networks.

# %% tags=["hide-input"]
variants = {
    "The initial parser, untrained": "rules-iid",
    "The packaged model": "paper-iid",
    "With spaCy's dependency trees, at inference": "paper-spacy-iid",
    "With the gpu profile": "paper-gpu-iid",
}
page.table(
    (
        {"Model": label, "Right": r.scores.accuracy if (r := page.recorded(key)) else page.NOT_RUN}
        for label, key in variants.items()
    ),
    caption="Recorded runs on the iid test set, with 95% intervals.",
)
page.say(studies.gpu_run())

# %% [markdown]
# ## Figure 4: what each part adds
#
# Each ablation is a switch at inference, on the checkpoint of each round. Without **RE**, the
# keyword rules propose no relation and have no say in its shape. Without **Seq2Seq**, nothing is
# written or rescored. With neither, only plain values and common sense are left.

# %%
trained = page.workspace(checkpoints, f"paper-{profile}-{seed}") if checkpoints else None
if trained and real:
    counts, origin = studies.figure_4(trained, splits.load("iid-test")[:limit]), "just now"
else:
    counts, origin = getattr(page.recorded("figure-4"), "values", {}), "as recorded"
ablations = {name: [Share(*count) for count in rounds] for name, rounds in counts.items()}

# %% tags=["hide-input"]
if ablations:
    curves = {n: {i: s.percent for i, s in enumerate(r, 1)} for n, r in ablations.items()}
    page.figure(
        plots.lines(curves, x="Round of learning", y="Answers right (%)"),
        caption=f"Figure 4 on {ablations[studies.FULL][0].n:,} iid test problems, {origin}.",
        alt="; ".join(f"{name} ends at {r[-1].percent:.0f}%" for name, r in ablations.items()),
    )
    page.table(
        (
            {
                "Parts": name,
                "Here, last round": rounds[-1],
                "Against all three": rounds[-1].percent - ablations[studies.FULL][-1].percent,
                "Paper, read off its plot (%)": quoted.FIGURE_4_FINAL.get(name),
            }
            for name, rounds in ablations.items()
        ),
        caption="The ablations. The paper has none without NER.",
    )

# %%
if full := ablations.get(studies.FULL):
    page.say(f"""Our full model goes from {full[0].percent:.1f}% after the first round to
    {full[-1].percent:.1f}% after the last. The paper's goes from {quoted.FIGURE_4_ROUNDS[1]:.0f}%
    to {quoted.FIGURE_4_FINAL[studies.FULL]}%. Our initial parser searches among readings, so most
    of the training set is in the success buffer before the first round.""")
else:
    page.say("Figure 4 has not been recorded.")

# %% [markdown]
# ## Table 1: the size of a situation
#
# The paper counts the agents, events and relations of an average problem. The released data has
# no graphs, so we count in ours: those that give the right answer on the iid test set. Relations
# include the ones from common sense, but not total = rate × amount, which every event has.

# %% tags=["hide-input"]
sizes = page.recorded("table-1")
page.table(
    (
        {
            "Count": row,
            "Type": kind,
            "Our graphs": f"{sizes.values[row][kind]:.2f}" if sizes else page.NOT_RUN,
            "Paper, quoted": f"{quoted.TABLE_1[row][kind]:.2f}",
        }
        for row in ("mean agents", "mean events", "mean relations")
        for kind in ("all", *TYPES)
    ),
    caption="The size of a graph, from the recorded run.",
)

# %% [markdown]
# The paper does not say how it counted, and one story can be drawn with more nodes or fewer, so
# only the rough size can be compared.
#
# ## Limits
#
# - Each figure is one seed. The intervals cover the sampling of problems, not of training runs.
# - This is our reading of the method, with [its departures](09_iterative_learning.ipynb). The
#   search over readings is the largest, and the paper's parser had no such help.
# - Our rules were written while reading training problems, as the paper's were. That effort is a
#   kind of supervision that the neural baselines do not get.

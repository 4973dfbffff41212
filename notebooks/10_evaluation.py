# %% [markdown]
# # How many problems does SMART solve?
#
# ```{admonition} The paper's claim
# SMART answers 79.5% of a random test set, against 76.8% for the best neural baselines (Table 5).
# With the longest problems held out, it answers 63.2%, against 45.8% (Table 6). Each of its parts
# helps, and so does each round of learning (Figure 4).
# ```

# %% tags=["parameters"]
limit = 40  # how many problems of each set to solve again, as a check; None solves them all
checkpoints = None  # the folder given to the last chapter, to redo the ablations from its rounds
profile = "quick"  # that run's profile
seed = 0  # and its seed

# %% tags=["hide-input"]
import smart_lib
from smart_lib.book import page, verdicts
from smart_lib.data import splits
from smart_lib.evaluation import quoted, records, scoring
from smart_lib.evaluation.scoring import Share
from smart_lib.figures import plots
from smart_lib.studies import paper as studies

real = page.real_data()
TABLES = {"iid": quoted.TABLE_5, "ood": quoted.TABLE_6}
ours, baseline, rules = (
    {split: records.load(f"{model}-{split}").scores.by_type for split in TABLES}
    for model in ("paper", "baseline", "rules")
)
theirs = {split: table["SMART"] for split, table in TABLES.items()}
leads = {split: verdicts.paired(f"paper-{split}", f"baseline-{split}") for split in TABLES}

page.say(f"""Our SMART answers **{ours["iid"]["all"].percent:.1f}%** of the random test set and
**{ours["ood"]["all"].percent:.1f}%** of the long one, beside the paper's {theirs["iid"]["all"]}%
and {theirs["ood"]["all"]}%. Its lead over a plain Seq2Seq grows from
{leads["iid"]["all"].difference:.0f} points to {leads["ood"]["all"].difference:.0f}, which is the
paper's main argument. But the totals hide one large miss: on long motion problems we get
{ours["ood"]["motion"].percent:.1f}%, and the paper {theirs["ood"]["motion"]}%.""")
series = {
    "SMART, here": ours["ood"],
    "SMART, quoted": theirs["ood"],
    "Plain Seq2Seq, here": baseline["ood"],
    "MathEN, quoted": quoted.TABLE_6["MathEN"],
}
page.figure(
    plots.dots(series, x="Answers right (%)", y="Type"),
    caption=f"All {ours['ood']['all'].n:,} problems of the long test set, from the recorded runs, "
    "with 95% intervals. Hollow marks are quoted from the paper.",
    alt="; ".join(
        f"{kind}: {share.percent:.0f}% here, {theirs['ood'][kind]:.0f}% in the paper"
        for kind, share in ours["ood"].items()
    ),
)


def tabulate(split, number):
    page.table(
        (
            {"Type": kind}
            | {"SMART, here": page.mark(share, "key" if falls_short(split, kind) else None)}
            | {"SMART, quoted": f"{theirs[split][kind]}%"}
            | {"Plain Seq2Seq, here": baseline[split][kind]}
            | {"Best baseline, quoted": f"{verdicts.best_baseline(TABLES[split], kind)}%"}
            for kind, share in ours[split].items()
        ),
        caption=f"The paper's Table {number} beside the recorded runs. Ours is marked where its "
        "whole 95% interval lies below the quoted figure.",
    )


def falls_short(split, kind):
    return ours[split][kind].interval[1] < theirs[split][kind]


# %% [markdown]
# "Our SMART" is the model `paper`, with
# [these departures](09_iterative_learning.ipynb#where-we-depart-from-the-paper). The plain Seq2Seq
# is our stand-in for the paper's baseline MathEN: it writes a whole expression at once, and learns
# from gold equations, which SMART never sees. A solver is given only the raw text. An answer is
# right if it is within 0.0001 of the gold value, and a refusal is wrong.
#
# ## The random split

# %% tags=["hide-input"]
tabulate("iid", 5)
overall, motion = leads["iid"]["all"], leads["iid"]["motion"]
page.say(f"""On the same problems, SMART's lead over our baseline is {verdicts.points(overall)}.
Motion is the exception. There the baseline gets {baseline["iid"]["motion"].percent:.1f}% and
SMART {ours["iid"]["motion"].percent:.1f}%, a difference of {verdicts.points(motion)}. This
baseline is {baseline["iid"]["all"].percent - quoted.TABLE_5["MathEN"]["all"]:.0f} points stronger
than the paper's MathEN, so it is the harder one to beat.""")

# %% [markdown]
# ## The length split
#
# `ood` holds out the longest fifth of each type. A model that writes the whole expression at once
# has seen few as long as these problems need. A situation model only adds more events.

# %% tags=["hide-input"]
tabulate("ood", 6)
longer = records.load("ood-longer")
beyond = {name.removesuffix("-ood"): Share(*count) for name, count in longer.values.items()}
page.say(f"""The totals agree for unlike reasons. We are
{theirs["ood"]["motion"] - ours["ood"]["motion"].percent:.0f} points behind the paper on motion, and
make that up on task and relation problems. Motion is where this split is a true test of length:
[most of the other types' test problems](05_data_set.ipynb) are no longer than some training
problem. Only {beyond["paper"].n} of the {ours["ood"]["all"].n:,} are longer than all of them.""")
page.table(
    (
        {"Model": label, "The whole test set": whole["ood"]["all"]}
        | {"Longer than all training": page.mark(beyond[model])}
        for label, model, whole in (
            ("SMART", "paper", ours),
            ("Its initial parser alone", "rules", rules),
            ("Plain Seq2Seq", "baseline", baseline),
        )
    ),
    caption=f"The recorded runs, counted again on the problems of more than "
    f"{longer.about['longest']} tokens, with 95% intervals.",
)
page.say(f"""On those, SMART answers {beyond["paper"].percent:.1f}% and the baseline
{beyond["baseline"].percent:.1f}%. The situation model still leads, but it too has lost much. The
untrained rules fall in the same way, which points at our rules for long journeys more than at the
learning. We have not isolated the cause.""")

# %% [markdown]
# ## What each part adds

# %%
page.say(f"""Learning as a whole adds much. It takes the initial parser from
{rules["iid"]["all"].percent:.1f}% to {ours["iid"]["all"].percent:.1f}% on the random split, and
from {rules["ood"]["all"].percent:.1f}% to {ours["ood"]["all"].percent:.1f}% on the long one.""")

# %% [markdown]
# The paper's Figure 4 asks which part does it. Each ablation is a switch at inference, on the
# checkpoint of each round. Without **RE**, the keyword rules propose no relation and have no say in
# its shape. Without **Seq2Seq**, nothing is written or rescored. Without **NER**, the rules' own
# tags are used.

# %% tags=["hide-input"]
if checkpoints and real:
    trained = page.workspace(checkpoints, f"paper-{profile}-{seed}")
    counts, origin = studies.figure_4(trained, splits.load("iid-test")[:limit]), "computed just now"
else:
    counts, origin = records.load("figure-4").values, "from the recorded run"
ablations = {name: [Share(*count) for count in rounds] for name, rounds in counts.items()}
full = ablations[studies.FULL]
adds = {
    part: full[-1].percent - ablations[rest][-1].percent
    for part, rest in (("NER", "RE + Seq2Seq"), ("RE", "NER + Seq2Seq"), ("Seq2Seq", "NER + RE"))
}
curves = {n: {i: s.percent for i, s in enumerate(r, 1)} for n, r in ablations.items()}
page.figure(
    plots.lines(curves, x="Round of learning", y="Answers right (%)"),
    caption=f"The ablations on a subsample of {full[0].n:,} random test problems, {origin}.",
    alt="; ".join(f"{name} ends at {r[-1].percent:.0f}%" for name, r in ablations.items()),
)
page.say(f"""The paper's full model climbs from {quoted.FIGURE_4_ROUNDS[1]:.0f}% after the first
round to {quoted.FIGURE_4_FINAL[studies.FULL]}%. Ours goes from {full[0].percent:.1f}% to
{full[-1].percent:.1f}%. Its initial parser searches among readings, so most of the training set is
in the success buffer before the first round, and the later rounds have little to teach.""")
page.table(
    (
        {"Parts": page.mark(name, "key" if rounds[-1].count >= full[-1].count else None)}
        | {"Here, last round": rounds[-1]}
        | {"Against all three": f"{rounds[-1].percent - full[-1].percent:+.1f}"}
        | {"Paper, read off its plot (%)": quoted.FIGURE_4_FINAL.get(name, "not given")}
        for name, rounds in ablations.items()
    ),
    caption="What is lost without each part, in points, on the same subsample. The marked rows are "
    "no worse than the full model.",
)
page.say(f"""Given the other two parts, Seq2Seq adds {adds["Seq2Seq"]:+.1f} points, the keyword
rules {adds["RE"]:+.1f} and NER {adds["NER"]:+.1f}. Either source of relations can nearly stand in
for the other. The taggers learn their labels from the rules, and we see no sign that they improve
on them. With so few problems, a difference of a few points may be chance.""")

# %% [markdown]
# ## The size of a situation
#
# The paper's Table 1 counts the agents, events and relations of an average problem. The released
# data has no graphs, so we count in ours: those that give the right answer on the random test set.
# Relations include the ones from common sense, but not total = rate × amount.

# %% tags=["hide-input"]
sizes = records.load("table-1").values
page.table(
    (
        {"In an average graph": row.removeprefix("mean ").capitalize()}
        | {"Here": f"{sizes[row]['all']:.2f}", "Quoted": f"{quoted.TABLE_1[row]['all']:.2f}"}
        for row in ("mean agents", "mean events", "mean relations")
    ),
    caption="The size of a graph, from the recorded run.",
)
page.say(f"""The paper does not say how it counted. With each event's total = rate × amount counted
as a relation, ours would be {sizes["mean relations"]["all"] + sizes["mean events"]["all"]:.2f}.""")

# %% [markdown]
# ## Running the models again
#
# A recorded run holds every prediction by its id. Each build of this book solves a part of each
# test set again, and fails if the accuracy there has moved by more than two problems and half a
# point. That covers [our own models](11_beyond_the_paper.ipynb) too. To see the predictions one by
# one, open [the explorer](../book/explorer.md).


# %% tags=["hide-input"]
def check(record):
    about = records.load(record).about
    problems = splits.load(about["split"])[:limit]
    scores = scoring.evaluate(smart_lib.load(about["model"]), problems)
    return records.check_unchanged(scores, record, tolerance=max(0.5, 200 / len(problems)))


# %% tags=["hide-input"]
names = ["paper-iid", "paper-ood", "plus-iid", "plus-ood", "general-iid"]
page.checked(*map(check, names if real else filter(page.recorded, ["paper-sample"])))
if reason := records.load("baseline-iid").about.get("not_rerun"):
    page.say(f"The baseline's record is older than the rest. {reason}")

# %% [markdown]
# ## Limits
#
# - Each figure is one seed. The intervals cover the sampling of problems, not of training runs.
# - A figure that matches the paper's does not show that the two programs are alike. Ours searches
#   among readings, and the paper's parser had no such help.
# - Our rules were written while reading training problems, as the paper's were. That effort is a
#   kind of supervision that the neural baselines do not get.

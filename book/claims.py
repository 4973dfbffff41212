# %% [markdown]
# # The claims, one by one

# %%
from smart_lib.book import page
from smart_lib.book.verdicts import (
    FAILS,
    HOLDS,
    IN_PART,
    UNSETTLED,
    Check,
    Gap,
    best_baseline,
    equals,
    gains,
    overall,
    paired,
    points,
    reaches,
    unpaired,
)
from smart_lib.data.problems import TYPES
from smart_lib.evaluation import quoted, records
from smart_lib.evaluation.scoring import Share

TABLES, FULL = {"iid": quoted.TABLE_5, "ood": quoted.TABLE_6}, "NER + RE + Seq2Seq"
FOUND_AGAIN = 80  # per cent of a type's released problems
ours = {split: records.load(f"paper-{split}").scores.by_type for split in TABLES}
theirs = {split: table["SMART"] for split, table in TABLES.items()}
leads = {split: paired(f"paper-{split}", f"baseline-{split}") for split in TABLES}
rounds = {name: [Share(*n) for n in run] for name, run in records.load("figure-4").values.items()}
claims = {}


def claim(section, words, evidence, sentence, *checks):
    """File a claim under its section, with the place in a chapter that has its evidence."""
    claims.setdefault(section, []).append((words, evidence, " ".join(sentence.split()), checks))


def lead_checks(split):
    for kind, gap in leads[split].items():
        reported = theirs[split][kind] - TABLES[split]["MathEN"][kind]
        yield gains(f"Lead on {kind} problems", reported, gap)


def part_check(part, rest):
    reported = quoted.FIGURE_4_FINAL.get(rest)
    gain = reported and quoted.FIGURE_4_FINAL[FULL] - reported
    return gains(f"{part}, added to {rest}", gain, unpaired(rounds[FULL][-1], rounds[rest][-1]))


# %%
claim(
    "accuracy",
    "SMART answers four problems in five, and over three in five of the long ones",
    "10_evaluation.ipynb#the-random-split",
    f"""Ours answers {ours["iid"]["all"].percent:.1f}% and {ours["ood"]["all"].percent:.1f}%, beside
    the paper's {theirs["iid"]["all"]}% and {theirs["ood"]["all"]}%.""",
    *(reaches(f"All of {split}", theirs[split]["all"], ours[split]["all"]) for split in TABLES),
)
by_type = [reaches(f"{k}, {s}", theirs[s][k], ours[s][k]) for s in TABLES for k in TYPES]
split, kind = max(
    ((s, k) for s in TABLES for k in TYPES),
    key=lambda at: theirs[at[0]][at[1]] - ours[at[0]][at[1]].percent,
)
claim(
    "accuracy",
    "It does about as well on every type of problem",
    "10_evaluation.ipynb#the-length-split",
    f"""We reach {sum(c.verdict == HOLDS for c in by_type)} of the paper's {len(by_type)} figures.
    Our worst is {kind} on `{split}`: {ours[split][kind].percent:.1f}% against
    {theirs[split][kind]}%.""",
    *by_type,
)
weakest = min(leads["iid"], key=lambda kind: leads["iid"][kind].difference)
claim(
    "accuracy",
    "It beats a network that writes the equation directly",
    "10_evaluation.ipynb#the-random-split",
    f"""On the random split its lead over our plain Seq2Seq is {points(leads["iid"]["all"])},
    but on {weakest} problems {points(leads["iid"][weakest])}. The best baseline that the
    paper quotes has {best_baseline(quoted.TABLE_5)}%.""",
    *lead_checks("iid"),
)
longer = {name: Share(*count) for name, count in records.load("ood-longer").values.items()}
claim(
    "accuracy",
    "It keeps a wide lead on problems longer than it was trained on",
    "10_evaluation.ipynb#the-length-split",
    f"""On the length split the lead is {points(leads["ood"]["all"])}, where the paper's is
    {theirs["ood"]["all"] - quoted.TABLE_6["MathEN"]["all"]:.1f}. That split holds out the
    longest fifth of each type, so only {longer["paper-ood"].n} of its {ours["ood"]["all"].n:,}
    problems are longer than all training. On those SMART gets {longer["paper-ood"].percent:.1f}%
    and the baseline {longer["baseline-ood"].percent:.1f}%.""",
    *lead_checks("ood"),
    gains("Lead beyond all training", None, unpaired(longer["paper-ood"], longer["baseline-ood"])),
)

# %%
taught = {split: paired(f"paper-{split}", f"rules-{split}")["all"] for split in TABLES}
claim(
    "parts",
    "It learns from final answers alone",
    "10_evaluation.ipynb#what-each-part-adds",
    f"""Over the untrained rules, learning adds {points(taught["iid"])} on the random split, and
    {points(taught["ood"])} on the length split.""",
    *(gains(f"Over the initial parser, {split}", None, gap) for split, gap in taught.items()),
)
first, last = rounds[FULL][0], rounds[FULL][-1]
climb = quoted.FIGURE_4_FINAL[FULL] - quoted.FIGURE_4_ROUNDS[1]
claim(
    "parts",
    "Further rounds of learning make it much better",
    "10_evaluation.ipynb#what-each-part-adds",
    f"""The paper's Figure 4 climbs {climb} points after the first round. Ours goes from
    {first.percent:.1f}% to {last.percent:.1f}%, on a subsample of {last.n} problems.""",
    gains("The last round over the first", climb, unpaired(last, first)),
)
for words, part, rest in (
    ("Seq2Seq finds relations that the keyword rules miss", "Seq2Seq", "NER + RE"),
    ("Without the keyword rules, much is lost", "RE", "NER + Seq2Seq"),
    ("Learned tagging (NER) improves on the rules' tags", "NER", "RE + Seq2Seq"),
):
    check = part_check(part, rest)
    reported = f"The paper's gain is {check.paper}."
    claim(
        "parts",
        words,
        "10_evaluation.ipynb#what-each-part-adds",
        f"""Of the same {last.n}, ours answers {last.percent:.1f}% with that part, and without it
        {rounds[rest][-1].percent:.1f}%: {check.ours}.
        {reported if rest in quoted.FIGURE_4_FINAL else "The paper has no such ablation."}""",
        check,
    )
tuned, large = (
    Gap(row["difference"], row["interval"])
    for name in ("ner", "seq2seq")
    for row in [records.load(f"{name}-supplement").values["against"]["ours"]]
)
claim(
    "parts",
    "The supplement's larger networks answer more than our small ones",
    "08_seq2seq.ipynb#at-the-supplements-settings",
    f"""On part of the data, fine-tuning all of BERT for the taggers changes the accuracy by
    {points(tuned)}, and the larger Seq2Seq by {points(large)}. The paper tries no other sizes.""",
    gains("All of BERT fine-tuned, on motion problems", None, tuned),
    gains("Seq2Seq with 512 units, for 100 epochs", None, large),
)
trees = paired("paper-spacy-iid", "paper-iid")["all"]
claim(
    "parts",
    "Dependency trees help to link numbers with events",
    "06_linking.ipynb#what-the-trees-add",
    f"""spaCy's trees change the accuracy by {points(trees)}. The paper uses stanza's, and has no
    such ablation.""",
    gains("With trees, at inference", None, trees),
)

# %%
counted, drawn = records.load("data-set").values, records.load("table-1").values
claim(
    "data",
    "ASP6.6k is as the paper's Table 1 describes it",
    "05_data_set.ipynb#four-types",
    f"""The released files have {counted["problems"]["all"]:,} problems, of
    {counted["mean tokens"]["all"]:.1f} tokens on average. {counted["problems"]["motion"]:,} are of
    motion, where the paper prints {quoted.TABLE_1["problems"]["motion"]:,}, the supplement implies
    {quoted.MOTION_CLUSTER - quoted.MOTION_DROPPED:,} and the authors' notebook prints
    {quoted.MOTION_NOTEBOOK:,}. Our graphs have {drawn["mean relations"]["all"]:.1f} relations to
    the paper's {quoted.TABLE_1["mean relations"]["all"]:.1f}, but it does not say how it
    counted.""",
    *(
        equals(f"{row.capitalize()}, {kind}", figure, counted[row][kind], tolerance=0.05)
        if row in counted
        else equals(f"{row.capitalize()}, {kind}", figure, drawn[row][kind], tolerance=figure / 10)
        for row, figures in quoted.TABLE_1.items()
        for kind, figure in figures.items()
    ),
)
curation = records.load("curation").values
found = {k: Share(both, n) for k, (both, _, n) in curation["both, ours, released"].items()}
claim(
    "data",
    "Clustering Math23K gives its four types",
    "04_curation.ipynb#paper-versus-here",
    f"""With keywords of our own, on a fifth of Math23K, we find again
    {", ".join(f"{found[kind].percent:.0f}% of {kind}" for kind in TYPES)} problems.""",
    *(
        Check(f"Found again, {k}", "all", s, HOLDS if s.percent >= FOUND_AGAIN else FAILS)
        for k, s in found.items()
        if k in TYPES
    ),
)
dropped = Share(curation["motion"]["dropped"], curation["motion"]["before"])
reported = Share(quoted.MOTION_DROPPED, quoted.MOTION_CLUSTER)
claim(
    "data",
    "Keywords then clear the strays from the motion cluster",
    "04_curation.ipynb#step-3-keyword-filtering",
    f"""The supplement's keywords drop {reported.count} of {reported.n:,} problems. Ours drop
    {dropped.count} of {dropped.n}{"" if dropped.count else ", so here the step does nothing"}.""",
    reaches("Dropped from the cluster", reported.percent, dropped),
)


# %%
def badge(verdict):
    return f'<span class="verdict {verdict.replace(" ", "-")}">{verdict}</span>'


def show(section):
    for words, evidence, sentence, checks in claims[section]:
        link = f"[Chapter {int(evidence[:2])}](../notebooks/{evidence})"
        page.say(f"{badge(overall(checks))} **{words}.**\\\n{sentence} {link}.")
        marks = {HOLDS: "right", FAILS: "wrong"}
        page.table(
            (
                {"Figure": c.what, "Paper": c.paper, "Here": c.ours}
                | {"Verdict": page.mark(c.verdict, marks.get(c.verdict))}
                for c in checks
            ),
            caption="The figures",
            folded=True,
        )


def tally(section):
    verdicts = [overall(checks) for *_, checks in claims[section]]
    kinds = (v for v in (HOLDS, IN_PART, UNSETTLED, FAILS) if v in verdicts)
    return ", ".join(f"{verdicts.count(verdict)} {badge(verdict)}" for verdict in kinds)


headline = overall(claims["accuracy"][0][-1])
parts = [overall(checks) for *_, checks in claims["parts"]]
page.say(f"""**The paper's headline accuracy {"holds" if headline == HOLDS else "is not reached"}.
Of {len(parts)} claims about what its parts add, we can confirm only
{parts.count(HOLDS)}.** Our initial parser searches among readings, which the paper's did
not, and leaves the other parts less to do. So a gain that is not found here may still be real in
the authors' program. Ours is the model `paper`, with
[these departures](../notebooks/09_iterative_learning.ipynb#where-we-depart-from-the-paper).

- [Accuracy](#accuracy): {tally("accuracy")}
- [What each part adds](#what-each-part-adds): {tally("parts")}
- [The data](#the-data): {tally("data")}""")

# %% [markdown]
# ## Accuracy

# %%
show("accuracy")

# %% [markdown]
# ## What each part adds
#
# A part is left out by a switch at inference, and not by training again without it.

# %%
show("parts")

# %% [markdown]
# ## The data

# %%
show("data")

# %% [markdown]
# ## What was not tested
#
# - That the graphs help a learner. [The tutor](../notebooks/13_tutor.ipynb) is built on them, but
#   there was no study with pupils or teachers.
# - The authors' own baselines: MathEN, GroupATT, GTS and Graph2Tree. Their figures are quoted.
# - The supplement's own settings on all the data, and in every round of learning.
# - Clustering on all of Math23K, and stanza's published Chinese model.
# - Any training run with a second seed.
#
# ## How the verdicts are reached
#
# This page is generated from the recorded runs in `results/`. Brackets hold 95% intervals, which
# allow for the sampling of test problems and not for the training seed. The paper gives none.

# %%
page.say(f"""| A figure | Holds if |
|---|---|
| An accuracy or a share | Our interval reaches the paper's figure, or lies above it |
| A gain | Its interval is above zero. It is *not found here* if we measure none, or rule out one \
as large as the paper's. Otherwise it is *not settled* |
| A count | It is exact. Mean tokens must agree to the digit printed, and graph sizes within 10% |
| A type found by clustering | {FOUND_AGAIN}% of its released problems are found again |

A claim *holds in part* if only some of its figures hold.""")
page.table(
    (
        {"Record": name, "Set": about.get("split"), "Commit": about.get("commit")}
        | {"Made again by": about.get("command")}
        for name in records.names()
        for about in [records.load(name).about]
    ),
    caption="The recorded runs",
    folded=True,
)

# %% [markdown]
# # The claims, one by one
#
# Each figure and claim of the paper and its supplement stands here beside ours. The page is
# generated from the recorded runs in `results/`, and each verdict follows from a rule.
#
# | Verdict | Means |
# |---|---|
# | reproduced | The paper's figure is in our 95% interval, or within the tolerance stated |
# | differs | It is not. *Higher* or *lower* says where ours lies |
# | not testable here | This project has no way to check it |
# | not run | It could be checked, but `results/` has no such run |
#
# Our intervals allow for the sampling of test problems, and not for the training seed. The paper
# gives none. Among this many comparisons, a few would differ by chance alone.

# %%
from collections import Counter

from smart_lib.book import page
from smart_lib.book.verdicts import NOT_TESTABLE, Claim, accuracy, lead, share, value
from smart_lib.evaluation import quoted, records
from smart_lib.evaluation.scoring import Share
from smart_lib.studies import paper as studies

TABLES = {"iid": quoted.TABLE_5, "ood": quoted.TABLE_6}


def stored(record, *keys):
    """A figure of a recorded run, or None."""
    run = page.recorded(record)
    found = run.values if run else None
    for key in keys:
        found = found.get(key) if found else None
    return found


def ablation(name, at=None):
    """Figure 4 after a round, or after the last."""
    rounds = [Share(*counts) for counts in stored("figure-4", name) or ()]
    return dict(enumerate(rounds, 1)).get(at or len(rounds))


def accuracy_table(split):
    for model, row in TABLES[split].items():
        if ours := {"SMART": "paper", "MathEN": "baseline"}.get(model):
            for kind, theirs in row.items():
                yield share(f"{model}, {kind}", theirs, accuracy(f"{ours}-{split}", kind))
        else:
            theirs = ", ".join(map(str, row.values()))
            yield Claim(f"{model}: {', '.join(row)}", theirs, verdict=NOT_TESTABLE)


def main_claims():
    for split, table in TABLES.items():
        ours, rivals = accuracy(f"paper-{split}"), {m: row["all"] for m, row in table.items()}
        theirs = rivals.pop("SMART")
        best = max(rivals.values())
        yield share(f"SMART's accuracy on {split}", theirs, ours)
        versus = f"{theirs}% against {best}%"
        yield lead(f"It beats the best baseline's quoted figure on {split}", versus, ours, best)
        versus, baseline = f"{theirs}% against {rivals['MathEN']}%", accuracy(f"baseline-{split}")
        yield lead(f"It beats a plain Seq2Seq on {split}", versus, ours, baseline)
    yield Claim("Its graphs can be interpreted, and could drive a tutor", "", verdict=NOT_TESTABLE)


def figure_4():
    full = "NER + RE + Seq2Seq"
    for at, theirs in quoted.FIGURE_4_ROUNDS.items():
        yield share(f"The full model after round {at}", theirs, ablation(full, at), slack=1)
    for name, theirs in quoted.FIGURE_4_FINAL.items():
        yield share(f"{name}, at the end", theirs, ablation(name), slack=1)
    final = quoted.FIGURE_4_FINAL
    versus = f"{final[full]}% against {quoted.FIGURE_4_ROUNDS[1]}%"
    yield lead("Later rounds improve on the first", versus, ablation(full), ablation(full, 1))
    for part, rest in (("Seq2Seq", "NER + RE"), ("RE", "NER + Seq2Seq")):
        versus = f"{final[full]}% against {final[rest]}%"
        yield lead(f"{part} adds to {rest}", versus, ablation(full), ablation(rest))


def table_1():
    for row, figures in quoted.TABLE_1.items():
        counted = row in ("problems", "mean tokens")
        for kind, theirs in figures.items():
            ours = stored("data-set" if counted else "table-1", row, kind)
            tolerance = 0.05 if counted else 0.1 * quoted
            yield value(f"{row.capitalize()}, {kind}", theirs, ours, tolerance=tolerance)


def supplement():
    motion = stored("curation", "motion")
    dropped = motion and Share(motion["dropped"], motion["before"])
    theirs = Share(quoted.MOTION_DROPPED, quoted.MOTION_CLUSTER).percent
    yield share("Keywords drop few of the motion cluster", theirs, dropped)
    yield Claim("The size of that cluster", f"{quoted.MOTION_CLUSTER:,}", verdict=NOT_TESTABLE)
    yield Claim("Every dropped problem is off its type", "by hand", verdict=NOT_TESTABLE)
    implied, released = (
        quoted.MOTION_CLUSTER - quoted.MOTION_DROPPED,
        stored("data-set", "problems"),
    )
    yield value("Motion problems left after filtering", implied, released and released["motion"])
    yield value("Clusters, by the elbow (the authors' notebook)", 8, stored("curation", "elbow"))
    reported = quoted.TABLE_5["SMART"]["all"]
    yield share("SMART on iid, with dependency trees", reported, accuracy("paper-spacy-iid"))
    yield share("SMART on iid, with the supplement's settings", reported, accuracy("paper-gpu-iid"))


SECTIONS = {
    "The main claims": (
        main_claims(),
        "One model leads another if its whole interval is above the other's. Ours is the model "
        "`paper`. Its rules are our own, and it departs from the paper in ways that the chapters "
        "list, so a figure that matches does not show that the two programs are alike.",
    ),
    "Table 5: the random split": (
        accuracy_table("iid"),
        "Our stand-in for MathEN is a plain Seq2Seq, trained on gold equations. It is not the "
        "authors' code. The other three baselines are not implemented here.",
    ),
    "Table 6: the longest fifth held out": (accuracy_table("ood"), "The same models, on `ood`."),
    "Figure 4: rounds and ablations": (
        figure_4(),
        "The paper's figures are read off its plot, so they get a point of slack. RE is the "
        "keyword rules for relations. Our ablations are switches at inference, not new trainings, "
        "and were run on a fifth of the test set.",
    ),
    "Table 1: the data set": (
        table_1(),
        "Counts must be exact, and mean tokens equal to the digit printed. Agents, events and "
        "relations are counted in those of our graphs that give the right answer, and must be "
        "within a tenth of the paper's figure.",
    ),
    "The supplement": (
        supplement(),
        "We cluster a fifth of Math23K with keywords of our own, so only shares can be compared. "
        "Tables S1 to S3 are worked through in [the grammar chapter](../notebooks/02_grammar), and "
        "Figures S1 and S2 are redrawn in [the data chapter](../notebooks/05_data_set). "
        f"{studies.gpu_run()}",
    ),
}
claims = {title: list(rows) for title, (rows, _) in SECTIONS.items()}
everything = [claim for rows in claims.values() for claim in rows]
tally = Counter(claim.verdict.partition(":")[0] for claim in everything)
counts = ", ".join(f"**{verdict}** {n}" for verdict, n in tally.most_common())
page.say(f"The {len(everything)} rows below come out as: {counts}.")


def show(title):
    page.say(SECTIONS[title][1])
    page.table(
        (
            {"Claim": c.what, "Verdict": c.verdict, "Paper": c.paper, "Here": c.ours}
            for c in claims[title]
        ),
        caption=f"{title}. Brackets hold 95% intervals.",
    )


# %% [markdown]
# ## The main claims

# %%
show("The main claims")

# %% [markdown]
# ## Table 5: the random split

# %%
show("Table 5: the random split")

# %% [markdown]
# ## Table 6: the longest fifth held out

# %%
show("Table 6: the longest fifth held out")

# %% [markdown]
# ## Figure 4: rounds and ablations

# %%
show("Figure 4: rounds and ablations")

# %% [markdown]
# ## Table 1: the data set

# %%
show("Table 1: the data set")

# %% [markdown]
# ## The supplement

# %%
show("The supplement")

# %% [markdown]
# ## What was not run
#
# - The authors' own baselines: MathEN, GroupATT, GTS and Graph2Tree. Their figures are quoted.
# - Clustering on all of Math23K.
# - stanza's published Chinese model. The code that calls it is tested with a tiny trained one.
# - Any study with pupils or teachers, or any repeat of a training run with another seed.

# %%
for title, rows in claims.items():
    if missing := [claim.what for claim in rows if claim.verdict == page.NOT_RUN]:
        which = "; ".join(missing) if len(missing) <= 3 else f"{len(missing)} of its rows"
        page.say(f"*{title}* has no recorded run for: {which}.")

# %% [markdown]
# ## The recorded runs

# %%
ABOUT = ("split", "n", "supervision", "profile", "seed", "parser", "commit")
page.table(
    (
        {"Record": name} | {key.capitalize(): records.load(name).about.get(key) for key in ABOUT}
        for name in records.names()
    ),
    caption="The files of results/. Each also names its versions and its hardware.",
)

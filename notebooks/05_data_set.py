# %% [markdown]
# # What is in ASP6.6k?
#
# ```{admonition} The paper's claim
# ASP6.6k has 6,666 problems of four types, 31.1 words long on average (Table 1). Holding out the
# longest fifth tests whether a solver can go beyond what it was trained on.
# ```
#
# Before trusting a score, it pays to know the data behind it. We count the released files, look
# at their words and lengths, and check the splits and the labels. No test problem is shown.

# %% tags=["parameters"]
top_words = 10  # how many words of each cloud to gloss

# %% tags=["hide-input"]
from collections import Counter
from statistics import mean

from smart_lib.book import page
from smart_lib.data import curation, splits
from smart_lib.data.arithmetic import parse_equation
from smart_lib.data.problems import TYPES
from smart_lib.evaluation import quoted, records
from smart_lib.evaluation.scoring import Share
from smart_lib.figures import plots, style
from smart_lib.studies.data import describe, masked, tokens

real = page.real_data()
problems = [curation.segment(p) for p in splits.load("all" if real else "sample")]
by_type = {"all": problems} | {kind: [p for p in problems if p.type == kind] for kind in TYPES}
names = ("iid-train", "iid-test", "ood-train", "ood-test")
sets = {name: splits.load(name) for name in names} if real else {}

# %% tags=["hide-input"]
if real:
    longest = max(map(tokens, sets["ood-train"]))
    held = {kind: [p for p in sets["ood-test"] if kind in ("all", p.type)] for kind in by_type}
    longer = {k: Share(sum(tokens(p) > longest for p in held[k]), len(held[k])) for k in held}
    page.say(f"""The counts are nearly the paper's, but its test of length needs care. It holds
    out the longest fifth **of each type**, not of the whole. Motion problems are long, and so only
    **{longer["all"].percent:.0f}%** of that test set is longer than everything in training:
    {longer["motion"].percent:.0f}% of its motion problems, and
    {longer["relation"].percent:.0f}% of its relation problems.""")
    page.figure(
        plots.bars({k: s.percent for k, s in longer.items()}, x="Test problems (%)", y="Type"),
        caption=f"The share of the length split's test problems that have more than {longest} "
        "tokens, the most in any of its training problems. Counted just now.",
        alt=", ".join(f"{kind} {share.percent:.0f}%" for kind, share in longer.items()),
    )

# %% [markdown]
# ## Four types
#
# | Type | The story | For example |
# |---|---|---|
# | motion | Something travels | A car covers 217 km in 3.5 hours. How far does it go in 8? |
# | task | A whole is done in parts | Ming reads a sixth of a book, then 24 pages more... |
# | relation | Two quantities are compared | A foal weighs twice as much as a lamb... |
# | price | Something is bought or sold | What do 6 kg of haws cost at 7.4 yuan a kilogram? |
#
# A type is a topic, not a structure, and our solvers are never told it. Each problem comes with
# its text, that text split into *tokens* (words, numbers and punctuation), an equation and an
# answer.

# %% tags=["hide-input"]
lengths = {kind: list(map(tokens, group)) for kind, group in by_type.items()}
table_1 = {
    "problems": {kind: len(values) for kind, values in lengths.items()},
    "mean tokens": {kind: round(mean(values), 2) for kind, values in lengths.items()},
}
printed = quoted.TABLE_1["problems"]
page.table(
    (
        {"Type": kind, "Problems, paper": printed[kind]}
        | {"Problems, here": page.mark(count, None if count == printed[kind] else "key")}
        | {"Mean tokens, paper": quoted.TABLE_1["mean tokens"][kind]}
        | {"Mean tokens, here": table_1["mean tokens"][kind]}
        for kind, count in table_1["problems"].items()
    ),
    caption="The paper's Table 1, and the same counted just now. A count that differs is marked.",
)

# %% tags=["hide-input"]
if real:
    page.say(f"""The paper's four counts add up to {sum(printed[kind] for kind in TYPES):,}, not to
    its own total of {printed["all"]:,}, so its motion count looks like a slip. The authors give
    that count four ways in all. Every score in this book uses the released files.""")
    counts = {
        "The released files, counted just now": page.mark(len(by_type["motion"])),
        "The paper's Table 1": printed["motion"],
        f"The supplement: {quoted.MOTION_CLUSTER:,} less {quoted.MOTION_DROPPED} dropped": (
            quoted.MOTION_CLUSTER - quoted.MOTION_DROPPED
        ),
        "The output of the authors' notebook": quoted.MOTION_NOTEBOOK,
    }
    page.table(
        ({"Source": source, "Motion problems": count} for source, count in counts.items()),
        caption="Four counts of the motion problems.",
    )

# %% [markdown]
# Table 1 also counts agents, events and relations. Those need parse graphs, so they are in
# [chapter 10](10_evaluation.ipynb#the-size-of-a-situation).
#
# ## The words of each type
#
# These are the supplement's Figure S1. We leave out words of one character, which are mostly
# grammar, and 多少 (how many), which ends most problems of every type.

# %% tags=["hide-input"]
for kind in TYPES:
    counts = curation.word_counts(by_type[kind])
    counts = Counter({word: n for word, n in counts.items() if len(word) > 1 and word != "多少"})
    commonest = [word for word, _ in counts.most_common(top_words)]
    page.figure(
        plots.word_cloud(counts, colour=style.TYPE_COLOURS[kind]),
        caption=f"{kind.title()} problems. The most frequent words: {page.gloss(commonest)}.",
        alt=f"A cloud of Chinese words in {kind} problems, led by {page.gloss(commonest[:3])}.",
    )

# %% [markdown]
# ## Length
#
# Each type has a long tail, and motion lies farthest to the right. A cut at each type's own longest
# fifth therefore falls at a different length for each.

# %%
page.figure(
    plots.histograms(lengths, x="Length in tokens", y="Problems"),
    caption="Problem length, as in the supplement's Figure S2. Each dashed line is the mean.",
    alt="Five histograms of problem length. The means are "
    + ", ".join(f"{kind} {tokens:.0f}" for kind, tokens in table_1["mean tokens"].items()),
)

# %% [markdown]
# ## How the two splits cross
#
# The paper divides the same problems twice. The `iid` split holds out a random fifth, and the
# `ood` split the longest fifth of each type.

# %% tags=["hide-input"]
ids = {name: {problem.id for problem in members} for name, members in sets.items()}
if real:
    page.table(
        (
            {"Set": name, "Also in ood-train": len(ids[name] & ids["ood-train"])}
            | {"Also in ood-test": page.mark(len(ids[name] & ids["ood-test"]), kind)}
            for name, kind in (("iid-train", "key"), ("iid-test", None))
        ),
        caption="Where the problems of the random split fall in the length split.",
    )

# %%
if real:
    page.say(f"""{len(ids["iid-train"] & ids["ood-test"]):,} of the {len(ids["ood-test"]):,} `ood`
    test problems are in the `iid` training set. So each split needs weights of its own, and
    `smart evaluate` refuses to score a model on problems that it was trained on. Only
    {len(ids["iid-train"] & ids["ood-train"]):,} problems are in both training sets. Our rules
    were written, and our settings tuned, on that *pool*.""")
else:
    page.say("The sample has no splits, so they were not compared.")

# %% [markdown]
# ## Duplicates
#
# A test problem that repeats a training problem rewards memory. We count exact repeats, and
# repeats once every number is masked.

# %% tags=["hide-input"]
if real:
    page.table(map(describe, ("iid", "ood")), caption="Test problems that are also in training.")
repeated = len(problems) - len(set(map(masked, problems)))
page.say(f"In all, {repeated} of {len(problems):,} problems repeat another but for its numbers.")

# %% [markdown]
# ## Errata
#
# One check is mechanical: each gold equation should come to its gold answer.

# %%
agreeing = sum(parse_equation(p.equation).evaluate() == p.answer for p in problems)

# %%
page.say(f"That holds exactly for {agreeing:,} of the {len(problems):,} problems.")

# %% [markdown]
# An equation can still misread its story. These faults in ASP6.6k are known. They are
# model-labelled, and the list is not complete. Every score in this book uses the labels as
# published.
#
# | Ids | Fault |
# |---|---|
# | 5107, 13924 | The answer is wrong |
# | 951, 12581, 17472 | The text has 米 (metres) for 千米 (kilometres) |
# | 10431 | It is not a word problem |

# %% tags=["hide-input"]
if real:
    page.checked(
        *(
            records.check_value(value, "data-set", row, kind, tolerance=0.01)
            for row, figures in table_1.items()
            for kind, value in figures.items()
        )
    )

# %% [markdown]
# ## Limits
#
# ASP6.6k is cleaner and narrower than homework. Its fractions are bracketed, as in (1/6), and
# discounts such as 八折 (20% off) were rewritten as decimals. A score on it says little about
# problems from elsewhere, which [chapter 12](12_textbook.ipynb) takes up. It also has no
# development set, so we cut two from the pool: `dev-long`, the longest 15% of each type, and `dev`,
# a tenth of the rest.

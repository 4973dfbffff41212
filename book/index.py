# %% [markdown]
# # SMART, reproduced
#
# SMART {cite:p}`hong2021smart` solves story problems as a pupil is taught to: it works out the
# *situation* first, and the sums afterwards. Its authors never published their solver, so this book
# builds one and checks their claims. The problems are in Chinese, but you need none.
#
# <p class="launch"><a class="first" href="try.html">Try it in your browser</a>
# <a href="../notebooks/01_first_problem.html">Read chapter 1</a>
# <a href="install.html">Install</a></p>

# %%
from IPython.display import HTML

import smart_lib
from smart_lib.book import page
from smart_lib.book.verdicts import HOLDS, accuracy, paired, reaches
from smart_lib.evaluation import quoted, records
from smart_lib.evaluation.scoring import Share

result = smart_lib.solve(
    "一辆汽车从A城开往B城，上午3.5小时行了217千米，照这样的速度，"
    "再行4.5小时就到达B城．A、B两城相距多少千米？",
    model="rules",
)
hours, km, more = (f"{float(g.value):g}" for node in result.graph.nodes for g in node.given)
sums = "<br>".join(line.line.partition("（")[0] for line in result.working)
picture = f"""<div class="opening">
<div><b>The story</b><p>A <span class="agent">car</span> drives
<span class="world">from A to B</span>. It covers <span class="event">217 km in 3.5 hours</span>. At
this speed it needs <span class="event">4.5 hours more</span>. How far is it from A to B?</p></div>
<div><b>Its situation</b><div class="tree">
<span class="world">the route: ? km</span><span class="agent">the car</span>
<div><span class="event">{km} km<br>{hours} hours</span>
<span class="event">? km<br>{more} hours</span></div></div>
<small>Same speed, and together the route</small></div>
<div><b>The sums</b><p>{sums}</p><strong>{result.display} km</strong></div></div>"""
page.drawing(HTML(picture), caption="Solved from the Chinese while this page was built.")

# %% [markdown]
# ## What we found

# %%
ours = {split: records.load(f"paper-{split}").scores.by_type for split in ("iid", "ood")}
theirs = {split: quoted.ACCURACY[f"{split}-test"]["SMART"] for split in ours}
lead = paired("paper-ood", "baseline-ood")["all"].difference
held = all(reaches(s, theirs[s]["all"], ours[s]["all"]).verdict == HOLDS for s in ours)
ablations = records.load("figure-4").values
first, *_, last = (Share(*count).percent for count in ablations["NER + RE + Seq2Seq"])
untagged = Share(*ablations["RE + Seq2Seq"][-1]).percent
cmath = page.recorded("general-cmath")
textbook = cmath and (
    f"""- **It carries over to a real textbook.** Widened to shapes and more, it answers
    {cmath.scores.accuracy.percent:.0f}% of CMATH's problems for grades 1 to 6, and
    {cmath.scores.precision.percent:.0f}% of the answers that it gives are right."""
)
page.say(f"""- **The headline {"holds" if held else "is not reached"}.** Our SMART answers
{ours["iid"]["all"].percent:.1f}% of the
paper's random test set and {ours["ood"]["all"].percent:.1f}% of its long one, beside the paper's
{theirs["iid"]["all"]}% and {theirs["ood"]["all"]}%. On the long one it leads a plain neural solver
by {lead:.0f} points.
- **Not all of the rest does.** On a fifth of the test set, further rounds of learning
change ours by {last - first:+.1f} points, and learned tagging by {last - untagged:+.1f}.
Long motion problems get {ours["ood"]["motion"].percent:.0f}%, not
{theirs["ood"]["motion"]:.0f}%. [See each claim](claims.ipynb).
- **A learned ranking of the graphs does better:** {accuracy("plus-iid").percent:.1f}% and
{accuracy("plus-ood").percent:.1f}%, with more supervision than the paper allows itself.
{" ".join((textbook or "").split())}""")

# %% [markdown]
# ## On the paper's data
#
# ASP6.6k has two test sets. The random one (`iid`) is a fifth of its problems. The long one (`ood`)
# is the longest fifth of each type.

# %%
MODELS = {
    "baseline": "A plain Seq2Seq, which learns from equations (baseline)",
    "rules": "SMART's rules alone, untrained (rules)",
    "paper": "Our SMART, which learns from answers alone (paper)",
    "plus": "A learned ranking, from equations and model-written problems too (plus)",
}
page.table(
    (
        {"Model": about}
        | {
            name: page.mark(accuracy(f"{model}-{split}"), "key" if model == "paper" else None)
            for name, split in (("Random", "iid"), ("Long", "ood"))
        }
        for model, about in MODELS.items()
    ),
    caption="Answers right on the whole test sets, from the recorded runs, with 95% intervals. A "
    "refusal is wrong. The marked row is the one to hold against the paper.",
)

# %% [markdown]
# Our SMART is a reading of the paper, with
# [these departures](../notebooks/09_iterative_learning.ipynb#where-we-depart-from-the-paper).
#
# ## On textbook problems
#
# Homework is more varied than ASP6.6k. The default model, `general`, is trained for it, and refuses
# what it is unsure of. `small` is the same on a small encoder, and is the one in your browser.

# %%
SETS = {"CMATH": "cmath", "Ape210K": "ape210k", "Math23K": "math23k"}
runs = {
    (name, model): run.scores
    for name, key in SETS.items()
    for model in ("general", "small")
    if (run := page.recorded(f"{model}-{key}"))
}
if runs:
    page.table(
        (
            {"Test set": name, "Model": model, "Problems": scores.accuracy.n}
            | {"Right": page.mark(scores.accuracy, "key" if model == "general" else None)}
            | {"Of the answers given, right": scores.precision}
            for (name, model), scores in runs.items()
        ),
        caption="Whole test sets at default settings, from the recorded runs, with 95% intervals.",
    )
else:
    page.say(f"Their measurement on textbook sets: {page.NOT_RUN}.")

# %% [markdown]
# ## Where to go
#
# | To | Read |
# |---|---|
# | See which of the paper's claims hold | [The claims, one by one](claims.ipynb) |
# | Understand SMART in an hour | The chapters, from [the first](../notebooks/01_first_problem) |
# | See what a model gets wrong | [The explorer](explorer.md) |
# | Solve your own problems | [Install](install.md), then [Solving](solving.md) |
# | Mark working, or make a worksheet | [In the classroom](classroom.md), [写给老师](teachers.md) |
# | Rerun a chapter, or train on a GPU | [Colab and Drive](colab.md) |

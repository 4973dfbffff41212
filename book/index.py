# %% [markdown]
# # SMART, reproduced
#
# SMART solves algebra story problems the way that a pupil is taught to: it works out the
# *situation* first, and the sums afterwards. Its authors {cite:p}`hong2021smart` published their
# data but not their solver. This book is an open implementation that you can read, rerun and use,
# with a check of each of the paper's claims. The problems are in Chinese, but you need none.
#
# ## From a story to an answer
#
# > A car drives from city A to city B. In the morning it covers 217 km in 3.5 hours. At this
# > speed, another 4.5 hours will bring it to city B. How many km apart are the two cities?

# %%
import smart_lib
from smart_lib.book import page
from smart_lib.book.verdicts import accuracy

CAR = (
    "一辆汽车从A城开往B城，上午3.5小时行了217千米，照这样的速度，"
    "再行4.5小时就到达B城．A、B两城相距多少千米？"
)
result = smart_lib.solve(CAR, model="rules")
page.drawing(
    result,
    caption="Solved while this page was built. 汽车 is the car, 小时 hours and 千米 kilometres.",
)

# %% [markdown]
# To try one of your own, [install the project](install.md) and run `smart solve "TEXT"`.
#
# ## Results
#
# Models are scored on ASP6.6k, the paper's data set. The `iid` test set is a random fifth of it.
# The `ood` test set is the longest fifth, and asks whether a model can go beyond its training.

# %%
MODELS = {
    "baseline": ("A plain Seq2Seq, like the paper's MathEN", "MathEN"),
    "rules": ("The initial parser, with no training", None),
    "paper": ("SMART as published, from final answers alone", "SMART"),
    "plus": ("A learned ranking of graphs; also uses gold equations and composed problems", None),
}


def figures(model, quoted):
    cells = {}
    for split in ("iid", "ood"):
        table = quoted.ACCURACY[f"{split}-test"]
        cells[f"{split}, here"] = accuracy(f"{model}-{split}") or page.NOT_RUN
        cells[f"{split}, paper"] = f"{table[quoted]['all']}%" if quoted else ""
    return cells


page.table(
    ({"Model": model} | figures(model, quoted) for model, (_, quoted) in MODELS.items()),
    caption="Answers right, from the recorded runs, with 95% intervals. A refusal is wrong.",
)
page.say("\n".join(f"- `{model}`: {about}." for model, (about, _) in MODELS.items()))

# %%
if run := page.recorded("general-practice"):
    scores = run.scores
    page.say(f"""Real homework is more varied than ASP6.6k, so there is one more model, `general`.
    On {scores.accuracy.n} held-out Ape210K problems, many of them out of scope, it answers
    {scores.answered}, and {scores.precision} of those answers are right.""")
else:
    page.say(f"The model for real homework is `general`. Its measurement: {page.NOT_RUN}.")

# %% [markdown]
# ## Where to go
#
# | To | Read |
# |---|---|
# | See which of the paper's claims hold | [The claims, one by one](claims.ipynb) |
# | Understand SMART in an hour | The chapters, from [the first](../notebooks/01_first_problem) |
# | See what a model gets wrong | [The explorer](explorer.md) |
# | Solve your own problems | [Install](install.md), then [Solving](solving.md) |
# | Rerun a chapter, or train on a GPU | [Colab and Drive](colab.md) |

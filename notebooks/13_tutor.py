# %% [markdown]
# # A tutor
#
# ```{admonition} The paper's claim
# A situation model can be interpreted, so it could help to teach. The paper leaves that to later.
# ```
#
# This chapter builds that tutor. From a problem's graph, and by rule alone, it writes the working
# as a Chinese textbook would, draws it, marks a pupil's attempt, and makes more problems like it.
# The problem that we follow is: *A book has 150 pages. On the first day 2/5 of it is read, and on
# the second day 36 pages. How many pages are left?*

# %% tags=["parameters"]
count = 4  # variants on the worksheet
seed = 0

# %% tags=["hide-input"]
from collections import Counter

import smart_lib
from smart_lib.book import page
from smart_lib.book.diagrams import Box
from smart_lib.evaluation.scoring import Share
from smart_lib.tutor import marking, variants
from smart_lib.tutor.reasons import gloss

problem = "一本书有150页，第一天看了全书的2/5，第二天看了36页，还剩多少页？"
general = smart_lib.load("general")
result = general.solve(problem)
runs = (page.recorded(f"tutor-{name}") for name in ("working", "audit", "reasons", "marking"))
truth, audit, reasons, marks = (run and run.values for run in runs)

# %% tags=["hide-input"]
if truth and audit and marks:
    gold, planted = Counter(marks["gold"]), sum(map(Counter, marks["planted"].values()), Counter())
    page.say(f"""In the recorded runs, {len(truth["flawed"])} of {sum(truth["workings"].values()):,}
    workings failed a proofreading of every line, and {sum(audit["fit"].values())} of
    {sum(audit["read"].values())} could go on a blackboard unchanged (model-labelled). The marker
    calls {gold["wrong"]} of {gold.total()} right workings wrong, and finds
    {planted["found"] / planted.total():.0%} of
    planted faults at their line.""")
page.drawing(
    result,
    caption="The working and its bar model, computed just now. Each line says what it finds, then "
    "the sum, then why. 页 is a page, 第一天 and 第二天 the two days, and 答 the answer.",
)

# %% [markdown]
# ## From a graph to a working
#
# The graph says what is true, and not in what order to find it. The tutor takes the order that a
# pupil would: it goes on for as long as some fact has only one unknown.

# %% tags=["hide-input"]
page.diagram(
    (
        Box("The graph's facts", "Each with the reason that a textbook gives for it", "data"),
        Box("Turn a fact round", "Whichever has one unknown left, for as long as there is one"),
        (
            Box("Stuck: gather a·x = b", "If b ÷ a can be told as arithmetic, tell it so"),
            Box("Or take a whole as 1", "If the answer does not depend on its size"),
            Box("Or set up an equation", "解：设……为x (let … be x)"),
        ),
        Box("Name each step", "In the problem's own words, or by quoting its question"),
        Box("The lines, one expression, and the 答", "", "data"),
    ),
    caption="How a working is derived. No step is learned, so it serves every model.",
)

# %% [markdown]
# Textbooks teach several named methods, and most are one idea: gather an equation into a·x = b
# without working out a or b, and then divide. What a adds up gives the method its name.

# %% tags=["hide-input"]
METHODS = {
    "相遇, meeting": "两地相距360千米，甲车每小时行50千米，乙车每小时行40千米，"
    "两车同时相向而行，几小时后相遇？",
    "工程, a shared job": "一项工程，甲单独做6天完成，乙单独做3天完成，两人合作几天完成？",
    "和倍, sum and multiple": "桃树和梨树共120棵，梨树的棵数是桃树的3倍，桃树有多少棵？",
    "假设法, false position": "笼里有鸡和兔共12只，一共有34条腿，兔有多少只？",
}
page.table(
    (
        {"Method": method, "In one expression": page.mark(solved.expression)}
        | {"The last line's reason": gloss(solved.working[-1].why, solved.graph)}
        for method, solved in zip(METHODS, general.solve_many(METHODS.values()), strict=True)
    ),
    caption="Four classic problems, solved just now: two cars 360 km apart at 50 and 40 km/h; a "
    "job of 6 days or 3; 120 trees in two kinds, one 3 times the other; 12 hens and rabbits with "
    "34 legs.",
)

# %% [markdown]
# ## Marking
#
# A pupil need not take our route, and may reach the right number by luck. So the marker asks what
# each line *means*. It gives the problem's numbers other values, and works the line again. Two
# routes that agree whatever the numbers are find the same thing.

# %%
attempts = {
    "Our route": "150×2/5=60\n150-60-36=54",
    "Another route": "150×(1-2/5)=90\n90-36=54（页）",
    "An equation": "x+36=150×3/5\nx=54",
    "A slip, carried on": "150×2/5=50\n150-50-36=64",
    "A share of the wrong base": "150-36=114\n114×2/5=45.6\n114-45.6=68.4",
    "The right number by luck": "36÷2×3=54",
    "Stopped early": "150×2/5=60",
}
marked = {name: marking.mark(result, working) for name, working in attempts.items()}

# %% tags=["hide-input"]
page.table(
    (
        {"Attempt": name, "Its lines": attempts[name].replace("\n", "; ")}
        | {"Verdict": page.mark(m.verdict, m.verdict if m.verdict in ("right", "wrong") else None)}
        | {"Fault": m.kind and f"line {m.line}: {m.kind}"}
        for name, m in marked.items()
    ),
    caption="Seven model-written attempts, marked just now.",
)
page.say(f"""To name a fault, the marker looks for one small change to one line after which the
pupil's own later lines reach the answer. A hint then points to the first step of ours that the
pupil has not found. For the attempt that stopped early, it is: {marked["Stopped early"].hint}""")

# %% [markdown]
# Marking right work as wrong is the worst fault that a marker can have. So the verdict is `unsure`
# when the solver is unsure, or when only the voter proposed the graph, unless a line is false as
# plain arithmetic. `smart check --input FILE` marks a whole class, and counts its mistakes.
#
# ## A worksheet
#
# New numbers go into the graph, and into the text at the same spans. A variant is kept only if its
# whole numbers stay whole, its parts stay under their whole, and the model, reading the new text
# afresh, gives the answer that the old graph gives.

# %%
sheet = variants.vary(result.graph, general.solve_many, count, seed)

# %% tags=["hide-input"]
page.table(
    (
        {"Problem": each.text, "In one expression": each.expression, "Key": page.mark(each.display)}
        for each in sheet
    ),
    caption=f"A sheet of {len(sheet)} variants, made just now. smart worksheet prints them for "
    "Word or the browser, with room to write and the key on its own page.",
)

# %% [markdown]
# ## Is the working true, and fit to show?
#
# A second program reads each working back as text. It checks every line, and that the last line and
# the one expression give the answer. That says nothing of the words, so a language model also read
# a seeded draw of those with right answers, and failed any in which a teacher would have to change
# a name, a unit, a reason, the route or the 答. Another draw of 100 can differ by several.

# %% tags=["hide-input"]
if truth and audit:
    page.table(
        (
            {"Graph from the": source, "Workings proofread": number}
            | {"Read": audit["read"].get(source, 0), "Fit": page.mark(audit["fit"].get(source, 0))}
            for source, number in truth["workings"].items()
        ),
        caption=f"The workings of general for {truth['problems']:,} development problems, from the "
        "recorded runs. The last column is model-labelled.",
    )
    page.say(f"""The workings have {truth["lines"]:,} lines, and {len(truth["flawed"])} of the
    workings failed. A line fails if it is false, and also if it cannot be checked, as when a letter
    stands for a root that is not exact. The reader's objections were to:
    {"; ".join(f"{fault} ({number})" for fault, number in audit["faults"].items())}.""")

# %% [markdown]
# InterMWP {cite:p}`yang2022logicsolver` has problems whose steps its annotators labelled with
# relations, such as time = distance ÷ speed. Where our working has the same operation and result,
# we compare the quantity that each reason finds. Our table of synonyms is model-written.

# %% tags=["hide-input"]
if reasons:
    steps = Counter(reasons["steps"])
    compared = steps.total() - steps["no such line"]
    page.table(
        (
            {
                "Our reason": verdict,
                "Steps": steps[verdict],
                "Share": Share(steps[verdict], compared),
            }
            for verdict in ("same", "more or less specific", "differs")
        ),
        caption=f"{compared} labelled steps of InterMWP, less its copies of test problems, from "
        "the recorded run. More or less specific is, say, base × share for income × tax rate. "
        f"Another {steps['no such line']} steps are not on our route.",
    )

# %% [markdown]
# ## Is the marking right?
#
# We wrote out the gold equation of each problem that `general` solves, one operation to a line.
# Then we planted one fault in one line, and carried it on as a pupil would.


# %% tags=["hide-input"]
def outcomes(fault, counts, wanted):
    total, others = sum(counts.values()), Counter({k: n for k, n in counts.items() if k != wanted})
    return {
        "Fault": fault,
        "As it should be": page.mark(Share(total - others.total(), total)),
        "Unsure": others["unsure"],
        "Wrongly blamed": others["wrong"] + others["at another line"],
        "Let pass": others["incomplete"] + others["right"],
    }


if marks:
    page.table(
        [outcomes("none", marks["gold"], "right")]
        + [outcomes(fault, counts, "found") for fault, counts in marks["planted"].items()],
        caption="Marks on practice and dev, from the recorded run. A gold equation should be "
        "right, and a fault found at its line. Let pass is incomplete, or right for a fault.",
    )

# %% [markdown]
# ## Limits
#
# - A working is only as right as its graph. A misread problem gets true lines and a wrong answer,
#   and the marker may then blame a pupil who is right. A key in the `answer` column prevents that.
# - No real pupil's work was marked. Planted faults are tidier than children's, and come one at a
#   time.
# - Names are cut from the problem's clauses by word lists, so an odd clause gives a clumsy one.
# - The voter's graphs have no story. Where units do not say what a step finds, its line names only
#   the operation, and there is no picture. They are rare.
# - The marker reads typed arithmetic, and equations that are linear in one unknown. Anything else
#   is `unsure`, with the line named.

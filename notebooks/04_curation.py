# %% [markdown]
# # Cutting a data set from Math23K
#
# ```{admonition} The paper's claim
# Clustering Math23K, then dropping the problems that have none of their cluster's keywords, gives
# ASP6.6k. The keywords only remove noise: the motion cluster loses 28 of its 1,732 problems.
# ```
#
# Math23K is some 23,000 Chinese word problems of every kind, from geometry to bare sums. SMART's
# grammar is meant for stories, so its authors kept four types: motion, task, relation and price.

# %% tags=["parameters"]
corpus = "math23k-fifth"  # or "math23k" for all of it, or the path of your own file
clusters = 8  # the authors' choice
seed = 0

# %% tags=["hide-input"]
from smart_lib.book import page
from smart_lib.book.diagrams import Box
from smart_lib.data import curation, splits
from smart_lib.data.problems import TYPES, read_problems
from smart_lib.evaluation import quoted, records
from smart_lib.evaluation.scoring import Share
from smart_lib.figures import plots

real = False  # whether this is Math23K, and so can be held against ASP6.6k
if corpus not in ("math23k-fifth", "math23k"):
    problems = read_problems(corpus)
elif real := page.real_data():
    problems = splits.load(corpus)
else:
    corpus, problems = "sample", splits.load("sample")

agreed = records.load("curation").values["both, ours, released"]
recall = {kind: Share(agreed[kind][0], agreed[kind][2]) for kind in TYPES}
page.say(f"""Repeating their method finds **{recall["motion"].percent:.0f}%** of their motion
problems and **{recall["price"].percent:.0f}%** of their price problems, but only
{recall["task"].percent:.0f}% of the task and {recall["relation"].percent:.0f}% of the relation
problems. Journeys and prices have vocabularies of their own. A task or a comparison can be about
anything, so those two types lean on choices that the authors did not publish.""")
page.figure(
    plots.bars(recall, x="Released problems that we find (%)", y="Type"),
    caption="How much of ASP6.6k the method finds again within a fifth of Math23K, from the "
    "recorded run, with 95% intervals.",
    alt=", ".join(f"{kind} {share.percent:.0f}%" for kind, share in recall.items()),
)
page.say(f"""The rest of this page is computed just now, in three steps, from the
{len(problems):,} problems of `{corpus}`.""")
page.diagram(
    (
        Box("Cluster", "Group the problems by their words"),
        Box("Name", "Give a cluster a type by its most frequent words, or leave it out"),
        Box("Filter", "Drop the problems that have none of their cluster's keywords"),
    ),
    caption="From a corpus to a data set.",
)

# %% [markdown]
# ## Step 1: how many clusters?
#
# Chinese is written without spaces, so each problem is first split into words. TF-IDF then turns
# it into a vector in which a word counts for more the rarer it is, and k-means groups the
# vectors. More clusters always fit better. The elbow method looks for the point at which one
# more stops helping much.

# %%
curve = curation.inertias(problems, range(2, 21, 2), seed)
bend = curation.elbow(curve)

# %%
page.figure(
    plots.lines({"k-means": curve}, x="Clusters, k", y="Inertia", mark=(bend, "elbow")),
    caption="Inertia, the sum of squared distances to the cluster centres, for each even k.",
    alt=f"A falling curve of inertia against k, from 2 to 20, which bends most at k = {bend}.",
)

# %%
page.say(f"""The curve lies farthest below the line between its ends at k = {bend}. Text seldom
gives a sharp elbow, so the choice is partly taste. We go on with k = {clusters}.""")

# %% [markdown]
# ## Step 2: what is each cluster about?
#
# The authors read each cluster's 50 most frequent words, and gave it a type by hand. To make
# that repeatable, we keep a list of keywords for each type. A cluster takes the type whose
# keywords occur in most of its problems, and is left out if no list covers enough of it.

# %%
result = curation.curate(problems, clusters=clusters, seed=seed)

# %% tags=["hide-input"]
usual = curation.word_counts(problems)
everywhere = {word for word, _ in usual.most_common(6)}
page.table(
    (
        {"Size": len(c.problems), "Type": page.mark(c.type) if c.type else "left out"}
        | {"Words": page.gloss([word for word in c.frequent if word not in everywhere][:8])}
        for c in result.clusters
    ),
    caption="Each cluster's most frequent words, less the six commonest of the whole corpus.",
)
page.table(
    ({"Size": len(c.problems), "Words": page.gloss(c.frequent)} for c in result.clusters),
    caption=f"All {curation.FREQUENT} words of each cluster",
    folded=True,
)

# %% [markdown]
# Look at the units: kilometres, pages, kilograms. Word counts tell what a story is about,
# and say little of how its numbers are related.
#
# ## Step 3: keyword filtering
#
# A cluster's keywords are those of its type that are among its 50 words. A problem with none of
# them is dropped.

# %% tags=["hide-input"]
summary = {row["type"]: row for row in result.summary()}
page.table(
    (
        {"Type": kind, "Before": row["before"], "Dropped": page.mark(row["dropped"])}
        | {"Keywords": page.gloss(row["keywords"].split())}
        for kind, row in summary.items()
    ),
    caption="How many problems of each type the keywords drop.",
)

# %% tags=["hide-input"]
motion, theirs = summary["motion"], Share(quoted.MOTION_DROPPED, quoted.MOTION_CLUSTER)
effect = "" if motion["dropped"] else "So on our motion cluster the keywords do nothing at all."
page.say(f"""Motion loses {motion["dropped"]} of {motion["before"]:,} problems here, beside the
supplement's {theirs.count} of {theirs.n:,} ({theirs.percent:.1f}%). {effect} Our list has
{len(motion["keywords"].split())} words and the supplement names only six of its own, so ours may be
the looser. It gives no count for the other types.""")

# %% [markdown]
# ### What was dropped
#
# These are the shortest problems that each type lost. Test problems are never shown.

# %% tags=["hide-input"]
held_out = ("iid-test", "ood-test", "math23k-test")
tests = [problem for name in held_out if splits.available(name) for problem in splits.load(name)]
hidden = {problem.text for problem in tests} | {problem.id for problem in tests}
examples = []
for kind in TYPES:
    lost = [p for c in result.clusters if c.type == kind for p in c.dropped]
    shown = [p for p in lost if hidden.isdisjoint({p.id, p.text})]
    examples += [(kind, p) for p in sorted(shown, key=lambda p: len(p.text))[:2]]

# %% tags=["hide-input"]
ABOUT = {  # model-written, by Math23K id
    "4025": "A bare sum that happens to be in metres",
    "12491": "Another bare sum in metres",
    "15032": "An average over classes, with no comparison",
    "133": "A true comparison of boys and girls, worded with none of the keywords",
    "15103": "Buying furniture, with no price given",
}


def about(problem):
    return ABOUT.get(problem.id) or page.gloss(curation.words(problem))


if examples:
    page.table(
        ({"From": kind, "Problem": p.text, "About": about(p)} for kind, p in examples),
        caption="Problems with none of their cluster's keywords.",
    )
else:
    page.say("There is no dropped problem to show.")

# %% [markdown]
# Filtering cuts both ways. It removes a bare sum that only shares a unit with its cluster, and
# also a true problem of the type that happens to use other words.
#
# ## Paper versus here
#
# ASP6.6k keeps Math23K's ids, so we can tell which problems of this corpus the authors kept.
# *Precision* is the share of ours that they released under the same type, and *recall* is the
# share of theirs that we found.

# %% tags=["hide-input"]
found = {}
if real:
    ids = {problem.id for problem in problems}
    released = [problem for problem in splits.load("all") if problem.id in ids]
    for kind in (*TYPES, "all"):
        sets = ([p for p in s if kind in (p.type, "all")] for s in (result.kept, released))
        both, ours, theirs = curation.agreement(*sets)
        found[kind] = {"Precision": Share(both, ours), "Recall": Share(both, theirs)}
    page.table(
        (
            {"Type": kind, "Ours": row["Precision"].n, "Released": row["Recall"].n} | row
            for kind, row in found.items()
        ),
        caption="Our data set against ASP6.6k, within this corpus, with 95% intervals.",
    )

# %% tags=["hide-input"]
if real:
    page.say(f"""Precision runs from {min(row["Precision"].percent for row in found.values()):.0f}%
    to {max(row["Precision"].percent for row in found.values()):.0f}%. So the method also keeps
    many problems that the authors left out, or gave to another type.""")
else:
    page.say("Only Math23K can be compared with ASP6.6k, so that step was not run.")
if real and (corpus, clusters, seed) == ("math23k-fifth", 8, 0):
    page.checked(records.check_value(motion["after"], "curation", "motion", "after", tolerance=20))

# %% [markdown]
# ## Limits
#
# - The keyword lists are ours and model-chosen, since the authors did not publish theirs. We saw
#   the released data's frequent words first, so precision and recall are not a blind test.
# - We count words of one character, such as 元 (yuan), and run k-means in full. The authors'
#   notebook uses mini-batches. On a fifth of Math23K, those and scikit-learn's default of
#   dropping such words leave most problems in one cluster.
# - The rest of the book uses ASP6.6k as released, not the set made here.
#
# To curate a file of your own, set `corpus` above, or run `smart curate`: see
# [the command reference](../book/reference.md).

# %% [markdown]
# # Learning to tag: the two NER models
#
# ```{admonition} The paper's claim
# Two named-entity taggers built on BERT can take over from the tagging rules. One finds rates,
# amounts and totals. The other finds the world, agents, events and relations, which nest. Nobody
# labels anything: the labels come from graphs that reached the right answer.
# ```

# %% tags=["parameters"]
profile = "quick"  # "cpu" is the packaged model's size, and "gpu" has the supplement's settings
seed = 0
checkpoints = None  # a folder in which an interrupted run can resume
problem = "一辆汽车3小时行了180千米，照这样的速度，5小时行多少千米？"
answer = 300

# %% tags=["hide-input"]
from statistics import fmean

import torch

from smart_lib.book import diagrams, page
from smart_lib.data import splits
from smart_lib.evaluation import records
from smart_lib.evaluation.scoring import Share
from smart_lib.figures import plots
from smart_lib.neural.encoder import Encoder
from smart_lib.neural.fitting import best_device, fit
from smart_lib.paper import iterative, ner
from smart_lib.paper.examples import ATTRIBUTE_ROWS, NODE_ROWS, size
from smart_lib.paper.profiles import PROFILES
from smart_lib.studies import supplement
from smart_lib.text.reader import read

settings, ROWS = PROFILES[profile], ATTRIBUTE_ROWS + NODE_ROWS
LABELS = [label for row in ROWS for label in row]
packaged = {label: 100 * records.load("ner").values[label]["f1"] for label in LABELS}
numbers, hardest = [packaged[label] for label in ATTRIBUTE_ROWS[0]], min(LABELS, key=packaged.get)
ablations = records.load("figure-4").values
on, off = (Share(*ablations[parts][-1]) for parts in ("NER + RE + Seq2Seq", "RE + Seq2Seq"))

# %%
page.say(f"""**The taggers learn the labels, but the answers hardly need them.** Those of the
packaged `paper` model find rates, amounts and totals with an F1 of {min(numbers):.0f} to
{max(numbers):.0f}, and do worst on {hardest}, at {packaged[hardest]:.0f}. Yet in the recorded
ablation, on {on.n} test problems, the model gets {on.count} right with them and {off.count}
without. They learn from the rules, which are still there when they are switched off.""")
page.figure(
    plots.bars(packaged, x="F1 of exact spans (%)", y="Label"),
    caption="How well the packaged taggers agree with automatic labels on the iid test set, "
    "recorded. The paper reports no figure for its taggers.",
    alt=", ".join(f"{label} {f1:.0f}" for label, f1 in packaged.items()),
)

# %% [markdown]
# ## How a tagger works
#
# A tagger gives each character a tag in the BIOS scheme: **B** begins a span, **I** is inside one,
# **O** is outside, and **S** is a span of a single character. Attributes never overlap, so they
# share one row of tags. An agent lies inside its event, so each kind of node has a row to itself.

# %%
page.diagram(diagrams.NER, caption="From characters to tags.")

# %% [markdown]
# ## From an answer to labels
#
# The initial parser looks for a graph that gives the known answer. That graph says what each
# number is and which words belong to which event, so we can read labels off it. This chapter's
# problem is: *A car covers 180 km in 3 hours. At that speed, how far does it go in 5?*

# %%
[lesson] = iterative.first_lessons({"worked": iterative.Exercise(read(problem), answer)})
example = lesson.labelled


# %% tags=["hide-input"]
def spans(entities, label, right=None):
    """The words of a label's spans, marked if we know which are right."""
    for start, end in sorted(span for kind, span in entities if kind == label):
        verdict = right and ("right" if (label, (start, end)) in right else "wrong")
        yield page.mark(example.text[start:end], verdict)


wanted = ner.taggable(example, ROWS)
page.table(
    ({"Label": k, "Spans": list(spans(wanted, k)) or "none"} for k in LABELS),
    caption=f"The automatic labels of {problem} ({page.gloss_of(problem)})",
)
tags = {"/".join(row): ner.to_tags(example, row) for row in ROWS}
page.table(
    ({"Character": c} | {k: tags[k][at] for k in tags} for at, c in enumerate(example.text)),
    caption="The same labels as tags, character by character.",
    folded=True,
)

# %% [markdown]
# ## Training
#
# We do the same for a training set, and for a development set that the taggers will not see. A
# problem for which the parser finds no right graph has no labels, and is left out.

# %% tags=["hide-input"]
real, sample = page.real_data(), splits.load("sample")
training = settings.sample(splits.load("fit") if real else sample[::2], seed)
held_out = settings.sample(splits.load("dev") if real else sample[1::2], seed)
taught, unseen = (
    [one.labelled for one in iterative.first_lessons(iterative.exercises(problems))]
    for problems in (training, held_out)
)
folder = page.workspace(checkpoints, f"ner-{profile}-{seed}")
frozen = settings.tuning == "frozen"
shared = Encoder(layers=settings.layers).to(best_device()) if frozen else None
if shared:
    shared.remember([one.text for one in taught])

# %%
page.say(f"""That labels {len(taught):,} of {len(training):,} training problems, and {len(unseen)}
of {len(held_out)} held out. The paper fine-tunes all of BERT under a linear layer, which takes
hours on a CPU. A frozen BERT is run just once, and needs a small Bi-LSTM on top. This run, with
the `{profile}` profile, uses {settings.layers} layers of bert-base-chinese,
{"frozen" if frozen else "all fine-tuned"}, for {settings.ner.epochs} epochs.""")

# %%
taggers, losses = [], {}
for name, rows in {"Attributes": ATTRIBUTE_ROWS, "Nodes": NODE_ROWS}.items():
    encoder = shared or Encoder(layers=settings.layers, tuning=settings.tuning)
    torch.manual_seed(seed)
    taggers.append(tagger := ner.Tagger(encoder, rows, settings.ner_hidden).to(best_device()))
    options = {"seed": seed, "size": size, "checkpoint": folder / f"{name}.safetensors"}
    losses[name] = fit(tagger, taught, tagger.loss, settings.ner, **options)

# %%
page.figure(
    plots.lines(
        {name: dict(enumerate(curve, 1)) for name, curve in losses.items()},
        x="Epoch",
        y="Cross-entropy per tag",
    ),
    caption=f"The training loss of the two taggers on {len(taught):,} problems, just now.",
    alt="; ".join(f"{n}: from {c[0]:.2f} to {c[-1]:.2f}" for n, c in losses.items()),
)

# %% [markdown]
# ## What these taggers learned
#
# Here is our problem again, tagged by the networks alone. A span is right only if its label and
# both of its ends match, so one that is a character short, or broken in two, is wrong.

# %%
found = ner.tag(taggers, [one.text for one in (example, *unseen)])
now = ner.agreement({one.text: ner.taggable(one, ROWS) for one in unseen}, found)

# %% tags=["hide-input"]
ours = found[example.text]
page.table(
    (
        {"Label": k, "Automatic": list(spans(wanted, k)) or "none"}
        | {"Tagged": list(spans(ours, k, wanted)) or "none"}
        for k in LABELS
    ),
    caption=f"The taggers of the {profile} profile find {len(ours & wanted)} of the "
    f"{len(wanted)} spans, and mark {len(ours - wanted)} more.",
)
worst = min(now, key=lambda label: now[label]["f1"])
count = {k: sum(kind == k for one in taught for kind, _ in one.entities) for k in LABELS}
marked, labelled = (
    [end - start for entities in side for kind, (start, end) in entities if kind == worst]
    for side in ((found[one.text] for one in unseen), (ner.taggable(one, ROWS) for one in unseen))
)
page.table(
    (
        {"Label": k, "Spans to learn from": count[k]}
        | {"F1 just now": page.mark(100.0 * now[k]["f1"], "key" if k == worst else None)}
        | {"Packaged F1": packaged[k]}
        for k in LABELS
        if k in now
    ),
    caption=f"F1 (%), the harmonic mean of precision and recall, on {len(unseen)} held-out "
    "problems. The last column is recorded, on the iid test set.",
)

# %%
page.say(f"""The weakest label here is {worst}, at {100 * now[worst]["f1"]:.0f}, and it had
{count[worst]:,} spans to learn from. The held-out problems have {len(labelled)} of them, on average
{fmean(labelled):.0f} characters long. The tagger marks {len(marked)}, on average
{fmean(marked or [0]):.0f} long. It chooses each character's tag alone, so one slip breaks a long
span, and the pieces score nothing. With the whole training set, the packaged tagger reaches
{packaged[worst]:.0f}.""")

# %% [markdown]
# The parser does not commit to the likeliest spans. It adds the taggers' log-probabilities to the
# scores of its search: the paper's p(nodes) and p(attributes). A tagger that is sure steers the
# search, and one in doubt leaves the choice to the rules and to [Seq2Seq](08_seq2seq.ipynb).
#
# ## At the supplement's settings
#
# The supplement fine-tunes all twelve layers of BERT: 4 epochs, a rate of 3e-5, 128 tokens and
# batches of 32. The study `ner-supplement` does that on the motion problems, and trains our frozen
# taggers on the same ones. It puts each pair in the place of the packaged model's, and counts the
# right answers.
#
# It also asks more than agreement with our own parser. The authors published span labels for their
# motion problems: agent, speed, time and distance. They mark a bare numeral and never an unknown,
# so the study cuts our spans down to that before comparing.

# %% tags=["hide-input"]
NAMES = {"supplement": "Fine-tuned", "ours": "Frozen", "packaged": "Packaged", "parser": "Parser"}


def show_spans(scores, judge):
    """A table of each tagger's F1, with the best of each label marked."""
    rows = []
    for label in filter(scores["ours"].get, LABELS):
        f1 = {NAMES[name]: round(100.0 * scores[name][label]["f1"], 1) for name in scores}
        marks = {k: page.mark(x, "key" if x == max(f1.values()) else None) for k, x in f1.items()}
        rows.append({"Label": label} | marks)
    where = "on the motion problems of the iid test set, recorded"
    page.table(rows, caption=f"F1 (%) against {judge} {where}. The best of each row is marked.")


run = records.load("ner-supplement")
same, whole = (run.values["against"][name]["verdict"] for name in ("ours", "packaged"))
page.say(f"""Both pairs learned from the {run.values["examples"]:,} problems that the initial
parser solves, of {run.values["problems"]:,}. All of BERT was fine-tuned in mixed precision.
Compared with our frozen taggers, its accuracy is **{same}**. Compared with the packaged ones,
which learned from all four types, it is {whole}.""")
page.table(
    supplement.accuracy_rows(run),
    caption=f"Answers to the {run.about['n']} motion problems of the iid test set, recorded. "
    "The gain is the supplement's over each row, with a paired 95% interval.",
)
show_spans(spans_by := run.values["spans"]["parser"], "our parser's labels")
gains = {k: 100 * (spans_by["supplement"][k]["f1"] - spans_by["ours"][k]["f1"]) for k in LABELS}
most = max(gains, key=gains.get)
page.say(f"""On the same lessons, fine-tuning tags better than our frozen BERT on
{sum(gain > 0 for gain in gains.values())} of the {len(gains)} labels, and by most on {most}:
{gains[most]:+.0f} points. The packaged taggers had more lessons, of all four types.""")
show_spans(authors := run.values["spans"]["authors"], "the authors' labels")
distance = authors["supplement"]["TOTAL"]
page.say(f"""The authors' labels leave many numbers unmarked, which counts against any tagger.
The fine-tuned one finds {distance["recall"]:.0%} of their {distance["spans"]} distances, and
they mark {distance["precision"]:.0%} of its totals. The column Parser is our automatic labels
themselves, on the problems that the parser solves.""")

# %% [markdown]
# ## Limits
#
# - We have not fine-tuned on all four types, nor afresh in each round of
#   [iterative learning](09_iterative_learning.ipynb). `smart train --model paper --profile gpu`
#   does both, and needs a GPU. Each figure here is from one seed.
# - An answer cannot tell whether an agent was named well, so the AGENT labels are just the rules'.
# - Rate × amount is amount × rate, and a whole can often be read as the world or as an event. Both
#   readings give the right answer, so the automatic labels hold some of each.
# - Where the parser reached the right answer by a wrong graph, a better tagger scores worse.

# %% [markdown]
# # Learning to tag: the two NER models
#
# ```{admonition} The paper's claim
# Two named-entity taggers built on BERT can take over from the tagging rules. One finds rates,
# amounts and totals. The other finds the world, agents, events and relations, which nest. Nobody
# labels anything: the labels come from graphs that reached the right answer.
# ```
#
# We make such labels, train both taggers on them, and see how well they agree on other problems.
# The worked problem is: *A car covers 180 km in 3 hours. At that speed, how far does it go in 5?*

# %% tags=["parameters"]
profile = "quick"  # "cpu" is the packaged model's size, and "gpu" has the paper's settings
seed = 0
checkpoints = None  # a folder in which an interrupted run can resume
problem = "一辆汽车3小时行了180千米，照这样的速度，5小时行多少千米？"
answer = 300

# %%
import torch

from smart_lib.book import page
from smart_lib.data import splits
from smart_lib.figures import plots
from smart_lib.neural.encoder import Encoder
from smart_lib.neural.fitting import best_device, fit
from smart_lib.paper import iterative, ner
from smart_lib.paper.examples import ATTRIBUTE_ROWS, NODE_ROWS
from smart_lib.paper.profiles import PROFILES
from smart_lib.text.reader import read

settings = PROFILES[profile]

# %% [markdown]
# ## From an answer to labels
#
# The initial parser looks for a graph that gives the known answer. That graph says what each
# number is and which words belong to which event, so we can read labels off it.

# %%
[lesson] = iterative.first_lessons({"car": iterative.Exercise(read(problem), answer)})
example = lesson.labelled


def spans(entities):
    for label, (start, end) in sorted(entities, key=lambda entity: (entity[1], entity[0])):
        yield {"Label": label, "Words": example.text[start:end]}


page.table(
    spans(example.entities),
    caption="Automatic labels. 汽车 is a car, 小时 hours, 行 to travel, 千米 km and 多少 how many.",
)

# %% [markdown]
# A tagger gives each character a tag in the BIOS scheme: **B** begins a span, **I** is inside one,
# **O** is outside, and **S** is a span of a single character. Attributes never overlap, so they
# share one row of tags. An agent lies inside its event, so each kind of node has its own row.

# %%
rows = {"/".join(row): ner.to_tags(example, row) for row in ATTRIBUTE_ROWS + NODE_ROWS}
page.table(
    (
        {"Character": c} | {name: tags[i] for name, tags in rows.items()}
        for i, c in enumerate(example.text[:9])
    ),
    caption="The tags of 一辆汽车3小时行了 (a car, in 3 hours, travelled), character by character.",
)

# %% [markdown]
# ## Training
#
# We do the same for a training set, and for a development set that the taggers will not see. A
# problem for which the parser finds no right graph has no labels, and is left out.

# %%
real, sample = page.real_data(), splits.load("sample")
training = settings.sample(splits.load("fit") if real else sample[::2], seed)
held_out = settings.sample(splits.load("dev") if real else sample[1::2], seed)
taught, unseen = (
    [one.labelled for one in iterative.first_lessons(iterative.exercises(problems))]
    for problems in (training, held_out)
)

# %%
page.say(f"""That labels {len(taught):,} of {len(training):,} training problems, and {len(unseen)}
of {len(held_out)} held out. The `{profile}` profile uses {settings.layers} layers of
bert-base-chinese, {"frozen" if settings.tuning == "frozen" else "all fine-tuned"}, for
{settings.ner.epochs} epochs in batches of {settings.ner.batch}.""")

# %% [markdown]
# The paper fine-tunes all of BERT under a linear layer, as the `gpu` profile does. That takes
# hours on a CPU. The other profiles freeze BERT, compute its states once, and put a small Bi-LSTM
# on top. Text longer than BERT's 128 tokens is read in overlapping windows, so none is cut.

# %%
page.source(ner.Tagger)

# %%
folder, taggers, losses = page.workspace(checkpoints, f"ner-{profile}-{seed}"), [], {}
for name, tag_rows in {"Attributes": ATTRIBUTE_ROWS, "Nodes": NODE_ROWS}.items():
    if not taggers or settings.tuning != "frozen":  # a frozen BERT can be shared
        encoder = Encoder(layers=settings.layers, tuning=settings.tuning).to(best_device())
        encoder.remember([one.text for one in taught])
    torch.manual_seed(seed)
    taggers.append(tagger := ner.Tagger(encoder, tag_rows, settings.ner_hidden).to(best_device()))
    file = folder / f"{name}.safetensors"
    losses[name] = fit(tagger, taught, tagger.loss, settings.ner, seed=seed, checkpoint=file)

# %%
page.figure(
    plots.lines(
        {name: dict(enumerate(curve, 1)) for name, curve in losses.items()},
        x="Epoch",
        y="Cross-entropy per tag",
    ),
    caption="The training loss of the two taggers, just now.",
    alt="; ".join(f"{n}: from {c[0]:.2f} to {c[-1]:.2f}" for n, c in losses.items()),
)

# %% [markdown]
# ## What the taggers learned
#
# Here is our problem again, tagged by the networks alone. It was not among their examples.

# %%
[chances] = ner.predict(taggers, [example.text])
found = set().union(*(t.entities(c) for t, c in zip(taggers, chances, strict=True)))
page.table(spans(found), caption="The likeliest spans. Compare them with the first table.")

# %% [markdown]
# A span counts as right only if its label and both of its ends match. F1 is the harmonic mean of
# precision and recall. **It measures agreement with automatic labels, not with a person's.** Where
# the initial parser reached the right answer by a wrong graph, a better tagger scores worse.

# %%
now, recorded = ner.span_f1(taggers, unseen), page.recorded("ner")
page.table(
    (
        {"Label": label, "Spans": row["spans"]}
        | {f"{name} (%)": 100 * row[name.lower()] for name in ("Precision", "Recall", "F1")}
        | {"Recorded F1 (%)": 100 * recorded.values[label]["f1"] if recorded else page.NOT_RUN}
        for label, row in now.items()
    ),
    caption="Agreement on the held-out problems, just now. The last column is the packaged model "
    "on the iid test set, from its recorded run. The paper reports no figure for its taggers.",
)

# %% [markdown]
# The parser does not commit to the likeliest spans. It adds the taggers' log-probabilities to the
# scores of its search: the paper's p(nodes) and p(attributes). A tagger that is sure steers the
# search, and one in doubt leaves the choice to the rules and to [Seq2Seq](08_seq2seq.ipynb).
#
# ## Limits
#
# - An answer cannot tell whether an agent was named well, so the AGENT labels are just the rules'.
# - Rate × amount is amount × rate, and a whole can often be read as the world or as an event. Both
#   readings give the right answer, so those labels are the noisiest.
# - The `quick` profile shows that training works. Its taggers are weaker than the packaged ones.

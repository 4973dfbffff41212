# %% [markdown]
# # Which number belongs to whom?
#
# ```{admonition} The paper's claim
# Attributes are attached to events, and events to agents, by their distance in the text, their
# distance in the dependency tree, and six soft constraints on that tree (listed in the supplement).
# ```
#
# Tagging finds the pieces of a story: a bus and a lorry, two journeys, two distances. *Linking*
# says which go together. We show each source of evidence on a small tree, check the constraints
# against a treebank, and then ask what the trees add to the answers.

# %% tags=["parameters"]
parser = None  # "spacy" or "stanza" measures linking afresh; None shows the recorded run
limit = None  # measure on only this many development problems
record = False  # write that measurement to results/linking.json

# %%
from collections import Counter
from itertools import product

import smart_lib
from smart_lib.book import page
from smart_lib.data import downloads, splits
from smart_lib.evaluation import records, scoring
from smart_lib.figures.trees import draw_tree
from smart_lib.parsing import constraints
from smart_lib.text.dependencies import read_conllu

# %% [markdown]
# ## Trees
#
# In a dependency tree every word but one hangs from a *head*, by an arc that names its job:
# `nsubj` for a subject, `obj` for an object, `nummod` for a number that counts something.
#
# The four trees below are what spaCy's `zh_core_web_sm` 3.8.0 gives for four sentences of our own,
# with its labels renamed to those of Universal Dependencies (UD) and the full stops left off. They
# are written out so that this page needs no parser. Each word is followed by its English gloss, its
# part of speech, its head's position and its label. 了 marks a finished action, and 的 ties
# a phrase to the noun after it, like *'s* or *that*.

# %%
SENTENCES = {
    "The bus went 120 km, the lorry went 90 km.": """
        客车 bus NOUN 2 nsubj | 行 go VERB 0 root | 了 -ed PART 2 aux:asp | 120 120 NUM 5 dep |
        千米 km NOUN 2 obj | , , PUNCT 2 punct | 货车 lorry NOUN 8 nsubj | 行 go VERB 2 conj |
        了 -ed PART 8 aux:asp | 90 90 NUM 11 compound:nn | 千米 km NOUN 8 obj""",
    "The car that drove for 3 hours reached the station.": """
        行 go VERB 6 acl:relcl | 了 -ed PART 1 aux:asp | 3 3 NUM 4 dep | 小时 hour NOUN 1 obj |
        的 that PART 1 mark | 汽车 car NOUN 7 nsubj | 到达 reach VERB 0 root |
        了 -ed PART 7 aux:asp | 车站 station NOUN 7 obj""",
    "The book that Ming bought has 80 pages.": """
        小明 Ming PROPN 2 nsubj | 买 buy VERB 4 acl:relcl | 的 that PART 2 mark |
        书 book NOUN 5 dep | 有 have VERB 0 root | 80 80 NUM 5 dep | 页 page NUM 6 clf""",
    "The train's speed reaches 90 km.": """
        火车 train NOUN 3 nmod:poss | 的 's PART 1 case | 速度 speed NOUN 4 nsubj |
        达到 reach VERB 0 root | 90 90 NUM 6 dep | 千米 km NOUN 4 obj""",
}


# %%
class Example:
    """A sentence's tree, in which a phrase can be named by its first appearance."""

    def __init__(self, english, words):
        rows = [word.split() for word in words.split("|")]
        conllu = (
            f"{place}\t{word}\t_\t{pos}\t_\t_\t{head}\t{label}\t_\t_"
            for place, (word, _, pos, head, label) in enumerate(rows, 1)
        )
        (self.tree,) = read_conllu("\n".join(conllu))
        self.english, self.glosses = english, [row[1] for row in rows]
        self.text = "".join(row[0] for row in rows)

    def span(self, phrase):
        start = self.text.index(phrase)
        return start, start + len(phrase)

    def gloss(self, phrase):
        words = sorted(self.tree.within(self.span(phrase)))
        return f"{phrase} ({' '.join(self.glosses[word] for word in words)})"

    def draw(self, caption, **roles):
        figure = draw_tree(self.tree, self.glosses, {r: self.span(p) for r, p in roles.items()})
        marked = ", ".join(f"{self.gloss(phrase)} as the {role}" for role, phrase in roles.items())
        alt = f"The dependency tree of “{self.english}”, marking {marked}."
        page.figure(figure, caption=f"“{self.english}” {caption}", alt=alt)

    def check(self, constraint, *choices):
        rows = (
            {role.capitalize(): self.gloss(phrase) for role, phrase in roles.items()}
            | {"Holds": "yes" if self.holds(constraint, roles) else "no"}
            for roles in choices
        )
        page.table(rows, caption=f"What {constraint.__name__} returns.")

    def holds(self, constraint, roles):
        return constraint(self.tree, **{role: self.span(p) for role, p in roles.items()})


two, car, book, train = (Example(*sentence) for sentence in SENTENCES.items())

# %% [markdown]
# ## Two distances
#
# The nearest name is not always the right one. In our first sentence, *120 km* stands closer to
# the lorry than to the bus that drove it.

# %%
two.draw("Each arrow points from a head to its dependant.", attribute="120千米", agent="客车")

# %%
distance = two.span("120千米")
page.table(
    (
        {
            "From 120千米 (120 km) to": two.gloss(agent),
            "Words between": len(two.tree.within((min(distance[1], end), max(distance[0], start)))),
            "Arcs between": constraints.dependency_distance(two.tree, distance, (start, end)),
        }
        for agent in ("客车", "货车")
        for start, end in [two.span(agent)]
    ),
    caption="Distance in the text favours the lorry, and distance in the tree the bus.",
)

# %% [markdown]
# ## The six constraints
#
# Each is a function of a tree and some spans. The supplement gives each in one line, so the
# details are our reading.
#
# ### 1. The agent is the subject of the attribute's tree
#
# The attribute, or the unit above it, is an argument (`obj`, `dep`, `nummod` or `nmod:tmod`) in a
# tree whose subject is the agent. We take the smallest tree that has a subject. Chinese often
# leaves the subject out, and such a clause then inherits the one above it.

# %%
page.source(constraints.attribute_has_agent_as_subject)

# %%
two.draw(
    "90 km is the object of a verb whose subject is the lorry.", attribute="90千米", agent="货车"
)
two.check(
    constraints.attribute_has_agent_as_subject,
    {"attribute": "90千米", "agent": "货车"},
    {"attribute": "90千米", "agent": "客车"},
)

# %% [markdown]
# ### 2. The attribute lies under the event's verb
#
# The labels are the same, but the tree is rooted at the event's verb. Verbs such as 是 (is) and
# 有 (has) do not count, since they name no event.

# %%
book.draw("80 pages hangs from “have”, and not from “buy”.", attribute="80页", event="有")
book.check(constraints.attribute_is_under_verb, {"attribute": "80页", "event": "有"})

# %%
train.draw("90 km hangs from a verb that says something.", attribute="90千米", event="达到")
train.check(constraints.attribute_is_under_verb, {"attribute": "90千米", "event": "达到"})

# %% [markdown]
# ### 3. The event hangs from the agent
#
# A relative clause turns the usual order round: the agent is the head, and the event lies below.

# %%
car.draw("The drive hangs from the car.", event="行了3小时", agent="汽车")
car.check(
    constraints.event_is_under_agent,
    {"event": "行了3小时", "agent": "汽车"},
    {"event": "行了3小时", "agent": "车站"},
)

# %% [markdown]
# ### 4. The agent lies under the event's verb
#
# This is the usual order. It is weak evidence alone, as it holds for objects too, and for the
# subjects of any later clauses that hang from the verb.

# %%
two.draw("Only the lorry is below the second verb.", event="行了90千米", agent="货车")
two.check(
    constraints.agent_is_under_verb,
    {"event": "行了90千米", "agent": "货车"},
    {"event": "行了90千米", "agent": "客车"},
)

# %% [markdown]
# ### 5. The agent comes before a relative clause's verb
#
# A Chinese relative clause comes before its noun. Whoever acts stands before the `relcl` word,
# and the thing acted on after it. This pulls against constraint 3, whose agent comes after: one
# reason why all six must be soft.

# %%
book.draw("Ming comes before the relcl word “buy”, and the book after.", agent="小明")
book.check(constraints.agent_precedes_relative_clause, {"agent": "小明"}, {"agent": "书"})

# %% [markdown]
# ### 6. The agent owns another noun
#
# The subject of a sentence is often an attribute's name, and the agent is its owner.

# %%
train.draw("The subject is the speed, but the agent is the train.", agent="火车")
train.check(constraints.agent_modifies_noun, {"agent": "火车"}, {"agent": "速度"})

# %% [markdown]
# ## One score
#
# The paper does not say how the evidence is combined. We add a weight for each constraint that
# holds and take off a little for each arc. The weights are set, not learned. The search adds this
# score to that of word distance whenever it asks whether two numbers belong to one event.

# %%
page.source(constraints.link_score)

# %%
journeys = {"客车": "行", "货车": "行了90"}
rows = []
for number, agent in product(("120千米", "90千米"), journeys):
    link = two.tree, two.span(number), two.span(journeys[agent]), two.span(agent)
    held = [str(n) for n, holds in enumerate(constraints.satisfied(*link), 1) if holds]
    rows.append(
        {
            "Attribute": two.gloss(number),
            "Journey of": two.gloss(agent),
            "Constraints that hold": ", ".join(held),
            "Score": f"{constraints.link_score(*link):+.1f}",
        }
    )
page.table(rows, caption="Every way to link a distance with a journey in the first sentence.")

# %% [markdown]
# ## On a treebank
#
# The constraints name UD labels, so we check that they fire on trees that people annotated: the
# development set of UD Chinese GSDSimp (Peng Qi and Koichi Yasuoka, CC BY-SA 4.0). It is Wikipedia
# text with no events marked, so we try every numeral, verb and noun of a sentence as attribute,
# event and agent. A constraint that always or never held would tell nothing apart.

# %%
try:
    conllu = downloads.fetch("ud/zh_gsdsimp-ud-dev.conllu").read_text(encoding="utf-8")
except downloads.Unavailable:
    conllu = ""
tally = Counter()
for tree in read_conllu(conllu):
    spans = ([t.span for t in tree.tokens if t.pos == pos] for pos in ("NUM", "VERB", "NOUN"))
    tally.update(constraints.satisfied(tree, *link) for link in product(*spans))

# %%
if tally:
    shares = (sum(n for held, n in tally.items() if held[i]) / tally.total() for i in range(6))
    page.table(
        ({"Constraint": i, "Holds for (%)": 100 * share} for i, share in enumerate(shares, 1)),
        caption=f"How often each constraint holds among {tally.total():,} candidate links, "
        "computed just now.",
    )
else:
    page.say("> The treebank could not be had, so this check was not run.")

# %% [markdown]
# ## What the trees add
#
# The paper has no ablation of linking. Ours solves the same problems with and without trees: the
# initial parser on the development set, and the trained model on the test set of the random split.

# %%
comparison = recorded.values if (recorded := page.recorded("linking")) else None
if parser:
    name = "dev" if page.real_data() else "sample"
    problems = splits.load(name)[:limit]
    runs = [scoring.evaluate(smart_lib.load("rules", parser=p), problems) for p in (None, parser)]
    right = [run.accuracy.count for run in runs]
    comparison = {"set": name, "parser": parser, "n": len(problems), "right": right}
    if record:
        records.save("linking", values=comparison, model="rules", split=name, parser=parser)

# %%
rows = []
if comparison:
    shares = [scoring.Share(count, comparison["n"]) for count in comparison["right"]]
    when = "computed just now" if parser else "recorded"
    rows.append([f"rules, {comparison['set']}", comparison["parser"], *shares, when])
if all(runs := [page.recorded("paper-iid"), page.recorded("paper-spacy-iid")]):
    rows.append(["paper, iid test", "spacy", *(run.scores.accuracy for run in runs), "recorded"])
columns = ("Model and set", "Parser", "Word distance alone", "With trees", "Source")

# %%
if rows:
    page.table(
        (dict(zip(columns, row, strict=True)) for row in rows),
        caption="Answer accuracy with its 95% interval, without and with dependency trees.",
    )
    for label, _, alone, trees, _ in rows:
        low, high = alone.interval
        verdict = "inside" if low <= trees.percent <= high else "outside"
        page.say(
            f"""For *{label}*, trees change the accuracy by {trees.percent - alone.percent:+.1f}
            points, which is {verdict} the interval of the run without them."""
        )
else:
    page.say('No comparison is on record. Set `parser = "spacy"` to make one.')

# %% [markdown]
# There is little room for them to help. These stories are short clauses in the order of events,
# so the numbers of one event nearly always share a clause or stand in neighbouring ones, and units
# settle much of the rest. The trees are noisy too: above, spaCy calls *90* half of a compound noun
# and misses that the book is a subject.
#
# ## Using a parser
#
# No model uses trees unless it is given `--parser`, so packaged weights and headline figures are
# the same on every machine. Solving never downloads a parser's model; that is a step of its own.
#
# | | `--parser stanza` | `--parser spacy` |
# |---|---|---|
# | Install | `pip install ".[stanza]"` | `pip install ".[spacy]"` |
# | Get the model | `stanza.download("zh-hans")` | `python -m spacy download zh_core_web_sm` |
# | Or name its folder in | `STANZA_RESOURCES_DIR` | `SMART_SPACY_MODEL` |
#
# conda-forge has spaCy's model too, as `spacy-model-zh_core_web_sm`. Either parser is given words,
# not raw text: we cut out the numerals first and segment the rest with jieba, since a tokeniser
# left to itself cuts 16千米 (16 km) into 16千 (16 thousand) and 米 (metre).
#
# ## Limits
#
# - The paper uses stanza. Our tests run stanza's real pipeline with a tiny model that they train,
#   but its published Chinese model has not been run here, and may do better than spaCy's.
# - The weights of the constraints are ours, as the paper gives none.
# - The score only decides which numbers share an event. Which agent an event is drawn under comes
#   from the tagger's spans, and does not change the answer.

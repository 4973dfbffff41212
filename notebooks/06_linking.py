# %% [markdown]
# # Which number belongs to whom?
#
# ```{admonition} The paper's claim
# Attributes are attached to events, and events to agents, by their distance in the text, their
# distance in the dependency tree, and six soft constraints on that tree (listed in the supplement).
# ```
#
# Tagging finds the pieces of a story: a bus and a lorry, two journeys, two distances. *Linking*
# says which go together.

# %% tags=["parameters"]
parser = None  # "spacy" or "stanza" also measures what its trees add to the initial parser
limit = None  # measure on only this many development problems

# %% tags=["hide-input"]
from collections import Counter
from itertools import product

import smart_lib
from smart_lib.book import page
from smart_lib.book.trees import Sentence
from smart_lib.data import downloads, splits
from smart_lib.evaluation import comparing, records, scoring
from smart_lib.figures import plots
from smart_lib.parsing import constraints
from smart_lib.text.dependencies import read_conllu

alone, treed = (records.load(name).scores for name in ("paper-iid", "paper-spacy-iid"))
change = comparing.compare(treed, alone)
page.say(f"""All six constraints can be written down and do tell links apart, yet trees change our
trained model's accuracy by only **{change.difference:+.1f} points** (95% interval
{change.interval[0]:+.1f} to {change.interval[1]:+.1f}). We show each source of evidence on a small
tree, and then why there is so little for it to add.""")
page.figure(
    plots.bars(
        {"Word distance": alone.accuracy, "With trees": treed.accuracy},
        x="Answers right (%)",
        y="Linking",
    ),
    caption="Our SMART on the random test set, without and with spaCy's trees at inference, "
    "from the recorded runs, with 95% intervals.",
    alt=f"{alone.accuracy.percent:.1f}% without trees, {treed.accuracy.percent:.1f}% with them.",
)

# %% [markdown]
# ## Trees
#
# In a dependency tree every word but one hangs from a *head*, by an arc that names its job:
# `nsubj` for a subject, `obj` for an object, `nummod` for a number that counts something.
#
# The four trees below are what spaCy's `zh_core_web_sm` 3.8.0 gives for four sentences of our own,
# with its labels renamed to those of Universal Dependencies (UD) and the full stops left off. They
# are written out so that this page needs no parser. Each is drawn from the top down, a word to a
# line, with its English gloss and its label. 了 marks a finished action, and 的 ties a phrase to
# the noun after it, like *'s* or *that*.

# %% tags=["hide-input"]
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

two, car, book, train = (Sentence.read(*sentence) for sentence in SENTENCES.items())


def draw(sentence, caption, **roles):
    page.drawing(sentence.marking(**roles), caption=f"“{sentence.english}” {caption}")


def check(sentence, constraint, *choices):
    rows = []
    for roles in choices:
        holds = constraint(sentence.tree, **{r: sentence.span(words) for r, words in roles.items()})
        rows.append(
            {role.capitalize(): sentence.gloss(words) for role, words in roles.items()}
            | {"Holds": page.mark("yes") if holds else "no"}
        )
    page.table(rows, caption="The constraint, tried on that tree.")


# %% [markdown]
# ## Two distances
#
# The nearest name is not always the right one. In our first sentence, *120 km* stands closer to
# the lorry than to the bus that drove it.

# %% tags=["hide-input"]
draw(two, "Each arrow points from a head to its dependant.", attribute="120千米", agent="客车")

# %% tags=["hide-input"]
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

# %% tags=["hide-input"]
draw(
    two,
    "90 km is the object of a verb whose subject is the lorry.",
    attribute="90千米",
    agent="货车",
)
check(
    two,
    constraints.attribute_has_agent_as_subject,
    {"attribute": "90千米", "agent": "货车"},
    {"attribute": "90千米", "agent": "客车"},
)

# %% [markdown]
# ### 2. The attribute lies under the event's verb
#
# The labels are the same, but the tree is rooted at the event's verb. Verbs such as 是 (is) and
# 有 (has) do not count, since they name no event.

# %% tags=["hide-input"]
draw(book, "80 pages hangs from “have”, and not from “buy”.", attribute="80页", event="有")
check(book, constraints.attribute_is_under_verb, {"attribute": "80页", "event": "有"})

# %% tags=["hide-input"]
draw(train, "90 km hangs from a verb that says something.", attribute="90千米", event="达到")
check(train, constraints.attribute_is_under_verb, {"attribute": "90千米", "event": "达到"})

# %% [markdown]
# ### 3. The event hangs from the agent
#
# A relative clause turns the usual order round: the agent is the head, and the event lies below.

# %% tags=["hide-input"]
draw(car, "The drive hangs from the car.", event="行了3小时", agent="汽车")
check(
    car,
    constraints.event_is_under_agent,
    {"event": "行了3小时", "agent": "汽车"},
    {"event": "行了3小时", "agent": "车站"},
)

# %% [markdown]
# ### 4. The agent lies under the event's verb
#
# This is the usual order. It is weak evidence alone, as it holds for objects too, and for the
# subjects of any later clauses that hang from the verb.

# %% tags=["hide-input"]
draw(two, "Only the lorry is below the second verb.", event="行了90千米", agent="货车")
check(
    two,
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

# %% tags=["hide-input"]
draw(book, "Ming comes before the relcl word “buy”, and the book after.", agent="小明")
check(book, constraints.agent_precedes_relative_clause, {"agent": "小明"}, {"agent": "书"})

# %% [markdown]
# ### 6. The agent owns another noun
#
# The subject of a sentence is often an attribute's name, and the agent is its owner.

# %% tags=["hide-input"]
draw(train, "The subject is the speed, but the agent is the train.", agent="火车")
check(train, constraints.agent_modifies_noun, {"agent": "火车"}, {"agent": "速度"})

# %% [markdown]
# ## One score
#
# The paper does not say how the evidence is combined. We add a weight for each constraint that
# holds and take off a little for each arc. The weights are set, not learned. The search adds this
# score to that of word distance whenever it asks whether two numbers belong to one event.

# %%
page.source(constraints.link_score)

# %% tags=["hide-input"]
journeys = {"客车": "行", "货车": "行了90"}
rows = []
for number, agent in product(("120千米", "90千米"), journeys):
    link = two.tree, two.span(number), two.span(journeys[agent]), two.span(agent)
    held = [str(n) for n, holds in enumerate(constraints.satisfied(*link), 1) if holds]
    true = (number, agent) in (("120千米", "客车"), ("90千米", "货车"))
    rows.append(
        {
            "Attribute": two.gloss(number),
            "Journey of": two.gloss(agent),
            "Constraints that hold": ", ".join(held),
            "Score": page.mark(f"{constraints.link_score(*link):+.1f}", "right" if true else None),
        }
    )
page.table(rows, caption="Every link of a distance with a journey. The true ones are ticked.")

# %% [markdown]
# ## On a treebank
#
# The constraints name UD labels, so we check that they fire on trees that people annotated: the
# development set of UD Chinese GSDSimp (Peng Qi and Koichi Yasuoka, CC BY-SA 4.0). It is Wikipedia
# text with no events marked, so we try every numeral, verb and noun of a sentence as attribute,
# event and agent. A constraint that always or never held would tell nothing apart.

# %% tags=["hide-input"]
try:
    conllu = downloads.fetch("ud/zh_gsdsimp-ud-dev.conllu").read_text(encoding="utf-8")
except downloads.Unavailable:
    conllu = ""
tally = Counter()
for tree in read_conllu(conllu):
    spans = ([t.span for t in tree.tokens if t.pos == pos] for pos in ("NUM", "VERB", "NOUN"))
    tally.update(constraints.satisfied(tree, *link) for link in product(*spans))

# %% tags=["hide-input"]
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
# The paper has no ablation of linking. Ours solves the same problems with and without trees.

# %% tags=["hide-input"]
_, gained, lost, _ = change.counts
page.say(f"""Of the {len(change.pairs):,} problems in the first figure of this chapter, trees put
{gained} right and {lost} wrong.""")
if parser:
    name = "dev" if page.real_data() else "sample"
    problems = splits.load(name)[:limit]
    runs = [scoring.evaluate(smart_lib.load("rules", parser=p), problems) for p in (None, parser)]
    page.say(f"""Just now, on {len(problems)} problems of `{name}`, the initial parser got
    {runs[0].accuracy} right by word distance alone, and {runs[1].accuracy} with {parser}.""")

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
# - For `--parser stanza`, run `pip install ".[stanza]"`. Get its model with
#   `stanza.download("zh-hans")`, or name the model's folder in `STANZA_RESOURCES_DIR`.
# - For `--parser spacy`, run `pip install ".[spacy]"`. Get its model with
#   `python -m spacy download zh_core_web_sm`, or name the model's folder in `SMART_SPACY_MODEL`.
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

"""The features that options are scored by, with the initial parser's weights for them.

A score is in the units of a logit: 3 is a good option, 0 a doubtful one and −3 a bad one. The
weights were set by reading errors, and not fitted. A model offers only the options whose
features its manifest names, so a new feature changes no trained model.
"""

from smart_lib.parsing.grammar import FORMULAS, PAIRS

# What each feature scores before any evidence.
PRIORS = {
    # What a mention names
    "new": 2.0, "repeats": 1.0, "extends": 1.5, "world": -0.5, "sum": -3.0, "left": -3.0,
    "repeats given": 0.0, "repeats open": 0.0, "extends open": 0.0,
    "world given": 0.0, "world open": 0.0,
    "world rate": -4.0, "world amount": -2.0, "world total": 0.0,
    "sum rate": -0.5, "sum amount": -1.0, "sum total": 0.0, "left amount": -2.5, "left total": 0.0,
    "repeats mention": 0.0, "extends mention": 0.0, "world mention": 0.0,
    "includes": 0.0, "omits": -2.5, "includes, later": 0.0, "omits, later": 0.0,
    "omits, unrated": 2.5,
    "units same": 0.3, "units akin": -1.5, "units open": 0.0,
    "per same": 0.7, "per akin": -2.5, "per open": 0.0,
    # Common sense
    "same rate": 1.0, "same amount": 0.0, "same total": 1.0,
    "total is an amount": -0.5, "rate is a total": -1.5, "rate is an amount": -3.0,
    "nothing left": 2.0, "totals add": -1.5, "rates add": -1.0, "amounts add": -1.5,
    "rates subtract": -4.0, "outruns": 0.0, "events are counted": -1.0,
    "tie units same": 0.5, "tie units akin": -2.0, "tie units open": 0.0,
    "opens 0": -1.5, "opens 1": 0.0, "opens 2": 0.5,
    # The answer
    "whole count": 4.0, "decimal count": -2.5, "ragged count": -3.5,
    "whole measure": 4.0, "decimal measure": 1.0, "ragged measure": -1.5,
    "share": 4.0, "share above one": 0.5, "round up": -4.0, "round down": -4.0,
    # Last resorts
    "a number cancels": -6.0, "sum with new": -6.0, "stage before": 0.0,
    "tie units unlike": -5.0, "needs no rate": -3.0,
    # Beyond the paper's four topics
    "used twice": -1.5, "asked transfer": -4.0, "nothing remains": -2.0,
}  # fmt: skip

FEATURES = (
    *(f"formula {formula}" for formula in FORMULAS),
    *(f"attribute {subject} {reference}" for subject, reference in PAIRS),
    *PRIORS,
)

# Cue words, by their class in the lexicon: those in the mention itself, then those anywhere.
NEAR_CUES = {
    "world": {"WHOLE": 4.5, "THIS": 2.0, "EXTENT": 4.0, "SUM": 1.5, "AWAY": 2.5, "LEFT": -4.0,
              "STILL": -3.0, "WHEN": -1.5, "VERB": -0.5},
    "rates add": {"TOGETHER": 2.0, "ALONE": -3.0},
    "rates subtract": {"AGAINST": 2.0},
    "extends": {"EXTENT": -1.5},
    "world rate": {"AVERAGE": 3.0},
    "sum": {"SUM": 7.5, "AND": 3.0, "ONWARD": 8.0, "ROUND": 3.5},
    "sum with new": {"SUM": 5.0},
    "left": {"LEFT": 8.0, "STILL": 5.5, "AWAY": 3.0},
    "used twice": {"SAME": 2.0, "BOTH": 1.0},
    "round up": {"AT_LEAST": 7.0},
    "round down": {"AT_MOST": 7.0},
}  # fmt: skip
FAR_CUES = {
    "same rate": {"SAME": 2.0},
    "same amount": {"TOGETHER": 3.0, "AGAINST": 2.0, "SAME": 0.5},
    "same total": {"ALONE": 4.0, "ROUND": 2.0, "TOGETHER": -1.0},
    "rates add": {"TOGETHER": 3.5, "AND": 1.0},
    "sum amount": {"ALONE": -7.0},
    "amounts add": {"AVERAGE": 2.0},
    "rates subtract": {"AGAINST": 7.0},
    "asked transfer": {"SAME": 5.0, "GIVE": 2.0},
    "nothing left": {"FINISH": 1.0, "LEFT": 1.0},
}

"""Figures quoted from Hong et al. (2021) and its supplement. Nothing here was measured by us."""

from smart_lib.data.problems import TYPES

COLUMNS = ("all", *TYPES)


def _table(rows: dict[str, tuple[float, ...]]) -> dict[str, dict[str, float]]:
    return {name: dict(zip(COLUMNS, row, strict=True)) for name, row in rows.items()}


TABLE_1 = _table(
    {
        "problems": (6666, 1687, 1158, 1915, 1908),
        "mean tokens": (31.1, 37.0, 33.6, 28.8, 26.7),
        "mean agents": (1.90, 1.85, 1.13, 2.34, 1.96),
        "mean events": (2.27, 1.93, 2.21, 2.58, 2.30),
        "mean relations": (3.22, 3.07, 3.32, 3.53, 2.98),
    }
)

# Answer accuracy in per cent, on the random split and with each type's longest 20% held out.
TABLE_5 = _table(
    {
        "MathEN": (67.8, 68.3, 70.2, 63.3, 70.5),
        "GroupATT": (67.4, 65.2, 70.7, 63.6, 71.5),
        "GTS": (76.8, 73.2, 72.1, 76.0, 83.6),
        "Graph2Tree": (76.8, 76.9, 79.0, 73.8, 78.7),
        "SMART": (79.5, 79.8, 79.0, 77.9, 81.8),
    }
)
TABLE_6 = _table(
    {
        "MathEN": (31.7, 22.6, 28.9, 39.9, 33.2),
        "GroupATT": (35.0, 24.0, 42.2, 42.6, 32.7),
        "GTS": (45.8, 44.5, 41.9, 49.9, 45.3),
        "Graph2Tree": (45.1, 34.1, 47.4, 55.1, 41.9),
        "SMART": (63.2, 65.0, 64.8, 62.9, 60.8),
    }
)
ACCURACY = {"iid-test": TABLE_5, "ood-test": TABLE_6}

# Read off the plot, to about a point. RE is the keyword relation rules.
FIGURE_4_ROUNDS = {1: 67.0, 2: 74.0, 3: 78.0}
FIGURE_4_FINAL = {"NER": 20.0, "NER + Seq2Seq": 65.0, "NER + RE": 77.0, "NER + RE + Seq2Seq": 79.5}

# The supplement's keyword filtering of the motion cluster.
MOTION_CLUSTER = 1732
MOTION_DROPPED = 28
MOTION_NOTEBOOK = 1778  # the count of motion problems that the authors' notebook prints

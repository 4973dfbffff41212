"""One look for every plot, with a font that has Chinese."""

from functools import cache
from pathlib import Path

import matplotlib.style
from fontTools.ttLib import TTFont
from matplotlib import font_manager
from noto_cjk_sans_otc import FONT_PATH

from smart_lib.data.downloads import cache_folder
from smart_lib.files.atomic import replacing

# Okabe and Ito's palette, which stays distinct under colour blindness.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
GREY = "#767676"  # figures quoted from the paper; ours are in colour
TYPE_COLOURS = dict(zip(("motion", "task", "relation", "price"), PALETTE, strict=False))
WIDTH = 5.6  # inches: any wider, and the labels shrink too far on a phone
SIMPLIFIED_CHINESE = 2  # face 0 of the collection has Japanese letter forms


@cache
def font_path() -> Path:
    """Noto Sans CJK SC as a file of its own, which is what matplotlib and wordcloud read."""
    path = cache_folder() / "NotoSansCJKsc-Regular.otf"
    if not path.exists():
        with replacing(path) as draft:
            TTFont(str(FONT_PATH), fontNumber=SIMPLIFIED_CHINESE).save(draft)
    return path


def use_style() -> None:
    """Make every later matplotlib figure match the book."""
    font_manager.fontManager.addfont(font_path())
    chinese = font_manager.FontProperties(fname=font_path()).get_name()
    matplotlib.style.use(
        {
            "font.family": ["DejaVu Sans", chinese],
            "font.size": 11,
            "figure.figsize": (WIDTH, 3.6),
            "figure.constrained_layout.use": True,
            "axes.prop_cycle": f"cycler(color={list(PALETTE)})",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.titlesize": 11,
            "axes.axisbelow": True,
            "axes.grid": True,
            "grid.color": "#e8e8e8",
            "legend.frameon": False,
        }
    )

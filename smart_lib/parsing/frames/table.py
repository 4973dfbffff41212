"""Every frame. One that has parts comes after the frames that can be its parts."""

from smart_lib.parsing.frames.shapes.fitting import FITTING
from smart_lib.parsing.frames.shapes.inside import INSIDE
from smart_lib.parsing.frames.shapes.pairs import PAIRS
from smart_lib.parsing.frames.shapes.plane import PLANE
from smart_lib.parsing.frames.shapes.solids import SOLIDS
from smart_lib.parsing.frames.shapes.triangles import TRIANGLES, TWO_HEIGHTS
from smart_lib.parsing.frames.shapes.uses import USES
from smart_lib.parsing.frames.stories.counting import COUNTING
from smart_lib.parsing.frames.stories.intervals import INTERVALS, POSTS_ROUND
from smart_lib.parsing.frames.stories.money import MONEY
from smart_lib.parsing.frames.stories.multiples import MULTIPLES
from smart_lib.parsing.frames.stories.ratios import RATIOS
from smart_lib.parsing.frames.stories.slips import SLIPS
from smart_lib.parsing.frames.stories.supposing import SUPPOSING

SHAPES = (*PLANE, *TRIANGLES, *SOLIDS, *PAIRS, *INSIDE, *USES, *FITTING, POSTS_ROUND)
STORIES = (*INTERVALS, *COUNTING, *SUPPOSING, *MULTIPLES, *MONEY, *RATIOS, *SLIPS, TWO_HEIGHTS)
FRAMES = (*SHAPES, *STORIES)

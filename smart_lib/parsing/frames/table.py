"""Every frame. One that has parts comes after the frames that can be its parts."""

from smart_lib.parsing.frames.pairs import PAIRS
from smart_lib.parsing.frames.plane import PLANE
from smart_lib.parsing.frames.solids import SOLIDS
from smart_lib.parsing.frames.stories.counting import COUNTING
from smart_lib.parsing.frames.stories.intervals import INTERVALS, POSTS_ROUND
from smart_lib.parsing.frames.stories.money import MONEY
from smart_lib.parsing.frames.stories.multiples import MULTIPLES
from smart_lib.parsing.frames.stories.ratios import RATIOS
from smart_lib.parsing.frames.stories.slips import SLIPS
from smart_lib.parsing.frames.stories.supposing import SUPPOSING
from smart_lib.parsing.frames.triangles import TRIANGLES, TWO_HEIGHTS
from smart_lib.parsing.frames.uses import USES

SHAPES = (*PLANE, *TRIANGLES, *SOLIDS, *PAIRS, *USES, POSTS_ROUND)
STORIES = (*INTERVALS, *COUNTING, *SUPPOSING, *MULTIPLES, *MONEY, *RATIOS, *SLIPS, TWO_HEIGHTS)
FRAMES = (*SHAPES, *STORIES)

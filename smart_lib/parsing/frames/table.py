"""Every frame. One that has parts comes after the frames that can be its parts."""

from smart_lib.parsing.frames.pairs import PAIRS
from smart_lib.parsing.frames.plane import PLANE
from smart_lib.parsing.frames.solids import SOLIDS
from smart_lib.parsing.frames.triangles import TRIANGLES
from smart_lib.parsing.frames.uses import USES

FRAMES = (*PLANE, *TRIANGLES, *SOLIDS, *PAIRS, *USES)

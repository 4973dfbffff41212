"""Frames: kinds of node with attributes and laws of their own, such as a rectangle. Ours.

A frame is a row of `FRAMES`, from `shapes` or `stories`. One engine serves them all: `places`
matches their patterns, `readings` links them, `building` makes the graph, and `proposing` keeps
only what is sure. Bare numbers and ages nest, so `algebra` has a grammar for them instead.
"""

from smart_lib.parsing.frames.frame import Formula, Frame, Slot
from smart_lib.parsing.frames.proposing import Proposal, lacks_fact, propose
from smart_lib.parsing.frames.table import FRAMES

__all__ = ["FRAMES", "Formula", "Frame", "Proposal", "Slot", "lacks_fact", "propose"]

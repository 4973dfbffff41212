"""Drawings of parse graphs, plots, word clouds and the font that they share."""

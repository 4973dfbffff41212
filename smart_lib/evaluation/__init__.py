"""Scoring, recorded results and the figures that the paper reports."""

"""The data sets: downloads, splits, gold answers, the sample and keyword filtering."""

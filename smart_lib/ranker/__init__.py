"""Our learned parts: the ranker, the voter, confidence and their training."""

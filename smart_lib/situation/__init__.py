"""The situation model: graph types, predicates, solving and steps. Knows no Chinese."""

"""From a passage to ranked parse graphs: one grammar and one search, shared by every model."""

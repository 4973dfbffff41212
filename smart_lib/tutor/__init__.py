"""Working, marking and variants. It is given graphs, and a function that solves."""

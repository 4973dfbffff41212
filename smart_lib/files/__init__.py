"""People's own files: reading problems from them, and writing results to them."""

"""Reading Chinese as people type it: normalising, numbers, units, questions and trees."""

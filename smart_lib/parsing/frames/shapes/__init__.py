"""The frames of shapes, and of what is done with them. They combine in one reading."""

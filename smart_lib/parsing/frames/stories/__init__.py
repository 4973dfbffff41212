"""The frames of stories that have laws of their own. Each is tried alone on a text."""

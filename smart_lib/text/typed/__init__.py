"""Rules that rewrite what people type, paste and dictate as a textbook would print it."""

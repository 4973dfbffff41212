"""What the reader refuses. Each limit is several times what a real story problem needs."""

MAX_CHARACTERS = 1000  # nearly every textbook problem has under 150
MAX_NUMBERS = 40  # a long problem has about 8
MAX_DIGITS = 30  # in one numeral, Arabic or Chinese
MAX_NESTING = 10  # of brackets; ASP6.6k's blank fraction ((())/(())) has 3


class Unreadable(ValueError):
    """The text is not a story problem in Chinese, so there is nothing to solve."""


class OverLimit(ValueError):
    """The text is beyond one of the limits above."""


def check_limit(what: str, found: int, limit: int) -> None:
    """Refuse a text that has more than `limit` of `what`."""
    if found > limit:
        raise OverLimit(
            f"The text has {found:,} {what}, and the limit is {limit:,}. "
            "Give one school story problem at a time."
        )

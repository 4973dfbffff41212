"""The rounding that a problem asks for: 得数保留两位小数 (keep two decimal places)."""

import re
from functools import lru_cache

# The wording, and the decimal places that it keeps. A percentage's are counted before its sign.
PLACES = {
    "(?:[一1]位小数|小数点后[一1]位|十分位|0\\.1(?![0-9]))": 1,
    "(?:[两二2]位小数|小数点后[两二2]位|百分位|0\\.01(?![0-9]))": 2,
    "(?:[三3]位小数|小数点后[三3]位|千分位|0\\.001(?![0-9]))": 3,
    "整十": -1,
    "整百": -2,
    "(?:整(?![千万]数)|个位|1(?![0-9.位]))": 0,
}
_ASKS = "(?:保留|精确|四舍五入|取(?=整))[到至成为]?"


@lru_cache(maxsize=64)
def asked_places(text: str) -> int | None:
    """The decimal places that a normalised text asks its answer to keep, if it says.

    >>> asked_places("平均每个用布多少米?(得数保留两位小数)"), asked_places("保留了3个")
    (2, None)
    """
    found = (places for words, places in PLACES.items() if re.search(_ASKS + words, text))
    return next(found, None)

"""The pieces of pattern that the reader's tables share."""

ONE_TO_NINE = "一二三四五六七八九"
DIGIT = f"[{ONE_TO_NINE}]"
ANY_DIGIT = f"[0-9两{ONE_TO_NINE}]"
CLOSED = "(?=[,?;!]|[.](?![0-9])|$)"  # the clause ends here

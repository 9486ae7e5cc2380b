"""Runs of totals as books print them: 7, 2-5, 16+, or several with commas."""

import re
from functools import lru_cache

from rules.game_files.format.language import LARGEST

Span = tuple[int, int]


@lru_cache(maxsize=4096)
def spans(text: str) -> list[Span]:
    """Empty if it is not written as totals."""
    found = []
    for part in text.split(","):
        if not (match := re.fullmatch(r"\s*(-?\d{1,9})\s*(?:(\+)|[-–]\s*(\d{1,9}))?\s*", part, re.ASCII)):
            return []
        found.append((int(match[1]), LARGEST if match[2] else int(match[3] or match[1])))
    return found


def covers(text: str, key: int | str) -> bool:
    return text == key if isinstance(key, str) else any(low <= key <= high for low, high in spans(text))

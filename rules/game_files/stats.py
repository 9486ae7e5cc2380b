"""A stat may be text. One such as 4+ or 5" has a figure that changes move; one such as D6 has none."""

import re

_FIGURE = re.compile(r"""([+-]?[0-9]{1,6})([+"”″'%*]*)""")


def figure_in(stat: int | str) -> int:
    if isinstance(stat, int):
        return stat
    return int(match[1]) if (match := _FIGURE.fullmatch(stat)) else 0


def moved(stat: int | str, change: int) -> int | str:
    if isinstance(stat, int):
        return stat + change
    if not change:
        return stat
    if match := _FIGURE.fullmatch(stat):
        return f"{int(match[1]) + change:{'+' * stat.startswith('+')}}{match[2]}"
    return f"{stat}{change:+}"

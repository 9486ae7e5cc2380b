"""Loading and trying game files: a realistic one of the largest size, and some that are made to be slow."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks.figures import Figure
from rules.game_files import trying
from rules.game_files.format.nodes import LARGEST_FILE
from rules.game_files.ruleset import from_file
from tests.rules.game_files.files import BASE, SIDES, parsed, source

LOADS = 3
TEXT = (
    "In the first round of a fight it strikes before any other weapon, unless its bearer was charged from "
    "behind. It needs both hands, so no shield can be used with it."
)


def _supplement(n: int) -> dict[str, str]:
    """One faction with all that its book would bring, written as the shipped files are."""

    def each(count: int, line: str) -> str:
        return "".join(
            "  "
            + line.replace("ID", f"{n}-{k}").replace("NUM", str(k + 1)).replace("TEXT", f'"{TEXT}"')
            + "\n"
            for k in range(count)
        )

    row = (
        f"{{name: Find, text: TEXT, do: [{{gain: d6x10}}, {{give: item-ID, if: has('f{n}') and xp > NUM}}]}}"
    )
    return {
        "factions": f"  f{n}: {{text: A warband.}}\n",
        "profiles": each(
            12,
            f"unit-ID: {{rank: mob, factions: [f{n}], cost: NUM5, stats: [4, 3], lists: [list-{n}], "
            "text: TEXT}",
        ),
        "gear": each(
            42,
            f"item-ID: {{name: Item ID, type: weapon, cost: NUM0, tags: [kit-{n}], figures: {{rarity: 8}}, "
            "text: TEXT}",
        ),
        "abilities": each(
            20, f"skill-ID: {{type: skill, needs: has('unit-{n}-0') and xp > NUM, text: TEXT}}"
        ),
        "lists": f"  list-{n}: {{has: [kit-{n}, knife]}}\n",
        "charts": each(4, "chart-ID:\n    rows:" + "".join(f"\n      {face}: {row}" for face in range(1, 7))),
    }


def realistic() -> bytes:
    text = BASE.replace("factions: {reds: {tags: [warm], figures: {luck: 2}}, blues: {}}", "factions:")
    for n in range(200):
        longer = text
        for part, lines in _supplement(n).items():
            longer = longer.replace(f"\n{part}:\n", f"\n{part}:\n{lines}")
        if len(longer) > LARGEST_FILE - 100:
            break
        text = longer
    return text.encode()


def _many(count: int, entry: object, stem: str = "x") -> dict[str, object]:
    return {f"{stem}{n}": entry for n in range(count)}


def _after_a_battle(*effects: object) -> dict[str, object]:
    return {"procedures": {"after-battle": effects}}


_THINGS = {"gear": _many(49_000, {"cost": 1})}
_SUMS = "sum(" * 25 + "1" + ")" * 25
_LONG = "a" * 40
SLOW: dict[str, Callable[[], dict[str, Any]]] = {
    "49,000 things on sale": lambda: _THINGS,
    "49,000 things, none in stock": lambda: _THINGS | {"shops": {"market": {"if": "it.stocked"}}},
    "49,000 things on 15 lists": lambda: _THINGS | {"lists": _many(15, {"has": ["gear"]}, "y")},
    "49,000 things, 2,000 lists": lambda: _THINGS | {"lists": _many(1_999, {"has": ["knife"]}, "y")},
    "49,000 things to pick from": lambda: _THINGS | _after_a_battle({"pick": 1, "from": "things"}),
    "49,000 abilities to choose": lambda: {
        "abilities": _many(49_000, {"type": "skill"}),
        "types": {"skill": {"chosen": 1}},
    },
    "200 misspelt names among 49,000": lambda: {
        "gear": _many(49_000, {}, _LONG),
        "lists": {"armoury": {"has": [f"{_LONG}{n}z" for n in range(200)]}},
    },
    "39,000 expressions": lambda: {
        "gear": {f"x{n}": {"needs": f"{n}+xp*xp-xp"} for n in range(39_000)},
    },
    "1,000 long expressions": lambda: {
        "formulas": {f"f{n}": str(n) + "+min(1,-1,1,-1,1,-1,1,-1)" * 23 for n in range(1_000)}
    },
    "49,000 rows of 9d20": lambda: {
        "charts": _many(285, {"dice": "9d20", "rows": {total: {} for total in range(9, 181)}})
    },
    "2,000 charts of 9d20": lambda: {"charts": _many(1_999, {"dice": "9d20", "rows": {"9+": {}}})},
    "190,000 effects": lambda: {"procedures": _many(190, [{"gain": 1}] * 1_000)},
    "39,000 profiles for hire": lambda: {
        "profiles": _many(490, {"cost": "1 + wins", "stats": [1, 1]}),
        "factions": _many(78, {}, "y"),
    },
    "sums within sums, in a limit": lambda: {"limits": [{"needs": _SUMS, "says": "No."}]},
    "sums within sums, on cards": lambda: {"worth": f"{{{_SUMS}}}"},
    "recruits who die, without end": lambda: _after_a_battle(
        {"while": 1, "do": [{"recruit": "grunt", "times": 100, "do": [{"remove": "gone"}]}]}
    ),
    "copies of huge stacks": lambda: _after_a_battle(
        {
            "each": "is_leader",
            "do": [
                {"repeat": 100, "do": [{"give": "knife", "times": 999, "carried": True}] * 30},
                {"recruit": "grunt", "times": 50, "copies": "fighter"},
            ],
        }
    ),
    "examples without end": lambda: {
        "examples": [parsed(SIDES) | {"steps": [{"command": {"command": "add-seat"}}] * 900}] * 100
    },
    "examples with 500,000 things": lambda: {
        "examples": [
            parsed(SIDES)
            | {
                "gang": {
                    "faction": "reds",
                    "fighters": _many(60, {"profile": "grunt", "has": ["limp"] * 100}),
                }
            }
        ]
        * 85
    },
}


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def seconds() -> Iterator[Figure]:
    """Of processor time."""
    data = realistic()
    editions = [data + b"#" * n for n in range(LOADS)]
    loads = sorted(_seconds(partial(from_file, each)) for each in editions)
    yield Figure(f"Loading a realistic file of {len(data) / 2**20:.1f} MB", loads[LOADS // 2], "s", most=3)
    yield Figure("Loading it again", _seconds(partial(from_file, data)) * 1000, "ms", most=50)
    yield Figure("Checking it, once loaded", _seconds(partial(trying.check, data)), "s", most=15)
    checks = {name: _seconds(partial(trying.check, source(make()))) for name, make in SLOW.items()}
    slowest = max(checks, key=checks.__getitem__)
    name = f"Loading and checking the worst of {len(SLOW)} files that are made to be slow ({slowest})"
    yield Figure(name, checks[slowest], "s", most=15)

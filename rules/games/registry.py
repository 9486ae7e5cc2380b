"""The games that Aftermath knows: each package here that has a `ruleset` module."""

from functools import cache
from importlib import import_module
from pathlib import Path

from rules.engine.ruleset import Ruleset

IDS = tuple(sorted(path.parent.name.replace("_", "-") for path in Path(__file__).parent.glob("*/ruleset.py")))


@cache
def ruleset(ruleset_id: str) -> Ruleset:
    if ruleset_id not in IDS:
        raise LookupError(f"There is no ruleset “{ruleset_id}”. Choose from: {', '.join(IDS)}.")
    found: Ruleset = import_module(f"rules.games.{ruleset_id.replace('-', '_')}.ruleset").RULESET
    return found


def rulesets() -> list[Ruleset]:
    """Whole campaigns come before leagues."""
    return sorted(
        map(ruleset, reversed(IDS)), key=lambda each: ("league" in each.features, not each.features)
    )


def load_everything() -> None:
    """Import every rule and read every book now, so that no command does it under a campaign's lock."""
    for each in rulesets():
        _ = each.kinds, each.commands, each.charts

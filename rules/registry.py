"""The games that Aftermath knows."""

from functools import cache
from importlib import import_module

from rules.ruleset import Ruleset

IDS = ("wasteland",)


@cache
def ruleset(ruleset_id: str) -> Ruleset:
    if ruleset_id not in IDS:
        raise LookupError(f"There is no ruleset “{ruleset_id}”. Choose from: {', '.join(IDS)}.")
    found: Ruleset = import_module(f"rules.{ruleset_id.replace('-', '_')}.ruleset").RULESET
    return found


def rulesets() -> list[Ruleset]:
    return [ruleset(ruleset_id) for ruleset_id in IDS]

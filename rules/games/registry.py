"""The games that Aftermath knows. Each is imported, and its book read, when it is first asked for."""

from functools import cache
from pkgutil import resolve_name

from rules.core.data import FIXTURES
from rules.engine.ruleset import Ruleset
from rules.game_files.ruleset import from_file

_GAMES = {
    "wasteland": "rules.games.wasteland.ruleset:RULESET",
    "underhive": "rules.games.underhive.ruleset:RULESET",
    "uprising": "rules.games.uprising.ruleset:RULESET",
    "punkapocalyptic": "rules.games.punkapocalyptic.ruleset:RULESET",
    "apocalypse-z": "rules.games.apocalypse_z.ruleset:RULESET",
}
ANY_GAME = "any-game"  # the shipped file that knows no rules
_FILES = {path.stem: path for path in sorted((FIXTURES / "games").glob("*.yaml"), reverse=True)}
IDS = tuple(sorted([*_GAMES, *_FILES]))


@cache
def ruleset(ruleset_id: str) -> Ruleset:
    if ruleset_id in _FILES:
        return from_file(_FILES[ruleset_id].read_bytes())
    if ruleset_id not in _GAMES:
        raise LookupError(f"There is no ruleset “{ruleset_id}”. Choose from: {', '.join(IDS)}.")
    found: Ruleset = resolve_name(_GAMES[ruleset_id])
    return found


def rulesets() -> list[Ruleset]:
    return [ruleset(each) for each in (*_FILES, *_GAMES)]


def load_everything() -> None:
    """Import every rule and read every book now, so that no command does it under a campaign's lock."""
    for each in rulesets():
        _ = each.kinds, each.commands, each.charts

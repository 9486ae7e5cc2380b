import hashlib

import msgspec

from rules.engine.game import Game


def digest(game: Game) -> str:
    """A hash of the whole game state. Records hold no database id, account or time."""
    records = {name: game.everything(kind) for name, kind in game.ruleset.kinds.items()}
    present = {name: found for name, found in records.items() if found}
    return hashlib.sha256(msgspec.json.encode(present, order="sorted")).hexdigest()

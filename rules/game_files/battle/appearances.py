"""A report, as careers read it."""

from collections.abc import Iterator

from rules.core.appearances import Appearance, Who
from rules.game_files.book import Game
from rules.game_files.records import Battle


def appearances(game: Game, battle: Battle) -> Iterator[Appearance]:
    down = game.book.file.words.down
    for ref, showing in battle.report.fighters.items() if battle.report else ():
        if isinstance(fell := showing.down, int):
            by = tuple(Who.written(culprit) for _, culprit in sorted(showing.by.items()))
            yield Appearance(Who.written(ref), fell, by, f"{fell} {down}" if fell > 1 else down * fell)

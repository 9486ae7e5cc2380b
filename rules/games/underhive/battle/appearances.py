"""A report, as careers read it."""

from collections.abc import Iterator

from rules.core.appearances import Appearance, Who
from rules.games.underhive.game import Game
from rules.games.underhive.records import Battle


def appearances(game: Game, fight: Battle) -> Iterator[Appearance]:
    for ref, showing in fight.report.members.items() if fight.report else ():
        if showing.fate != "absent":
            yield Appearance(
                Who.written(ref),
                fell=int(showing.down),
                by=(Who.written(showing.by),) if showing.down and showing.by else (),
                how="" if showing.fate == "standing" else showing.fate.replace("-", " "),
            )

"""A report, as careers read it."""

from collections.abc import Iterator

from rules.core.appearances import Appearance, Who
from rules.games.wasteland.battle.report_form import FATES
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Battle


def appearances(game: Game, battle: Battle) -> Iterator[Appearance]:
    for ref, showing in battle.report.fighters.items() if battle.report else ():
        if showing.fate != "absent":
            yield Appearance(
                Who.written(ref),
                fell=int(showing.fell),
                by=(Who.written(showing.killer),) if showing.fell and showing.killer else (),
                how="" if showing.fate == "standing" else FATES[showing.fate][1],
                monsters=sum(showing.monsters.values()),
            )

"""A league's reports name no victims, so a career there is the battles that a line was listed for."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rules.core.appearances import Appearance, Who
from rules.core.records import Fighter
from rules.kit.league.game import Game
from rules.kit.league.records import Battle, Gang


def appearances(game: Game, battle: Battle) -> Iterator[Appearance]:
    for seat, listed in zip(battle.seats, battle.lists, strict=False):
        for line in game.index(Fighter, "gang", seat).get(listed, ()):
            yield Appearance(Who(seat, line.key))


def successors(game: Game, seat: int) -> Mapping[int, int]:
    """Each round's list is a copy, so a line is followed by its name. Namesakes go by their order."""
    listed = game.index(Fighter, "gang", seat)
    copies: dict[tuple[int, str, int], list[int]] = {}
    for gang in game.scan(Gang, seat):
        seen = Counter[str]()
        for line in listed.get(gang.key, ()):
            seen[line.name] += 1
            copies.setdefault((gang.founded_after, line.name, seen[line.name]), []).append(line.key)
    return {key: keys[-1] for keys in copies.values() for key in keys[:-1]}

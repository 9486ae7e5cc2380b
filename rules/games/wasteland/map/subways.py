"""Travelling by subway, and whom a gang may meet down there."""

from rules.core.dice import D6
from rules.core.values import replace
from rules.games.wasteland.battle import scenarios
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.records import Block, Seat

CAUGHT = 5


def has_station(game: Game, seat: int) -> bool:
    return any(block.subway for block in areas.holdings(game, seat))


def destinations(game: Game, seat: int) -> set[str]:
    if not has_station(game, seat):
        return set()
    return {block.key for block in game.index(Block, "subway")[True] if block.owner != seat}


def lie_in_wait(game: Game, seat: int) -> None:
    game.put(replace(game.seat(seat), lurking=True))
    game.say(f"{game.name(seat)} lays an ambush in the subway.", seat)


def travel(game: Game, seat: int) -> bool:
    """Whether the gang gets through. If it does not, it has a battle in the dark in place of its move."""
    name, seats = game.name(seat), {place.key: place for place in game.scan(Seat)}
    below = [
        seats[key] for key in game.state.initiative if key != seat and seats[key].engaged_turn != game.turn
    ]
    for lurker in (place.key for place in below if place.lurking):
        if game.roll(D6) >= CAUGHT:
            game.say(f"{name} walks into the ambush of {game.name(lurker)} in the subway.", seat, tone="bad")
            scenarios.engage(game, lurker, seat, "ambush", "", underground=True)
            return False
        game.say(f"{name} slips past {game.name(lurker)} in the subway.", seat)
    roll = game.roll(D6)
    game.say(f"{name} takes the subway.", seat)
    if met := next((place.key for place in below if place.subway_roll == roll), None):
        game.put(replace(game.seat(met), entered=""))
        game.say(f"{name} and {game.name(met)} meet in the tunnels, and neither arrives.", seat, tone="bad")
        scenarios.engage(game, seat, met, "skirmish", "", underground=True)
        return False
    game.put(replace(game.seat(seat), subway_roll=roll))
    return True

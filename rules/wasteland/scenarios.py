"""Setting a battle: its scenario, its wandering monsters, and old wounds that act up."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules import words
from rules.common import battles, roster, seats
from rules.dice import D6
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.errors import Refused
from rules.forms import Field, Offer, Option
from rules.records import Modifier, Side
from rules.values import replace
from rules.views import Note
from rules.wasteland import areas
from rules.wasteland.lookup import available, book_of, seat_of
from rules.wasteland.profiles import profile_stats
from rules.wasteland.records import Battle, Block, Order

FOUGHT_BY_NIGHT = ("assault", "ambush")
MORE_MONSTERS_AT_THE_SITE = 3
OLD_WOUND_ACTS_UP = 5
ACHING = Modifier(
    id="aching",
    name="Old wound acting up",
    source="Lodged in Bone",
    text="−1″ Move in the coming battle.",
    tone="bad",
    changes={"move": -1},
    one_battle=True,
)


def roll_scenario(game: Game, block: Block, order: Order) -> str:
    if block.base == "stronghold" or (order.assault and game.setting("always-assault")):
        return "assault"
    chart = book_of(game).scenario_chart
    scenario = game.look_up(chart).scenario
    while scenario == "assault" and game.setting("reroll-assault"):
        scenario = game.look_up(chart).scenario
    return scenario


def engage(
    game: Game, attacker: int, defender: int, scenario: str, block: str, *, night: bool = False
) -> Battle:
    """The one battle that each of these gangs has this turn."""
    for seat in (attacker, defender):
        game.put(replace(seat_of(game, seat), engaged_turn=game.turn))
    return set_battle(
        game, attacker, defender, scenario, block=block, night=night and scenario in FOUGHT_BY_NIGHT
    )


def set_battle(game: Game, attacker: int, defender: int, scenario: str, **fields: Any) -> Battle:
    book = book_of(game)
    entry = book.scenarios[scenario]
    sides = (Side(attacker, "Attacker"), Side(defender, "Defender"))
    battle = battles.arrange(game, Battle, sides, scenario=scenario, name=entry.name, **fields)
    monsters = wandering_monsters(game, game.get(Block, battle.block)) if battle.block else {}
    briefing = [Note(entry.name, entry.text)]
    if battle.night:
        briefing.append(Note("By night", "Use the core book's night rules."))
    for monster, count in sorted(monsters.items()):
        profile = book.monsters[monster]
        figures = ", ".join(f"{stat.label} {stat.value}" for stat in profile_stats(profile))
        briefing.append(
            Note(words.times(profile.name, count), " ".join([f"{figures}.", *profile.traits]), "bad")
        )
    for seat in battle.seats:
        _test_old_wounds(game, seat)
    return game.put(replace(battle, monsters=monsters, briefing=tuple(briefing)))


def wandering_monsters(game: Game, block: Block | None) -> dict[str, int]:
    if block is None or block.base == "stronghold":
        return {}
    book = book_of(game)
    monsters: Counter[str] = Counter()
    if game.roll(D6) >= book.block_types[block.type].monster_threshold:
        monsters.update(game.look_up(book.wandering).monsters)
    for key in (block.key, *areas.neighbours(game, block.key)):
        if (site := game.get(Block, key)) and site.infestation:
            monsters[site.infestation] += game.roll(D6) + (
                MORE_MONSTERS_AT_THE_SITE if key == block.key else 0
            )
    names = [words.times(book.monsters[monster].name, count) for monster, count in sorted(monsters.items())]
    game.say(f"Wandering monsters at {block.key}: {words.listing(names) if names else 'none'}.")
    return dict(monsters)


def _test_old_wounds(game: Game, seat: int) -> None:
    for fighter in available(game, seat):
        if fighter.has("lodged-in-bone") and not fighter.has(ACHING.id):
            if game.roll(D6) >= OLD_WOUND_ACTS_UP:
                roster.modify(game, fighter, ACHING)
                game.say(f"{fighter.name}'s old wound acts up: −1″ Move in this battle.", seat, tone="bad")
            else:
                game.say(f"{fighter.name}'s old wound is quiet.", seat)


class AddBattle(Command, frozen=True):
    """A battle outside the turn's orders. It has a full aftermath, and changes nothing on the map."""

    label = "Add a battle"
    place = "battles"
    who = "organizer"

    attacker: int
    defender: int
    scenario: str = "skirmish"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if not game.turn:
            raise Refused("Battles start with the first turn.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        gangs = tuple(Option(str(place.key), game.name(place.key)) for place in seats.in_play(game))
        scenarios = tuple(Option(entry.id, entry.name) for entry in book_of(game).scenarios.values())
        yield cls.offer(
            detail="It has a full aftermath, and leaves the map alone. Income is still paid once a turn.",
            fields=(
                Field("attacker", "Attacker", "choice", gangs),
                Field("defender", "Defender", "choice", gangs),
                Field("scenario", "Scenario", "choice", scenarios, "skirmish"),
            ),
        )

    def check(self, game: Game, seat: int) -> None:
        playing = {place.key for place in seats.in_play(game) if place.presence == "present"}
        for field, side in (("attacker", self.attacker), ("defender", self.defender)):
            if side not in playing:
                raise Refused("Both gangs have to be in play, with neither player away.", field=field)
        if self.attacker == self.defender:
            raise Refused("A gang cannot fight itself.", field="defender")
        if self.scenario not in book_of(game).scenarios:
            raise Refused("Pick one of the scenarios that are listed.", field="scenario")

    def apply(self, game: Game, seat: int) -> None:
        set_battle(game, self.attacker, self.defender, self.scenario, additional=True)

"""Setting a battle: its scenario, its wandering monsters, and old wounds that act up."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.core import words
from rules.core.dice import D6
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Modifier, Side
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.wasteland.battle import caches, hostages
from rules.games.wasteland.display.profiles import profile_stats
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.records import Battle, Block, Fighter, Order
from rules.games.wasteland.roster.presence import available
from rules.games.wasteland.strongholds import plans
from rules.kit import battles, money, roster, seats

FOUGHT_BY_NIGHT = ("assault", "ambush")
FOUGHT_INDOORS = ("assault", "raid", "rescue")
MORE_MONSTERS_AT_THE_SITE = 3
LARGEST_REWARD = 100_000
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
    chart = game.book.scenario_chart
    scenario = game.look_up(chart).scenario
    while scenario == "assault" and game.setting("reroll-assault"):
        scenario = game.look_up(chart).scenario
    return scenario


def engage(
    game: Game,
    attacker: int,
    defender: int,
    scenario: str,
    block: str,
    *,
    night: bool = False,
    underground: bool = False,
    **fields: Any,
) -> Battle:
    """The one battle that each of these gangs has this turn."""
    for seat in (attacker, defender):
        game.put(replace(game.seat(seat), engaged_turn=game.turn))
    night = underground or (night and scenario in FOUGHT_BY_NIGHT)
    return set_battle(game, attacker, defender, scenario, block=block, night=night, **fields)


def set_battle(
    game: Game, attacker: int, defender: int, scenario: str, *, begun: bool = True, **fields: Any
) -> Battle:
    book = game.book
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
    if battle.prisoner:
        battle = replace(battle, guards=game.roll(D6))
    briefing += [*_stakes(game, battle), *caches.briefing(game, battle)]
    if begun:
        roll_for_old_wounds(game, battle)
    return game.put(replace(battle, monsters=monsters, briefing=tuple(briefing)))


def _stakes(game: Game, battle: Battle) -> Iterator[Note]:
    if battle.prisoner:
        prisoner = roster.find(game, battle.attacker, battle.prisoner, Fighter).name
        guards = words.count(battle.guards, "guard")
        game.say(f"{prisoner} is watched by {guards}.")
        yield Note(
            f"{prisoner} is in the cell",
            f"The defender starts with {guards}. Once free, the prisoner borrows its old gear.",
        )
    if battle.reward:
        yield Note("The hostage", f"Worth {money.show(game, battle.reward)}, as a reward or as a ransom.")
    if battle.for_income:
        yield Note("The shipment", f"The item is this turn's net income of {game.name(battle.defender)}.")
    if battle.scenario in FOUGHT_INDOORS and (block := game.get(Block, battle.block)):
        upgrades = game.book.upgrades
        for room in plans.rooms(game, block):
            if room.type in ("vault", "headquarters"):
                yield Note(upgrades[room.type].name, upgrades[room.type].text)


def wandering_monsters(game: Game, block: Block | None) -> dict[str, int]:
    if block is None or block.base == "stronghold":
        return {}
    book = game.book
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


def roll_for_old_wounds(game: Game, battle: Battle) -> None:
    for fighter in [each for seat in battle.seats for each in available(game, seat)]:
        seat = fighter.seat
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
    reward: int = 0

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if not game.turn:
            raise Refused("Battles start with the first turn.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        gangs = tuple(Option(str(place.key), game.name(place.key)) for place in seats.in_play(game))
        scenarios = tuple(Option(entry.id, entry.name) for entry in game.book.scenarios.values())
        yield cls.offer(
            detail="It has a full aftermath, and leaves the map alone. Income is still paid once a turn.",
            fields=(
                Field("attacker", "Attacker", "choice", gangs),
                Field("defender", "Defender", "choice", gangs),
                Field("scenario", "Scenario", "choice", scenarios, "skirmish"),
                Field(
                    "reward",
                    "Hostage's worth",
                    "number",
                    value=0,
                    low=0,
                    help="For a hostage scenario, as the players agree.",
                    optional=True,
                ),
            ),
        )

    def check(self, game: Game, seat: int) -> None:
        playing = {place.key for place in seats.in_play(game) if place.presence == "present"}
        for field, side in (("attacker", self.attacker), ("defender", self.defender)):
            if side not in playing:
                raise Refused("Both gangs have to be in play, with neither player away.", field=field)
        if self.attacker == self.defender:
            raise Refused("A gang cannot fight itself.", field="defender")
        if self.scenario not in game.book.scenarios:
            raise Refused("Pick one of the scenarios that are listed.", field="scenario")
        if not 0 <= self.reward <= LARGEST_REWARD:
            raise Refused(f"A hostage is worth from 0 to {LARGEST_REWARD:,}.", field="reward")
        if self.reward and self.scenario not in (hostages.TAKING, hostages.FREEING):
            raise Refused("Only a hostage scenario has a reward.", field="reward")

    def apply(self, game: Game, seat: int) -> None:
        set_battle(game, self.attacker, self.defender, self.scenario, additional=True, reward=self.reward)

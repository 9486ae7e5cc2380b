"""The organizer sets up a round's fights: between gangs, or together against the uprising."""

from collections.abc import Iterator
from typing import Any

from rules.core import words
from rules.core.dice import D6
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Group, Offer, Option, refusal
from rules.core.records import Battle as CommonBattle
from rules.core.records import Side, Teams
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.underhive.book.currencies import CREDITS, EXPERIENCE, FAME, ONE, UPRISING, Written
from rules.games.underhive.game import Game
from rules.games.underhive.records import FIGHTS, FREE_TERRITORY, GANG_FIGHT, Battle, Block, Fighter
from rules.games.underhive.roster import ranks
from rules.games.underhive.roster.holdings import fame_value, playing, type_of
from rules.games.underhive.turn import territories, timing
from rules.games.uprising import games
from rules.games.uprising.book import Scenario, arc_of
from rules.kit import battles, matches, schedule
from rules.kit.battles import BattleCommand
from rules.kit.matches import MOST_SIDES

USUAL_BAIL = 3
MOST_BAIL = MOST_PRIZE = 100
PRIZES = (CREDITS, FAME, EXPERIENCE)
ROLL_OFFS = {"first placement": territories.TUNNELS, "first move": territories.TOWER}


def require_fit(game: Game, seat: int) -> None:
    if game.gang(seat).status != "active":
        raise Refused(f"{game.name(seat)} is not in the campaign yet.")
    game.fetch(Fighter)  # it is mostly asked of every gang
    if all(fighter.hired for fighter in ranks.fit(game, seat)):
        raise Refused(f"{game.name(seat)} has nobody fit to fight.")


def require_started(game: Game) -> None:
    if game.state.phase != FIGHTS:
        raise Refused("Start the campaign first.")


def free_to_fight(game: Game) -> list[int]:
    return [seat for seat, why in matches.hindrances(game).items() if not why]


def _briefing(game: Game, fight: Battle) -> Iterator[Note]:
    difficulty = game.book.difficulties[fight.difficulty]
    scores = (
        f"Surviving it lets a gang bid out, and scores {words.count(difficulty.out_points, 'Out Point')}."
    )
    yield Note(f"Difficulty: {difficulty.name}", scores if difficulty.out_points else "")
    if difficulty.text:
        yield Note(difficulty.name, difficulty.text)
    yield Note(
        f"Bail value {CREDITS.figure(fight.bail)}",
        "A member who is down counts 1, or ½ if a Juve. A wounded Ganger counts ½, as does a Heavy on "
        "1 hit or a Leader on 3. At this total the gang bails.",
    )
    prizes = [currency.show(fight.prizes[currency.id]) for currency in PRIZES if currency.id in fight.prizes]
    if prizes:
        yield Note("Each winner takes", f"{words.listing(prizes)}.")
    if block := game.get(Block, fight.stake):
        yield Note("At stake", f"The {territories.name(game, block)} of {game.name(block.owner or 0)}.")
    elif fight.stake:
        yield Note("At stake", "A free territory of the winner's choice, if one gang wins alone.")
    for seat in fight.seats:
        if rule := type_of(game, seat).table_rule:
            yield Note(f"{game.name(seat)}: {rule.name}", rule.text)
        for territory in ROLL_OFFS.values():
            if territories.holds(game, seat, territory):
                entry = game.book.territories[territory]
                yield Note(f"{game.name(seat)}: {entry.name}", entry.text)


class Arrangement(Command, frozen=True, kw_only=True):
    """What every way of setting up a fight has in common."""

    place = "battles"
    who = "organizer"

    difficulty: str = "easy"
    bail: Written = USUAL_BAIL

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        require_started(game)

    @staticmethod
    def terms(game: Game) -> tuple[Field, ...]:
        levels = tuple(Option(level.id, level.name) for level in game.book.difficulties.values())
        return (
            Field(
                "difficulty", "Difficulty", "choice", levels, "easy", help="Hard and above let gangs bid out."
            ),
            Field("bail", "Bail value", "text", value=str(USUAL_BAIL)),
        )

    @staticmethod
    def who_fights(game: Game, seats: list[int], chosen: bool = False) -> Field:
        options = tuple(
            Option(str(seat), game.name(seat), f"{FAME.show(fame_value(game, seat))} of members")
            for seat in seats
        )
        return Field("gangs", "Gangs", "many", options, tuple(map(str, seats)) if chosen else ())

    def check(self, game: Game, seat: int) -> None:
        if self.difficulty not in game.book.difficulties:
            raise Refused("Pick one of the difficulties that are listed.", field="difficulty")
        if not 0 < self.bail_value() <= MOST_BAIL * ONE:
            raise Refused(f"A bail value is more than 0, and {MOST_BAIL} at most.", field="bail")

    def bail_value(self) -> int:
        return replace(CREDITS, name="the bail value").read(str(self.bail), "bail")

    @staticmethod
    def require_sides(game: Game, gangs: tuple[int, ...], fewest: int) -> None:
        if not fewest <= len(set(gangs)) == len(gangs) <= MOST_SIDES:
            raise Refused(f"Pick from {fewest} to {MOST_SIDES} different gangs.", field="gangs")
        for seat in gangs:
            if why := refusal(matches.require_free, game, seat):
                raise Refused(why, field="gangs")

    def set_up(
        self, game: Game, gangs: tuple[int, ...], story: tuple[Note, ...] = (), **fields: Any
    ) -> Battle:
        if not schedule.is_open(game):
            game.put(replace(game.state, fights_set=game.turn))
        for seat in gangs:
            timing.reopen_round(game, seat)
        fight = battles.arrange(
            game, Battle, map(Side, gangs), difficulty=self.difficulty, bail=self.bail_value(), **fields
        )
        return game.put(replace(fight, briefing=(*story, *_briefing(game, fight))))


class GangFight(Arrangement, frozen=True, kw_only=True):
    name: str = "Gang fight"
    blips: bool = False
    prizes: dict[str, Written] = {}

    @classmethod
    def naming(cls, game: Game) -> tuple[Field, ...]:
        return Field("name", "Name of the fight", "text", value="Gang fight"), *cls.terms(game)

    @staticmethod
    def extras(*more: Field) -> Group:
        prizes = (
            Field(f"prizes.{currency.id}", f"{currency.name} for each winner", "text", optional=True)
            for currency in PRIZES
        )
        return Group("Blips and rewards", more=(Field("blips", "It is a blip game", "flag"), *prizes, *more))

    def details(self) -> dict[str, Any]:
        if self.prizes.keys() - {currency.id for currency in PRIZES}:
            raise Refused("Rewards are Credits, Fame or Experience.", field="prizes")
        prizes = {}
        for currency in PRIZES:
            field = f"prizes.{currency.id}"
            if (
                not 0
                <= (amount := currency.read(str(self.prizes.get(currency.id, 0)), field))
                <= MOST_PRIZE * ONE
            ):
                raise Refused(f"A reward is from 0 to {MOST_PRIZE}.", field=field)
            if amount:
                prizes[currency.id] = amount
        name = words.typed(self.name, "name", longest=40)
        return {"scenario": GANG_FIGHT, "name": name, "blips": self.blips, "prizes": prizes}


class SetUpFight(GangFight, frozen=True, kw_only=True):
    """`stake` is a territory that one of the gangs holds, or "free" for the winner's pick from the list."""

    label = "Set up a fight"

    gangs: tuple[int, ...] = ()
    stake: str = ""

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        if len(seats := free_to_fight(game)) < 2:
            yield cls.offer(refusal="It takes two gangs that are free to fight.")
            return
        stakes = (
            Option("", "None"),
            Option(FREE_TERRITORY, "A free one, of the winner's choice"),
            *(
                Option(block.key, territories.name(game, block), heading=game.name(owner))
                for owner in seats
                for block in territories.alienable(game, owner)
            ),
        )
        stake = Field("stake", "Territory at stake", "choice", stakes, "", optional=True)
        yield cls.offer(fields=(cls.who_fights(game, seats), *cls.naming(game)), groups=(cls.extras(stake),))

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        self.require_sides(game, self.gangs, 2)
        self.details()
        if self.stake not in ("", FREE_TERRITORY):
            block = game.get(Block, self.stake)
            if block is None or block.owner is None or block.owner not in self.gangs:
                raise Refused("Only a territory of a gang in the fight can be at stake.", field="stake")
            territories.find_own(game, block.owner, self.stake, "stake")

    def apply(self, game: Game, seat: int) -> None:
        self.set_up(game, self.gangs, stake=self.stake, **self.details())


def between_teams(game: Game, teams: Teams) -> Battle:
    """With no reward or stake, which are an organizer's to give."""
    terms = GangFight(difficulty=str(game.setting("open-difficulty")))
    return terms.set_up(game, tuple(seat for team in teams for seat in team), teams=teams, **terms.details())


class DrawFights(GangFight, frozen=True, kw_only=True):
    """Pairs off the gangs that have had no fight this round. An odd one out makes a fight of three."""

    label = "Draw the round's fights"

    territory: bool = False

    @staticmethod
    def unmatched(game: Game) -> list[int]:
        fought = {gang.seat for gang in playing(game) if gang.fought_round == game.turn}
        return [seat for seat in free_to_fight(game) if seat not in fought]

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        super().ready(game, seat)
        if schedule.is_open(game):
            raise Refused("In open play, pair those who are here from Tonight.")
        if len(cls.unmatched(game)) < 2:
            raise Refused("Fewer than two gangs are still without a fight.", code="stale")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        territory = Field("territory", "A fight's sole winner takes a free territory", "flag")
        yield cls.offer(
            detail=f"Pairs off {len(cls.unmatched(game))} gangs at random; an odd one out makes a three.",
            fields=cls.naming(game),
            groups=(cls.extras(territory),),
        )

    def apply(self, game: Game, seat: int) -> None:
        hat, details = self.unmatched(game), self.details()
        while hat:
            drawn = [hat.pop(game.pick(range(len(hat)))) for _ in range(3 if len(hat) == 3 else 2)]
            self.set_up(game, tuple(drawn), stake=FREE_TERRITORY if self.territory else "", **details)


class SetUpUprising(Arrangement, frozen=True, kw_only=True):
    """With no `scenario`, the next game of the arc."""

    label = "Set up a game of the uprising"

    gangs: tuple[int, ...] = ()
    scenario: str = ""

    @staticmethod
    def reached(game: Game) -> list[Scenario]:
        """The games are played in order, though other gangs may play one that has been played."""
        return list(arc_of(game).games.values())[: game.state.uprising_games + 1]

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        if not (seats := free_to_fight(game)):
            yield cls.offer(refusal="No gang is free to fight.")
            return
        options = tuple(Option(entry.id, entry.name, entry.text) for entry in cls.reached(game))
        yield cls.offer(
            detail="The gangs fight on one side, against mutants.",
            fields=(
                Field("scenario", "Game", "choice", options, options[-1].value),
                cls.who_fights(game, seats, chosen=True),
                *cls.terms(game),
            ),
        )

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        self.require_sides(game, self.gangs, 1)
        if self.scenario not in ("", *(entry.id for entry in self.reached(game))):
            raise Refused("The games of the uprising are played in order.", field="scenario")

    def apply(self, game: Game, seat: int) -> None:
        scenario = arc_of(game).games[self.scenario] if self.scenario else self.reached(game)[-1]
        story = games.briefing(game, scenario, len(self.gangs), UPRISING)
        self.set_up(
            game, self.gangs, story, scenario=scenario.id, name=scenario.name, blips=True, allied=True
        )


class RollOff(BattleCommand, frozen=True):
    label = "Roll for placement and first move"
    at_the_table = True

    @classmethod
    def suits(cls, game: Game, battle: CommonBattle, seat: int) -> None:
        super().suits(game, battle, seat)
        if battle.allied or battles.find(game, battle.key, Battle).rolled_off:
            raise Refused("The order of play is settled already.", code="stale")

    def apply(self, game: Game, seat: int) -> None:
        fight, notes = battles.find(game, self.battle, Battle), []
        for prize, territory in ROLL_OFFS.items():
            contenders = list(fight.seats)
            while len(contenders) > 1:
                scores = {
                    side: game.roll(D6) + territories.holds(game, side, territory) for side in contenders
                }
                game.say(f"For {prize}: {', '.join(f'{game.name(side)} {scores[side]}' for side in scores)}.")
                contenders = [side for side in scores if scores[side] == max(scores.values())]
            notes.append(Note(prize.capitalize(), game.name(contenders[0]), "good"))
        game.put(replace(fight, rolled_off=True, briefing=(*notes, *fight.briefing)))

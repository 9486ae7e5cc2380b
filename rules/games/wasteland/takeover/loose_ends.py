"""What was still open when a campaign left paper: contracts, prisoners and unplayed battles."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.prompts import Reply
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.games.wasteland.battle import scenarios
from rules.games.wasteland.book.schema import Profile
from rules.games.wasteland.game import Game
from rules.games.wasteland.post_game import prisoners
from rules.games.wasteland.records import Block, Contract, Fighter
from rules.games.wasteland.roster.presence import BATTLES_TO_A_RETAINER
from rules.games.wasteland.takeover.fighters import EnterFighter
from rules.games.wasteland.trade import mercenaries
from rules.kit import roster, takeover
from rules.kit.takeover import count_field, picked, within


class EnterMercenary(EnterFighter, frozen=True):
    """`profile` is the mercenary. `served` counts the battles towards a retainer."""

    label = "Enter a mercenary"

    served: int = 0

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        entries = game.book.mercenaries.values()
        free = takeover.options(each for each in entries if not game.peek(Contract, each.id))
        served = count_field("served", "Battles paid for", BATTLES_TO_A_RETAINER)
        for offer in super().offers(game, seat):
            career = (field for field in offer.fields if field.name in ("level", "threshold"))
            yield replace(offer, fields=(Field("profile", "Mercenary", "choice", free), served, *career))

    def hired_as(self, game: Game, seat: int) -> tuple[Profile, str]:
        entry = picked(game.book.mercenaries, self.profile, "mercenaries", "profile")
        if contract := game.get(Contract, entry.id):
            raise Refused(
                f"{entry.name} is under contract to {game.name(contract.employer)}.", field="profile"
            )
        if self.leader:
            raise Refused("A mercenary cannot lead the gang.", field="leader")
        return mercenaries.as_profile(entry), entry.name

    def apply(self, game: Game, seat: int) -> None:
        served = within(self.served, 0, BATTLES_TO_A_RETAINER, "The number of battles", "served")
        super().apply(game, seat)
        fighter = game.put(replace(mercenaries.on_staff(game, seat)[-1], served=served))
        game.put(Contract(key=self.profile, employer=seat, fighter=fighter.key))


class StrikeOff(takeover.StrikeOff, frozen=True):
    """For a slip: the fighter and what it carries were never there."""

    def apply(self, game: Game, seat: int) -> None:
        super().apply(game, seat)
        for contract in game.scan(Contract):
            if (contract.employer, contract.fighter) == (seat, self.fighter):
                game.delete(contract)


class EnterPrisoner(takeover.EnterPrisoner, frozen=True):
    """One of this gang's fighters, taken in the last turn on paper by the gang in the seat `captor`."""

    explained = "Its gear goes to the captor's stores. Its gang has the next turn to pay or to rescue it."

    def apply(self, game: Game, seat: int) -> None:
        prisoners.take(game, roster.find(game, seat, self.fighter, Fighter), self.captor)


class EnterBattle(takeover.BattleEntry, frozen=True):
    """One for a `block` of the defender's takes the place of both gangs' orders, as if it were postponed."""

    label = "Enter an unplayed battle"

    attacker: int
    defender: int
    scenario: str = "skirmish"
    block: str = ""

    @property
    def sides(self) -> tuple[int, ...]:
        return self.attacker, self.defender

    @staticmethod
    def kinds(game: Game) -> dict[str, str]:
        book = game.book
        keys = ("skirmish", *(row.scenario for row in book.scenario_chart.rows))
        return {key: book.scenarios[key].name for key in keys}

    @classmethod
    def own_fields(cls, game: Game) -> tuple[Field, ...]:
        gangs, kinds = takeover.gang_options(game), cls.kinds(game)
        bases = (
            Option(each.key, f"{each.key} ({game.name(each.owner)})")
            for each in game.scan(Block)
            if each.owner
        )
        return (
            Field("attacker", "Attacker", "choice", gangs),
            Field("defender", "Defender", "choice", gangs),
            Field("scenario", "Scenario", "choice", tuple(map(Option, kinds, kinds.values())), "skirmish"),
            Field("block", "Base at stake", "choice", (Option("", "None"), *bases), "", optional=True),
        )

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        picked(self.kinds(game), self.scenario, "scenarios", "scenario")
        block = game.get(Block, self.block) if self.block else None
        if self.block and (block is None or block.owner != self.defender):
            raise Refused("Only a base of the defender's can be at stake.", field="block")
        if block and block.base == "stronghold" and self.scenario != "assault":
            raise Refused("A battle for a Stronghold is an Assault.", field="scenario")

    def apply(self, game: Game, seat: int) -> None:
        self.set_up_later(game, SetPaperBattle(self.attacker, self.defender, self.scenario, self.block))


class SetPaperBattle(Step, frozen=True):
    attacker: int
    defender: int
    scenario: str
    block: str

    def resolve(self, game: Game, reply: Reply) -> Steps:
        block = game.get(Block, self.block) if self.block else None
        if block is None or block.owner != self.defender:
            scenarios.set_battle(game, self.attacker, self.defender, self.scenario, additional=True)
            return None
        scenarios.engage(game, self.attacker, self.defender, self.scenario, block.key)
        for side in (self.attacker, self.defender):
            game.put(replace(game.seat(side), waited_turn=game.turn))
        return None

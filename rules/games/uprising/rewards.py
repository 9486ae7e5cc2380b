"""CAP, LOY and EXP for what each player did."""

from collections.abc import Iterator, Mapping

from rules.core import words
from rules.core.offers import Option
from rules.core.prompts import ChoosePrompt, Prompt, Reply, RollPrompt, stakes
from rules.engine.game import Game
from rules.engine.inputs import Step, Steps
from rules.games.uprising import dice
from rules.games.uprising.book import arc_of
from rules.games.uprising.games import Deeds, Purse
from rules.kit import money


def steps(game: Game, seat: int, everyone: Mapping[str, Deeds], purse: Purse) -> Iterator[Step]:
    deeds, rates, mutants = everyone[str(seat)], arc_of(game).rewards, arc_of(game).mutants
    if cap := deeds.shut // rates.entry_points_a_cap:
        yield Reward(seat, cap, purse.cap, f"shutting {words.count(deeds.shut, 'entry point')}")
    if _shut_the_most(game, deeds, everyone):
        yield Reward(seat, rates.most_shut_exp, purse.exp, "shutting the most entry points")
    points = deeds.mutants * mutants["mutant"].points + deeds.bigguns * mutants["biggun"].points
    if loy := points // game.number("kill-points"):
        yield Reward(seat, loy, purse.loy, f"killing {points} points of mutants")
    if deeds.captives:
        yield Interrogate(seat, deeds.captives, purse.loy)
    if deeds.civilians >= rates.civilians_a_reward:
        yield ThankRescuers(seat, deeds.civilians, purse)


def _shut_the_most(game: Game, deeds: Deeds, everyone: Mapping[str, Deeds]) -> bool:
    totals = [done.shut for done in everyone.values()]
    return 0 < deeds.shut == max(totals) and (
        totals.count(deeds.shut) == 1 or bool(game.setting("shared-exp"))
    )


def _amount(game: Game, whole: int, currency: str) -> int:
    return whole * game.ruleset.currency(currency).parts


def _show(game: Game, whole: int, currency: str) -> str:
    return money.show(game, _amount(game, whole, currency), currency)


class Reward(Step, frozen=True):
    seat: int
    whole: int
    currency: str
    deed: str

    def resolve(self, game: Game, reply: Reply) -> Steps:
        why = f"{game.name(self.seat)} earns {_show(game, self.whole, self.currency)} for {self.deed}."
        money.earn(game, self.seat, _amount(game, self.whole, self.currency), why, self.currency)
        return None


class Interrogate(Step, frozen=True):
    seat: int
    captives: int
    currency: str

    def ask(self, game: Game) -> Prompt:
        rolled, most = dice.white(game, self.captives), arc_of(game).rewards.most_loy_for_captives
        outcomes = [
            (str(loy), _show(game, loy, self.currency), rolled.chance(loy.__eq__)) for loy in range(most)
        ]
        outcomes.append((f"{most}+", _show(game, most, self.currency), rolled.chance(most.__le__)))
        return RollPrompt(
            seat=self.seat,
            title=f"Interrogate {words.count(self.captives, 'captured mutant')}",
            detail=f"A white die for each, and {_show(game, most, self.currency)} at most.",
            ruling="captures",
            dice=rolled,
            stakes=stakes(outcomes),
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        loy = min(reply.number, arc_of(game).rewards.most_loy_for_captives)
        return [Reward(self.seat, loy, self.currency, f"capturing {words.count(self.captives, 'mutant')}")]


class ThankRescuers(Step, frozen=True):
    """The answer is how many of the rewards are taken as LOY."""

    seat: int
    civilians: int
    purse: Purse

    def shares(self, game: Game, loy: int) -> list[tuple[int, str]]:
        cap = self.civilians // arc_of(game).rewards.civilians_a_reward - loy
        return [share for share in ((loy, self.purse.loy), (cap, self.purse.cap)) if share[0]]

    def ask(self, game: Game) -> Prompt:
        rewards = self.civilians // arc_of(game).rewards.civilians_a_reward
        return ChoosePrompt(
            seat=self.seat,
            title=f"Take your reward for {self.civilians} civilians",
            ruling="rescues",
            options=tuple(
                Option(str(loy), words.listing(_show(game, *share) for share in self.shares(game, loy)))
                for loy in range(rewards, -1, -1)
            ),
            default=str(rewards),
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        deed = f"rescuing {self.civilians} civilians"
        return [Reward(self.seat, *share, deed) for share in self.shares(game, int(reply.text))]

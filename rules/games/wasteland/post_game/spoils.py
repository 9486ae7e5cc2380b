"""What a battle's result wins: a block, a base, an item, an income, a prisoner or a hostage."""

from collections.abc import Collection, Iterator
from typing import cast

from rules.core.offers import Option
from rules.core.prompts import ChoosePrompt, Prompt, Reply
from rules.core.records import Queue, gang_scope
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.games.wasteland.battle import hostages
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import bases
from rules.games.wasteland.post_game import prisoners
from rules.games.wasteland.records import Battle, Block, Fighter, Item
from rules.games.wasteland.strongholds import slaves
from rules.kit import battles, gear, money, roster


def award(game: Game, battle: Battle) -> Iterator[tuple[int, Step]]:
    """What the result changes on the map, and the steps that this brings each side."""
    stormed = battle.attacker in battle.winners
    if battle.for_income and stormed:
        game.change_gang(battle.defender, robbed_by=battle.attacker)
    elif battle.scenario == "raid" and stormed:
        yield battle.attacker, ChooseRaidPrize(battle.attacker, battle.key)
        yield battle.defender, AwaitRaiders(battle.defender, battle.attacker)
    elif battle.prisoner and stormed:
        if (
            prisoner := roster.find(game, battle.attacker, battle.prisoner, Fighter)
        ).held_by == battle.defender:
            prisoners.release(game, prisoner, "is rescued")
    elif battle.scenario in (hostages.TAKING, hostages.FREEING):
        hostages.settle(game, battle)
    if (block := game.get(Block, battle.block)) is None:
        return
    block = game.put(replace(block, fought_turn=game.turn))
    if block.owner in battle.seats and battle.winners and block.owner not in battle.winners:
        block = game.put(replace(block, lost_turn=game.turn))
        if block.site == "jail":
            block = slaves.set_free(game, block)
    if not block.owner:
        claim(game, battle, holder=battle.winners[0] if battle.winners else None)
    elif battle.scenario == "assault" and stormed and block.owner == battle.defender:
        for step in bases.capture(game, block, battle.attacker):
            yield battle.defender, step


def in_words(game: Game, battle: Battle, winners: Collection[int]) -> Iterator[str]:
    """What `award` gives these winners."""
    attacker, defender = (battles.name_in(game, battle, seat) for seat in battle.seats)
    block, reward = game.peek(Block, battle.block), money.show(game, battle.reward)
    if battle.attacker in winners:
        if battle.for_income:
            yield f"{attacker} takes the turn's income of {defender}."
        elif battle.scenario == "raid":
            yield f"{attacker} carries off an item from the stores of {defender}."
        elif battle.prisoner:
            yield f"{attacker} frees its prisoner."
        elif battle.scenario in (hostages.TAKING, hostages.FREEING):
            yield f"{attacker} gets {reward} for the hostage."
        elif battle.scenario == "assault" and block:
            yield f"{attacker} takes the {block.base.capitalize() or 'base'} at {block.key} from {defender}."
    elif winners and battle.scenario in (hostages.TAKING, hostages.FREEING):
        yield f"{defender} keeps the hostage, for a ransom of {reward}."
    if block and not block.owner:
        for winner in winners:
            yield f"{battles.name_in(game, battle, winner)} may build at {block.key} in that turn."


def claim(game: Game, battle: Battle, holder: int | None) -> None:
    """Of two gangs that met on an unclaimed block, only `holder` may build there."""
    for seat in (game.seat(key) for key in battle.seats):
        if seat.key == holder:
            game.put(replace(seat, entered=battle.block))
        elif seat.entered == battle.block:
            game.put(replace(seat, entered=""))


class AwaitRaiders(Step, frozen=True):
    """Keeps the stores as they are until the raiders have had their pick."""

    seat: int
    raider: int

    def waits_for(self, game: Game) -> str:
        queue = game.get(Queue, gang_scope(self.raider))
        choosing = queue and any(isinstance(step, ChooseRaidPrize) for step in queue.steps)
        return (
            f"{game.name(self.raider)} has yet to pick its loot."
            if choosing and gear.stored(game, self.seat)
            else ""
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        return None


class ChooseRaidPrize(Step, frozen=True):
    seat: int
    battle: int

    def victim(self, game: Game) -> int:
        return battles.find(game, self.battle, Battle).defender

    def ask(self, game: Game) -> Prompt | None:
        stores = sorted(cast(list[Item], gear.stored(game, self.victim(game))), key=lambda item: -item.worth)
        if not stores:
            return None
        return ChoosePrompt(
            seat=self.seat,
            title=f"Which item did you carry off from {game.name(self.victim(game))}?",
            options=tuple(Option(str(item.key), item.name) for item in stores),
            default=str(stores[0].key),
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        victim = self.victim(game)
        if reply.text:
            item = gear.hand_over(game, gear.find(game, victim, int(reply.text)), self.seat, 1)
            game.say(
                f"{game.name(self.seat)} carries off one {item.name} from {game.name(victim)}.",
                self.seat,
                tone="good",
            )
        else:
            game.say(f"{game.name(self.seat)} finds the stores of {game.name(victim)} empty.", self.seat)
        return None

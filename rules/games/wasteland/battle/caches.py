"""What a treasure map or a rumour leads to, in the gang's next battle."""

from collections.abc import Iterator

from rules.core import words
from rules.core.display import Note
from rules.core.offers import Option
from rules.core.prompts import AllocatePrompt, ChoosePrompt, Prompt, Reply
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Battle, Block
from rules.games.wasteland.roster import equipment
from rules.kit import battles, gear
from rules.kit.steps import roll_on


def _sought(game: Game, seat: int, battle: Battle) -> list[str]:
    """A map waits for a battle in a block."""
    return [cache for cache in game.gang(seat).caches if battle.block or game.book.caches[cache].certain]


def briefing(game: Game, battle: Battle) -> Iterator[Note]:
    for seat in battle.seats:
        for cache in (game.book.caches[key] for key in _sought(game, seat, battle)):
            text = f"{game.name(seat)} names a building once within 6″, and must hold it. {cache.text}"
            yield Note(cache.name, text, "good")


def use_up(game: Game, seat: int, battle: Battle, standing: int) -> list[Step]:
    if sought := _sought(game, seat, battle):
        game.change_gang(seat, caches=tuple(cache for cache in game.gang(seat).caches if cache not in sought))
    return [HoldCache(seat, battle.key, cache, standing) for cache in sought]


class CacheStep(Step, frozen=True):
    seat: int
    battle: int
    cache: str
    standing: int

    def name(self, game: Game) -> str:
        return game.book.caches[self.cache].name.lower()

    def fought(self, game: Game) -> Battle:
        return battles.find(game, self.battle, Battle)


class HoldCache(CacheStep, frozen=True):
    next_door: bool = False

    def ask(self, game: Game) -> Prompt:
        battle = self.fought(game)
        where = "the building next to the" if self.next_door else "the"
        return ChoosePrompt(
            seat=self.seat,
            title=f"Who held {where} {self.name(game)} at the end?",
            ruling="treasure-maps",
            options=(*(Option(str(seat), game.name(seat)) for seat in battle.seats), Option("0", "Nobody")),
            default=str(battle.winners[0] if battle.winners else 0),
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        holder, certain = int(reply.text), game.book.caches[self.cache].certain
        game.say(f"{game.name(holder) if holder else 'Nobody'} held the building.", self.seat)
        if holder and (certain or (holder == self.seat and self.next_door)):
            return [OpenCache(holder, self.battle, self.cache, self.standing)]
        return [FollowMap(self.seat, self.battle, self.cache, self.standing)] if holder == self.seat else None


class FollowMap(CacheStep, frozen=True):
    def ask(self, game: Game) -> Prompt:
        return roll_on(game.book.cache_chart, self.seat, game.book.caches[self.cache].name)

    def resolve(self, game: Game, reply: Reply) -> Steps:
        row = game.look_up(game.book.cache_chart, reply.number)
        if self.cache not in row.maps:
            game.say(f"The map to the {self.name(game)} leads to nothing.", self.seat, tone="bad")
            return None
        game.say(f"The map to the {self.name(game)} is no fake.", self.seat, tone="good")
        if row.next_door:
            return [HoldCache(self.seat, self.battle, self.cache, self.standing, next_door=True)]
        return [OpenCache(self.seat, self.battle, row.instead or self.cache, self.standing, row.times)]


class OpenCache(CacheStep, frozen=True):
    times: int = 1

    def ask(self, game: Game) -> Prompt | None:
        book = game.book
        if not (loads := book.caches[self.cache].ammo_each * self.standing * self.times):
            return None
        sold = {each for each in book.shops["armory"].prices if book.gear[each].kind == "ammo"}
        used = {book.gear[item.gear].ammo for item in gear.items(game, self.seat)}
        kinds = sorted(sold & used) or ["pistol-ammo"]
        return AllocatePrompt(
            seat=self.seat,
            title=f"Carry off {words.count(loads, 'load')} of ammunition",
            ruling="treasure-maps",
            options=tuple(Option(kind, book.gear[kind].name) for kind in kinds),
            total=loads,
            default={kind: len(range(index, loads, len(kinds))) for index, kind in enumerate(kinds)},
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        cache, gang = game.book.caches[self.cache], game.gang(self.seat)
        game.say(
            f"{gang.name} opens the {self.name(game)}{', doubled' * (self.times > 1)}. {cache.text}",
            self.seat,
            tone="good",
        )
        if haul := {key: count * self.times for key, count in cache.gear.items()} | reply.shares:
            equipment.stock(game, self.seat, haul)
        if cache.windfall:
            due = str(game.turn + 1)
            windfalls = {**gang.windfalls, due: gang.windfalls.get(due, 0) + cache.windfall * self.times}
            game.change_gang(self.seat, windfalls=windfalls)
        if block := game.get(Block, self.fought(game).block):
            block = replace(
                block,
                salvage=block.salvage + cache.salvage * self.times,
                drugs=block.drugs + cache.drugs * self.times,
            )
            if cache.site:
                block = replace(
                    block, site=cache.site, income=cache.income * self.times, salvage=0, infestation=""
                )
            game.put(block)
        return None

"""Special sites: working them, and clearing an Apocalypse Site."""

from collections.abc import Iterator

from rules.core import words
from rules.core.dice import D6
from rules.core.display import Note
from rules.core.offers import Option
from rules.core.prompts import Prompt, Reply, RollPrompt
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.post_game import wounds
from rules.games.wasteland.records import Block
from rules.games.wasteland.roster import statuses
from rules.games.wasteland.roster.presence import available
from rules.games.wasteland.strongholds import slaves
from rules.games.wasteland.trade.events import RollEvent
from rules.games.wasteland.trade.visits import VisitStep
from rules.kit import battles, money
from rules.kit.steps import roll_on

SALVAGE_A_FIGHTER = 100
ARMY_BASE = "army-base"
ONE_FIGHTER_A_TURN = ("recruit", "search")
WORK = {
    "recruit": ("Round up workers", "1d6 of them. Two can count as a fighter on the income chart."),
    "search": ("Search the Hospital", "For Medkits and drugs."),
    "watch": ("Go to the Theater", "+1 to Morale Checks next turn."),
}


def _closed(game: Game, block: Block, *, salvage: bool = False) -> str:
    """A site yields nothing when its block does not, but whoever wins at an Army Base may salvage it."""
    if block.built_turn == game.turn:
        return "The base there is still being built."
    if block.lost_turn == game.turn:
        return "The gang lost a battle there this turn."
    if block.fought_turn == game.turn and not (salvage and block.site == ARMY_BASE):
        return "It was fought over this turn."
    return ""


def jobs(game: Game, seat: int) -> Iterator[Option]:
    for block in areas.holdings(game, seat):
        if block.salvage:
            detail = f"{SALVAGE_A_FIGHTER} a fighter, with {block.salvage:,} left."
            closed = _closed(game, block, salvage=True)
            yield Option(
                f"salvage:{block.key}", f"Salvage at {block.key}", detail, "", closed, heading="Sites"
            )
        if block.site and (work := game.book.sites[block.site].work):
            (label, detail), closed = WORK[work], _closed(game, block)
            yield Option(
                f"{work}:{block.key}", f"{label} at {block.key}", detail, "", closed, heading="Sites"
            )


def notes(block: Block) -> Iterator[Note]:
    if block.salvage:
        yield Note(
            f"{block.salvage:,} points of salvage", f"{SALVAGE_A_FIGHTER} for each fighter sent.", "good"
        )
    if block.drugs:
        yield Note(
            "Drug laboratory", f"Makes {words.count(block.drugs, 'dose')} of each drug a turn.", "good"
        )
    if block.slaves:
        yield Note("Slaves", f"They add {slaves.LOT_INCOME} to net income.")
    for count, noun in ((block.captives, "captive"), (block.workers, "worker")):
        if count:
            yield Note(
                words.count(count, noun), "Two count as a fighter on the income chart, when that pays."
            )


class WorkSite(VisitStep, frozen=True):
    work: str
    block: str

    def ask(self, game: Game) -> Prompt | None:
        title = f"{self.subject(game).name}: how many workers?"
        return (
            RollPrompt(seat=self.seat, title=title, ruling="site-work", dice=D6)
            if self.work == "recruit"
            else None
        )

    def act(self, game: Game, reply: Reply) -> Steps:
        fighter, block = self.subject(game), game.get(Block, self.block)
        assert block
        match self.work:
            case "search":
                return [RollEvent(self.seat, self.fighter, self.visit, "hospital")]
            case "watch":
                statuses.give(game, fighter, "inspired", "the Theater", turns=1)
            case "recruit":
                game.put(replace(block, workers=block.workers + reply.number))
                game.say(
                    f"{fighter.name} rounds up {words.count(reply.number, 'worker')}.", self.seat, tone="good"
                )
            case _:
                taken = min(block.salvage, SALVAGE_A_FIGHTER)
                left = game.put(replace(block, salvage=block.salvage - taken)).salvage
                money.earn(
                    game, self.seat, taken, f"{fighter.name} salvages at {block.key}, leaving {left:,}."
                )
        return None


class ClearSite(Step, frozen=True):
    seat: int
    block: str

    def moot(self, game: Game) -> bool:
        place = game.seat(self.seat)
        met_underground = (
            bool(place.subway_roll)
            and not place.entered
            and any(not battle.block for battle in battles.unsettled(game, self.seat))
        )
        return met_underground or not available(game, self.seat)

    def ask(self, game: Game) -> Prompt:
        return roll_on(game.book.clearing, self.seat, self.block)

    def resolve(self, game: Game, reply: Reply) -> Steps:
        row, block = game.look_up(game.book.clearing, reply.number), game.get(Block, self.block)
        assert block
        fighters = [
            game.put(replace(each, threshold=each.threshold - 1)) for each in available(game, self.seat)
        ]
        game.say(
            f"{game.name(self.seat)} at {block.key}: {row.name}. Each advancement threshold falls by 1.",
            self.seat,
            tone="good" if row.cleared else "bad",
        )
        if row.cleared:
            game.put(replace(block, infestation=""))
        if row.salvage:
            money.earn(game, self.seat, row.salvage, f"{game.name(self.seat)} picks over the lair.")
        if not row.wound:
            return None
        hurt = game.pick(fighters)
        game.say(f"{hurt.name} is carried out.", self.seat, tone="bad")
        return [wounds.RollWound(self.seat, hurt.key, row.wound, treatable=True)]

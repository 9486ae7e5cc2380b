"""The end of a campaign, and what becomes of whatever is unsettled then."""

from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import ENDED, Battle, Queue
from rules.core.values import replace
from rules.engine import queues
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command
from rules.kit import battles, seats, turns, unplayed

SETTLE, CALL_OFF, FORFEIT = "settle", "call-off", "forfeit-"


def end_campaign(game: Game) -> None:
    for battle in battles.unsettled(game):
        unplayed.call_off(game, battle, "the campaign has ended")
    for queue in game.scan(Queue):
        game.delete(queue)
    game.put(replace(game.state, phase=ENDED, held=False))
    leaders = [game.name(row.seat) for row in turns.standings(game) if row.rank == 1 and not row.left]
    game.say(
        "The campaign ends." + (f" First place: {words.listing(leaders)}." if leaders else ""),
        event="campaign-ended",
    )


def _questions(game: Game) -> list[Queue]:
    """Those of the gangs in play. The turn's own would go on to new battles."""
    playing = {seat.scope for seat in seats.in_play(game)}
    return [queue for queue in queues.open_prompts(game) if queue.key in playing]


def _finish_aftermaths(game: Game) -> None:
    queues.settle(game)
    while waiting := _questions(game):
        queues.answer(game, waiting[0])
        queues.settle(game)


def _decision(game: Game, battle: Battle) -> Field:
    ways = [
        Option(f"{FORFEIT}{seat}", f"{game.name(seat)} forfeits", spoils)
        for seat, spoils in unplayed.forfeits(game, battle)
    ]
    ways.append(Option(CALL_OFF, "Call it off", "It never happened."))
    usual: str | None = CALL_OFF
    if battle.status != "open":
        reported = f"{battle.outcome} {battles.spoils(game, battle, battle.winners)}".strip()
        ways.insert(0, Option(SETTLE, "Settle as reported", reported))
        usual = None if battles.contested(battle) else SETTLE
    help_text = battle.objection and f"Disputed by {battle.objection}"
    title = battles.title(game, battle)
    return Field(f"battles.{battle.key}", title, "choice", tuple(ways), usual, help=help_text)


class EndCampaign(Command, frozen=True):
    """`battles` has decisions by key: "settle", "call-off" or "forfeit-SEAT".

    Each that has been reported needs one. An unplayed battle with none is called off.
    """

    label = "End the campaign"
    place = "campaign"
    who = "organizer"

    battles: dict[str, str] = {}

    @classmethod
    def decisions(cls, game: AnyGame) -> list[Field]:
        return [_decision(game, battle) for battle in battles.unsettled(game)]

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        decisions = cls.decisions(game)
        detail = [
            "The standings become final.",
            "First decide what is still unsettled." * bool(decisions),
            "Aftermaths that are under way get their defaults." * bool(_questions(game)),
        ]
        yield cls.offer(
            detail=" ".join(filter(None, detail)),
            warning="End the campaign now?",
            fields=tuple(decisions),
            rests_on=battles.as_they_stand(game, battles.unsettled(game)),
        )

    def check(self, game: Game, seat: int) -> None:
        decisions = {str(battle.key): _decision(game, battle) for battle in battles.unsettled(game)}
        if self.battles.keys() - decisions.keys():
            raise Refused("A result has been settled since you looked. Read the list again.", code="stale")
        undecided = []
        for key, field in decisions.items():
            ways = [option.value for option in field.options]
            if self.battles.get(key, "" if SETTLE in ways else CALL_OFF) not in ways:
                undecided.append(field)
        if undecided:
            titles = "; ".join(field.label for field in undecided)
            raise Refused(f"Say what becomes of each that is unsettled: {titles}.", field=undecided[0].name)

    def apply(self, game: AnyGame, seat: int) -> None:
        for key in sorted(self.battles, key=int):
            _finish_aftermaths(game)
            battle, decision = battles.find(game, int(key), Battle), self.battles[key]
            if battle.over:  # by the aftermath of another
                continue
            if decision == SETTLE:
                battles.settle(game, battle)
            elif decision == CALL_OFF:
                unplayed.call_off(game, battle, "the campaign has ended")
            else:
                unplayed.forfeit(game, battle, int(decision.removeprefix(FORFEIT)))
        _finish_aftermaths(game)
        end_campaign(game)

"""The arc played alone: each turn is one game, for everyone who is there."""

from collections.abc import Iterator, Sequence

from rules.core.display import Note, Phase, Task, strip
from rules.core.errors import Refused
from rules.core.offers import Group, Offer
from rules.core.records import ENDED, MUSTER, Queue, Seat, Side, gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.uprising import games, rewards
from rules.games.uprising.appearances import fielded
from rules.games.uprising.book import Scenario, arc_of
from rules.games.uprising.game import Game
from rules.games.uprising.games import Deeds
from rules.games.uprising.records import PLAYING, PURSE, Battle
from rules.kit import battles, ending, seats, unplayed
from rules.kit.debrief import Summarise
from rules.kit.one_table import OneTable
from rules.kit.start import Start


def _present(game: Game) -> list[Seat]:
    return [seat for seat in seats.in_play(game) if seat.presence == "present"]


def _finished(game: Game) -> bool:
    return game.state.played >= len(arc_of(game).games)


def due(game: Game) -> bool:
    if game.state.phase != PLAYING or not (present := _present(game)):
        return False
    return all(seat.done_turn == game.turn for seat in present) and not (
        game.scan(Queue) or battles.current(game)
    )


def _next_scenario(game: Game) -> Scenario:
    if _finished(game):
        raise Refused("The last game has been played.")
    return list(arc_of(game).games.values())[game.state.played]


def _open_turn(game: Game) -> None:
    for ready in Start.mustered(game):
        game.change_gang(ready, status="active")
    for postponed in battles.unsettled(game):
        unplayed.call_off(game, postponed, "it is set up afresh for those who are here")
    game.put(replace(game.state, turn=game.turn + 1, phase=PLAYING))
    game.say(f"Game {game.state.played + 1} begins: {_next_scenario(game).name}.", event="turn-opened")


def _arrange(game: Game, sides: Sequence[Side]) -> Battle:
    scenario = _next_scenario(game)
    return battles.arrange(
        game,
        Battle,
        sides,
        scenario=scenario.id,
        name=scenario.name,
        allied=True,
        briefing=games.briefing(game, scenario, len(sides), PURSE),
    )


ONE_TABLE = OneTable(next_name=lambda game: _next_scenario(game).name, open_turn=_open_turn, arrange=_arrange)


def advance(game: Game) -> None:
    if _finished(game):
        ending.end_campaign(game)
        return
    _open_turn(game)
    _arrange(game, [Side(seat.key) for seat in _present(game)])


def pay_rewards(game: Game, battle: Battle) -> None:
    if battle.status != "settled":
        return
    game.put(replace(game.state, played=game.state.played + 1))
    for seat in battle.seats:
        earned = () if battle.forfeited else rewards.steps(game, seat, battle.deeds, PURSE)
        game.enqueue(gang_scope(seat), *earned, Summarise.from_now(game, seat, battle.key))


def task(game: Game, seat: int) -> Task | None:
    gang = game.peek_gang(seat)
    if gang is None or gang.status == "retired":
        return Task("Raise your force", "Give it a name.", "gang", holds_turn=False)
    if gang.status == "draft":
        return Task(
            "Type in your roster", "Add your models, then say that you are ready.", "gang", holds_turn=False
        )
    if gang.status != "active" or game.seat(seat).done_turn == game.turn or battles.current(game):
        return None
    if _finished(game):
        return Task(
            "Say that you are done", "That was the last game. The tallies are final once all are done."
        )
    return Task(f"Next: {_next_scenario(game).name}", "You can change your roster first.")


def phases(game: Game, seat: int) -> tuple[Phase, ...]:
    names = ("Forces", *(scenario.name for scenario in arc_of(game).games.values()))
    if game.state.phase in (MUSTER, ENDED):
        return strip(names, 0 if game.state.phase == MUSTER else len(names))
    return strip(names, game.state.played + bool(battles.unsettled(game)))


class StartCampaign(Start, frozen=True):
    label = "Start the first game"

    def check(self, game: Game, seat: int) -> None:
        if all(game.seat(ready).presence != "present" for ready in self.mustered(game)):
            raise Refused("It takes one player who is here and ready.")

    def apply(self, game: Game, seat: int) -> None:
        advance(game)


class ReportGame(Command, frozen=True):
    """`deeds` go by seat. A player who is not listed did nothing that is rewarded."""

    label = "Send the report"
    place = "report"

    battle: int
    deeds: dict[str, Deeds] = {}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for unsettled in battles.unsettled(game, seat):
            battle = battles.find(game, unsettled.key, Battle)
            scenario, players = arc_of(game).games[battle.scenario], len(battle.seats)
            groups = tuple(
                Group("What they did", seat=side, fields=games.fields(scenario, side, players, battle.deeds))
                for side in battle.seats
            )
            yield cls.offer(fixed={"battle": battle.key}, groups=groups)

    def reported(self, game: Game, seat: int) -> Battle:
        battle = battles.reportable(game, self.battle, seat, Battle)
        scenario = arc_of(game).games[battle.scenario]
        deeds = games.checked(scenario, battle.seats, self.deeds)
        won, outcome = games.result(scenario, deeds)
        told = (", ".join(games.account(deeds[str(side)])) or "nothing to report" for side in battle.seats)
        account = tuple(
            Note(game.name(side), f"{text[0].upper()}{text[1:]}.")
            for side, text in zip(battle.seats, told, strict=True)
        )
        return replace(
            battle,
            deeds=deeds,
            fielded=battle.fielded or fielded(game, battle),
            winners=battle.seats if won else (),
            outcome=outcome,
            account=account,
        )

    def check(self, game: Game, seat: int) -> None:
        self.reported(game, seat)

    def preview(self, game: Game, seat: int) -> str:
        return self.reported(game, seat).outcome

    def apply(self, game: Game, seat: int) -> None:
        battles.submit(game, self.reported(game, seat), seat)


class EndTurn(Command, frozen=True):
    label = "Ready for the next game"
    place = "done"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if game.gang(seat).status != "active":
            raise Refused("This force is not in the campaign.")
        if battles.current(game) or game.busy(gang_scope(seat)):
            raise Refused("This game has to be reported, and its rewards taken, first.")
        if game.seat(seat).done_turn == game.turn:
            raise Refused("You are waiting for the others.", code="stale")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(label="Finish the campaign" if _finished(game) else cls.label)

    def apply(self, game: Game, seat: int) -> None:
        game.put(replace(game.seat(seat), done_turn=game.turn))
        game.say(f"{game.name(seat)} is ready to go on.", seat)

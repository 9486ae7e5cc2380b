"""A seeded club whose bots also go away, drop out, join late, dispute, resend, postpone, undo and correct.

Run many campaigns with `python -m tests.rules.careless GAME FIRST_SEED COUNT [open]`.
"""

import sys
from collections import Counter
from contextlib import suppress
from random import Random

from rules.core.errors import Refused
from rules.core.offers import refusal
from rules.core.records import ENDED, MUSTER, Battle, Fighter, Seat
from rules.core.values import plain, replace
from rules.engine import invariants, queues, run
from rules.engine.parsing import parse_command
from rules.engine.secrets import Viewer, shown
from rules.kit import battles, bots, one_table, tonight, turns, unplayed
from rules.kit.battles import ConfirmReport, DisputeReport, SettleBattle
from rules.kit.league.game import lines
from rules.kit.matches import DeclineBattle, Matches, PlayAfterAll, StartBattle
from rules.kit.schedule import is_open
from rules.kit.seats import AddSeat, ComeBack, DropOut, GoAway
from rules.kit.settings import ChangeSettings
from rules.kit.unplayed import ResolveUnplayed
from tests.rules.monkey import filled_in
from tests.rules.undoable import UndoableTable

MOST_SEATS = 6
FURTHEST_UNDO = 25
MOST_MOVES_TO_FINISH = 3_000
CORRECTIONS = ("gang-corrections", "fighter-corrections", "result")
MISHAPS = {
    "go_away": 3,
    "come_back": 6,
    "drop_out": 1,
    "join_late": 1,
    "report": 6,
    "confirm": 2,
    "dispute": 4,
    "not_played": 3,
    "settle": 1,
    "move_on": 1,
    "undo": 4,
    "correct": 4,
    "keep_a_secret": 1,
    "start": 3,
    "decline": 2,
    "tonight": 1,
}
BY_THE_WAY = ("sides", "status", "objection", "reported_at", "turn", "briefing", "searches", "rolled_off")
AFTERWARDS = ("wounds_rolled", "prisoners_taken", "invited", "calling_off")


def report_of(battle):
    """What the sides agree to."""
    return {name: value for name, value in plain(battle).items() if name not in BY_THE_WAY + AFTERWARDS}


class Witness:
    """Keeps its own note of who agreed to what, and holds each change of a result against it."""

    def __init__(self):
        self.said = []  # (entry, battle, seat, the report agreed to or None for a dispute)

    def word_of(self, table, key):
        return {
            seat: report for entry, battle, seat, report in self.said if battle == key and not entry.undone
        }

    def watch(self, table, command, seat, outcomes):
        for outcome in outcomes:
            changed = [change[1:] for change in outcome.changes if change.identity[0] == Battle.kind]
            if outcome is outcomes[0] and (command.place == "report" or isinstance(command, battles.Verdict)):
                battle = next((after for _, after in changed if after.key == command.battle), None)
                if battle and seat:
                    word = None if isinstance(command, DisputeReport) else report_of(battle)
                    self.said.append((table.ledger[-len(outcomes)], battle.key, seat, word))
            given = command if outcome is outcomes[0] else turns.Advance()
            for before, after in changed:
                if before and (why := self.fault(before, after, given, seat, self.word_of(table, after.key))):
                    raise AssertionError(f"{given} for seat {seat} {why}: {before} -> {after}")

    def fault(self, before, after, command, seat, words):
        decided = command.who == "organizer" and not isinstance(command, turns.MoveOn)
        if decided:
            return ""
        if before.over:
            return "changed a result" * (
                (before.status, report_of(before)) != (after.status, report_of(after))
            )
        if after.status == "settled" and isinstance(command, turns.MoveOn):
            return "accepted a disputed report, or one forced on a side" * (
                before.status != "reported" or bool(before.invited)
            )
        if after.status == "settled" and after.forfeited:
            conceded = isinstance(command, DropOut) and before.status == "open" and seat not in after.winners
            return "gave a forfeit" * (not conceded)
        if after.status == "settled":
            return "settled it alone" * any(words.get(side) != report_of(after) for side in after.seats)
        if before.status != "open" and after.status in ("open", "called-off"):
            strangers = [team for team in before.parties if set(team) <= set(before.invited)]
            never_on = before.team_of(seat) in strangers or len(before.parties) - len(strangers) < 2
            return "erased a report" * (not (isinstance(command, DeclineBattle) and never_on))
        if after.status == "called-off" and isinstance(command, DeclineBattle | GoAway):
            asked = before.with_teams([seat, *before.calling_off])
            return "called it off alone" * (before.committed and set(asked) != set(before.seats))
        objectors = {side.seat for side in before.sides if side.objection}
        return "cleared a dispute" * bool(objectors - {seat} - {s.seat for s in after.sides if s.objection})


def is_out(line):
    declared = getattr(line, "declared", None)
    return bool(declared and declared.count) or (getattr(line, "deploys_late", False) and line.on_the_table)


def leaks(game, outcome, seat):
    """What an input has let a spectator see that is still a secret."""
    viewer = Viewer(turn=game.turn, ended=game.state.phase == ENDED)
    told = [line for line in outcome.lines if shown(line, viewer)]
    seen = [
        identity
        for identity, before, after in outcome.changes
        if (before and shown(before, viewer)) != (after and shown(after, viewer))
    ]
    if outcome.lines and not told and seen:
        yield f"A secret entry of seat {seat} shows in {seen}"
    for _, before, after in outcome.changes:
        declared = getattr(after, "declared", None) and not getattr(before, "declared", None)
        if declared and battles.unsettled(game, after.seat):
            yield f"{after.name}'s bullets show while its player has a battle to come"
        deployed = getattr(after, "deploys_late", False) and after.in_view and not (before and before.in_view)
        if deployed and battles.unsettled(game, after.seat)[1:]:
            yield f"{after.name} shows to everyone while its player has another battle"
        if before is None and getattr(after, "lists", ()):
            for side in after.seats:
                if any(is_out(line) for line in lines(game, side, after.list_of(side), Fighter)):
                    yield f"Seat {side} is given a battle with a list whose secrets are out"
    for line in told:
        if line.text.startswith("The order:") or "Pit Trap" in line.text:
            yield f"Everyone is told: {line.text}"


class CarelessClub:
    def __init__(self, table, seed, schedule="rounds"):
        self.table, self.chance, self.witness = table, Random(seed), Witness()
        self.happened, self.waiting = Counter(), []
        if (schedule == "open") != is_open(table.look()):
            assert self.give(ChangeSettings(switches={"schedule": schedule}))
        for _ in range(self.chance.randint(3, 5) - len(self.seats())):
            self.give(AddSeat())

    @property
    def game(self):
        return self.table.look()

    def seats(self, *presences):
        return [seat.key for seat in self.game.scan(Seat) if not presences or seat.presence in presences]

    def give(self, command, seat=0):
        played = len(self.table.ledger)
        try:
            outcomes = self.table.play(command, seat)
        except Refused:
            assert len(self.table.ledger) == played, "everyone was ready, but the campaign would not move on"
            return False
        self.witness.watch(self.table, command, seat, outcomes)
        game = self.game
        assert not [leak for outcome in outcomes for leak in leaks(game, outcome, seat)]
        assert not [broken for outcome in outcomes for broken in invariants.of_outcome(outcome)]
        self.check(command)
        return True

    def check(self, after):
        game = self.game
        assert not (broken := [*invariants.of_state(game), *self.table.audit()]), f"after {after}: {broken}"
        for queue in queues.open_prompts(game):
            step = queue.steps[0]
            assert not step.moot(game), f"after {after}, {step} is still asked"
            assert step.ask(game) == queue.prompt, f"after {after}, {step} is asked in stale words"

    def bots_move(self, seats):
        moved = False
        for seat in seats:
            game = self.game
            if game.state.phase != ENDED and (command := bots.next_command(game, seat, self.chance)):
                moved |= self.give(command, seat)
        return moved

    def play(self, rounds):
        """From the start of the campaign, with a mishap for every few moves."""
        while self.game.state.phase == MUSTER:
            assert self.bots_move([*self.seats(), 0])
        for _ in range(rounds):
            if self.game.state.phase == ENDED:
                return
            pace = 0.3 if battles.current(self.game) else 0.9  # they dawdle where most can go wrong
            self.bots_move([seat for seat in (*self.seats(), 0) if self.chance.random() < pace])
            drawn = self.chance.choices(list(MISHAPS), MISHAPS.values())
            # One that cannot happen yet waits for its chance: in some games few rounds have a battle.
            self.waiting = [each for each in dict.fromkeys(self.waiting + drawn) if not self.suffer(each)]
            if self.chance.random() < 0.2:
                self.organize()

    # Mishaps

    def suffer(self, mishap):
        happened = bool(getattr(self, mishap)())
        self.happened[mishap] += happened
        return happened

    def one_of(self, things):
        return self.chance.choice(things) if things else None

    def go_away(self):
        return (seat := self.one_of(self.seats("present"))) and self.give(GoAway(), seat)

    def come_back(self):
        return (seat := self.one_of(self.seats("away", "left"))) and self.give(ComeBack(), seat)

    def drop_out(self):
        return (seat := self.one_of(self.seats("present", "away"))) and self.give(DropOut(), seat)

    def join_late(self):
        return len(self.seats()) < MOST_SEATS and self.give(AddSeat())

    def a_side(self, *statuses):
        sides = [(b, seat) for b in battles.unsettled(self.game) if b.status in statuses for seat in b.seats]
        return self.one_of(sides) or (None, 0)

    def a_side_with_a_report(self):
        if not self.a_side("reported", "disputed")[0]:
            self.report()
        return self.a_side("reported", "disputed")

    def report(self):
        """A first report, a changed one or the same again, by whichever side, here or not."""
        battle, seat = self.a_side("open", "reported", "disputed")
        if not battle:
            return False
        afresh = self.game
        sides = tuple(replace(side, stand_in=False) for side in unplayed.reopened(battle).sides)
        afresh.put(replace(unplayed.reopened(battle), turn=afresh.turn, sides=sides))
        afresh.put(replace(afresh.seat(seat), presence="present", battles=(battle.key,)))
        command = afresh.ruleset.bot(afresh, seat, Random(f"{battle.key} {self.chance.randrange(2)}"))
        return command and self.give(command, seat)

    def confirm(self):
        battle, seat = self.a_side_with_a_report()
        return battle and self.give(ConfirmReport(battle.key), seat)

    def dispute(self):
        battle, seat = self.a_side_with_a_report()
        return battle and self.give(DisputeReport(battle.key, reason="Not so"), seat)

    def not_played(self):
        battle, seat = self.a_side("open", "reported", "disputed")
        how = self.chance.choice(["postpone", "postpone", "stand-in", "forfeit", "call-off"])
        return battle and self.give(ResolveUnplayed(battle.key, how=how, absent=seat))

    def settle(self):
        battle, _ = self.a_side_with_a_report()
        return battle and self.give(SettleBattle(battle.key))

    def start(self):
        """Any teams at all, by one of them."""
        if "start-battle" not in self.game.ruleset.commands:
            return False
        first, *others = self.chance.sample(seats := self.seats(), self.chance.randint(2, min(len(seats), 4)))
        teams = [[first], []]
        for seat in others:
            self.chance.choice(teams[1:] if not teams[1] else teams).append(seat)
        by = first if self.game.ruleset.part(Matches).players_start(self.game) else 0
        return self.give(StartBattle(tuple(map(tuple, teams))), by)

    def tonight(self):
        game, here = self.game, tuple(seat for seat in self.seats("present") if self.chance.random() < 0.7)
        if game.ruleset.has(one_table.OneTable):
            return self.give(one_table.StartTogether(here))
        if not game.ruleset.has(Matches) or game.state.phase == ENDED or refusal(tonight.plan, game, here):
            return False
        tables = tuple(table.teams for table in tonight.plan(game, here).tables)
        return tables and self.give(tonight.StartTonight(here, tables))

    def decline(self):
        battle, seat = self.a_side("open", "reported")
        return battle and any(self.give(kind(battle.key), seat) for kind in (DeclineBattle, PlayAfterAll))

    def move_on(self):
        return self.give(turns.MoveOn(at_deadline=self.chance.random() < 0.5))

    def undo(self):
        with suppress(Refused):
            self.table.undo(self.chance.choice(self.table.undoable()[-FURTHEST_UNDO:]))
            self.check("an undo")
            return True

    def correct(self):
        if self.game.state.phase == MUSTER:  # a bot cannot rebuild a draft that has lost its leader
            return False
        playing = [gang.seat for gang in self.game.gangs() if gang.status != "draft"]
        return self.take_an_offer(self.one_of(playing) or 0, CORRECTIONS)

    def keep_a_secret(self):
        """Bots write secret lists and give secret orders, but dig no traps."""
        game, seat = self.game, self.one_of(self.seats())
        bases = game.ruleset.holdings(game, seat) if "build-room" in game.ruleset.commands else {}
        trap = {"command": "build-room", "upgrade": "pit-trap", "x": self.chance.randrange(40), "y": 2}
        return bases and self.give(parse_command(game.ruleset, {**trap, "block": min(bases)}), seat)

    def take_an_offer(self, seat, places):
        offers = [
            each for each in run.offers(self.game, seat, organizer=True, places=places) if not each.refusal
        ]
        if not (kind := self.one_of(sorted({offer.command for offer in offers}))):
            return False
        offer = self.chance.choice([offer for offer in offers if offer.command == kind])
        try:
            command = parse_command(self.game.ruleset, filled_in(offer, self.chance, boldness=0.5))
        except Refused:
            return False
        return self.give(command, 0 if command.who == "organizer" else seat)

    # Finishing

    def organize(self):
        """The organizer does what the dashboard says is theirs to do, and nothing else."""
        game = self.game
        if game.state.held:
            return self.give(turns.MoveOn())
        waiting = [what for seat, what in turns.holdups(game) if seat == 0]
        for battle in battles.current(game):
            if f"Settle {battles.title(game, battle)}" in waiting:
                return self.give(SettleBattle(battle.key))
        return False

    def finish_the_turn(self):
        """Everyone comes back, and then only those whom the campaign says it waits for have to act."""
        turn = self.game.turn
        for seat in self.seats("away", "left"):
            self.give(ComeBack(), seat)
        for _ in range(MOST_MOVES_TO_FINISH):
            game = self.game
            if game.turn > turn or game.state.phase == ENDED:
                return
            moved = self.bots_move([*self.seats(), 0]) or self.organize() or self.play_for_stand_ins()
            assert moved, f"turn {turn} is stuck: {turns.holdups(game)}"
        raise AssertionError(f"turn {turn} never ends")

    def play_for_stand_ins(self):
        return any(self.report() for _ in range(20) if battles.current(self.game))

    def end(self):
        """An organizer ends it in mid-turn, taking whatever the form suggests."""
        if self.game.state.phase != ENDED:
            [offer] = run.offers_of(self.game, self.game.ruleset.commands["end-campaign"], 0)
            assert self.give(parse_command(self.game.ruleset, filled_in(offer, self.chance)))


def campaign(table, seed, rounds=40, schedule="rounds"):
    club = CarelessClub(table, seed, schedule)
    club.play(rounds)
    club.finish_the_turn()
    club.play(rounds // 4)
    club.end()
    return club


def main(game, first, count, schedule="rounds"):
    failures, inputs = 0, 0
    for seed in range(int(first), int(first) + int(count)):
        try:
            inputs += len(campaign(UndoableTable(game, seed), seed, schedule=schedule).table.ledger)
        except Exception as error:
            failures += 1
            print(f"{game} {seed}: {error!r}"[:600], flush=True)
    print(f"{game}: {count} campaigns, {inputs:,} inputs, {failures} failed")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

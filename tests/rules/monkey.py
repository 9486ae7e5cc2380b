"""A seeded nuisance among the bots. It takes any offer, late or for the wrong seat, and fills it in badly."""

from collections import Counter
from contextlib import suppress
from random import Random

import msgspec

from rules.core.errors import Refused
from rules.core.offers import refusal
from rules.core.records import ENDED, Seat
from rules.core.values import plain
from rules.engine import invariants, queues, run
from rules.engine.game import Game
from rules.engine.parsing import parse_command
from rules.engine.secrets import Censored, Viewer
from rules.kit import battles, bots, turns
from rules.kit.battles import SettleBattle
from rules.kit.seats import AddSeat, ComeBack
from rules.kit.unplayed import ResolveUnplayed
from tests.rules.undoable import UndoableTable

TEXTS = ("7", "-40", "1½", "Łucja", "<b>x</b>", "影", "A1")
HOSTILE = (
    *(-1, 0, 1, 2, 3, 7, 99, 10**9, -(10**9), 10**30, 1.5, None, True, False),
    *("", " ", "0", "-1", "01", "²", "٣", "1-2", "A0", "Z99", "nan", "x" * 500, "\x00", "\ud800", "\u200b"),
    *([], [0], ["x"], [[]], {}, {"": 1}, {"x": -1}, {"1": {}}, {"²": 1}),
)
RARELY = {"end-campaign": 0.0005, "drop-out": 0.05, "go-away": 0.4}
MOST_SEATS = 6
FURTHEST_UNDO = 12
MOST_MOVES_TO_FINISH = 3_000


def every_field(offer):
    grouped = (field for group in offer.groups for field in (*group.fields, *group.then, *group.more))
    return [*offer.fields, *grouped]


def filled_in(offer, chance, boldness=0.0):
    """What a page would send. `boldness` is the chance of changing each field that is already filled."""
    data = {"command": offer.command}
    values = {field.name: _value(field, chance, boldness) for field in every_field(offer)}
    for name, value in (offer.fixed | values).items():
        if value not in ("", None):
            *parents, last = name.split(".")
            level = data
            for parent in parents:
                level = level.setdefault(parent, {})
            level[last] = value if isinstance(value, bool | list) else str(value)
    return data


def _value(field, chance, boldness):
    if (field.value is not None or field.optional) and chance.random() >= boldness:
        return list(field.value) if isinstance(field.value, tuple) else field.value
    options = [option.value for option in field.options if not option.refusal]
    match field.kind:
        case "choice":
            return chance.choice(options or [None])
        case "many":
            return chance.sample(options, chance.randint(0, len(options)))
        case "flag":
            return chance.random() < 0.5
        case "number":
            low = field.low or 0
            return chance.randint(low, max(low, min(low + 12, low + 3 if field.high is None else field.high)))
    return chance.choice(TEXTS)


def spoil(data, names, chance):
    """Put something hostile at a random place in a command."""
    level, key = data, chance.choice(names)
    while isinstance(level.get(key), dict) and level[key] and chance.random() < 0.8:
        level, key = level[key], chance.choice([*level[key], str(chance.choice(HOSTILE))])
    level[key] = chance.choice(HOSTILE)


def show_every_page(table, seat):
    """Work out all that pages show, from only what this seat may see."""
    game = Game(table.ruleset, Censored(table.memory, Viewer(frozenset({seat}), turn=table.look().turn)))
    ruleset = game.ruleset
    turns.holdups(game), turns.standings(game), ruleset.board(game), ruleset.phases(game, 0)
    turns.task(game, seat), ruleset.phases(game, seat)
    for gang in game.gangs():
        ruleset.sheet(game, gang.seat)
    if game.peek_gang(seat):
        list(ruleset.reminders(game, seat))
    offers = list(run.offers(game, seat, organizer=True))
    assert not game.changes(), "looking changed the game"
    return offers


class Monkey:
    def __init__(self, ruleset_id, seed, gangs=4):
        self.table = UndoableTable(ruleset_id, seed)
        self.chance = Random(seed)
        self.old_offers = []
        self.accepted = Counter()
        for _ in range(gangs):
            self.table.play(AddSeat())

    @property
    def seats(self):
        return [seat.key for seat in self.table.look().scan(Seat)]

    def give(self, command, seat=0):
        for outcome in self.table.play(command, seat):
            for _, _, after in outcome.changes:
                assert after is None or msgspec.convert(plain(after), type(after)) == after

    def check(self):
        """An organizer may overrule a ruleset's own limits, so only the common invariants are held."""
        game = self.table.look()
        assert not set(invariants.of_state(game)) - set(game.ruleset.violations(game))
        for queue in queues.open_prompts(game):
            step = queue.steps[0]
            assert not step.moot(game), f"{step} is still asked"
            assert step.ask(game) == queue.prompt, f"{step} rests on something that it does not watch"

    def undo(self):
        """Take back a recent entry and those that depend on it, which finds reads that were not noted."""
        with suppress(Refused):
            self.table.undo(self.chance.choice(self.table.undoable()[-FURTHEST_UNDO:]))
        self.check()

    def bots_move(self, seats):
        moved = False
        for seat in seats:
            game = self.table.look()
            if game.state.phase != ENDED and (command := bots.next_command(game, seat, self.chance)):
                # A bot reads no offers, so a campaign that has been meddled with may refuse it.
                moved |= self.attempt(command, seat)
        return moved

    def attempt(self, command, seat):
        tick = self.table.tick
        try:
            self.give(command, seat)
        except Refused as refused:
            if self.table.tick != tick:
                raise AssertionError("everyone was ready, but the campaign would not move on") from refused
            return False
        return True

    def meddle(self):
        chance, ruleset, seat = self.chance, self.table.ruleset, self.chance.choice(self.seats)
        if chance.random() < 0.01 and len(self.seats) < MOST_SEATS:
            self.attempt(AddSeat(), 0)
        data = self.pick(seat, show_every_page(self.table, seat))
        kind = ruleset.commands[data["command"]]
        if kind.__struct_fields__ and chance.random() < 0.3:
            spoil(data, kind.__struct_encode_fields__, chance)
        seat = 0 if kind.who == "organizer" else seat
        try:
            command = parse_command(ruleset, data)
            if not refusal(run.ready, self.table.look(), kind, seat):
                refusal(command.preview, self.table.look(), seat)
        except Refused:
            return
        if self.attempt(command, seat):
            self.accepted[kind.tag()] += 1
            self.check()

    def pick(self, seat, offers):
        chance, prompts = self.chance, queues.open_prompts(self.table.look(), seat)
        if prompts and chance.random() < 0.2:
            answer = plain(bots.answer(prompts[0].prompt, chance))
            return {"command": "answer-prompt", "prompt": prompts[0].prompt_id, "answer": answer}
        if self.old_offers and chance.random() < 0.15:
            offer = chance.choice(self.old_offers)
        else:
            offers = [offer for offer in offers if not offer.refusal] or offers
            commands = sorted({offer.command for offer in offers})
            [command] = chance.choices(
                commands, [RARELY.get(each, 1) / (1 + self.accepted[each]) for each in commands]
            )
            offer = chance.choice([offer for offer in offers if offer.command == command])
            self.old_offers.append(offer)
        return filled_in(offer, chance, boldness=chance.choice((0.03, 0.15, 0.6)))

    def romp(self, rounds):
        for _ in range(rounds):
            if self.table.look().state.phase == ENDED:
                return
            self.bots_move([seat for seat in (*self.seats, 0) if self.chance.random() < self.pace()])
            self.meddle()
            if self.table.undoable() and self.chance.random() < 0.04:
                self.undo()

    def pace(self):
        """The bots dawdle during battles and prompts, where meddling has most to break."""
        game = self.table.look()
        return 0.25 if battles.unsettled(game) or queues.open_prompts(game) else 1

    def finish_the_turn(self):
        """Everyone comes back, and an organizer steps in whenever the bots have nothing to do."""
        turn = self.table.look().turn
        for seat in self.seats:
            self.attempt(ComeBack(), seat)
        for _ in range(MOST_MOVES_TO_FINISH):
            game = self.table.look()
            if game.turn > turn or game.state.phase == ENDED:
                return
            moved = self.bots_move([*self.seats, 0]) or self.step_in()
            assert moved, f"turn {turn} is stuck: {turns.holdups(game)}"
        raise AssertionError(f"turn {turn} never ends")

    def step_in(self):
        decisions = [
            SettleBattle(battle.key)
            if battle.status != "open"
            else ResolveUnplayed(battle.key, how="call-off")
            for battle in battles.current(self.table.look())
        ]
        return any(self.attempt(command, 0) for command in (turns.MoveOn(), *decisions))

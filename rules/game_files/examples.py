"""Playing a file's worked examples through the engine, with the dice and the choices that they give."""

import ast
from collections.abc import Iterator
from typing import Any

from rules.core.dice import Dice, Roll, SecretDice
from rules.core.errors import Refused
from rules.core.prompts import AllocatePrompt, Answer, ChoosePrompt, EnterPrompt, Prompt, RollPrompt
from rules.core.records import Queue
from rules.core.values import replace
from rules.engine import invariants, queues, run
from rules.engine.inputs import Command
from rules.engine.memory import Memory
from rules.engine.parsing import parse_command
from rules.engine.ruleset import Ruleset
from rules.game_files.band import Member, band_of
from rules.game_files.book import Book, Game
from rules.game_files.editions import TakeUpEdition
from rules.game_files.evaluator import require_time
from rules.game_files.format.document import Example, ExampleGang, ExampleStep
from rules.game_files.format.faults import Path, meant, quoted
from rules.game_files.format.language import Expr
from rules.game_files.procedures import running
from rules.game_files.records import PLAYING, Seat
from rules.game_files.roster import belongings, building, fighters
from rules.game_files.scope import Scope
from rules.kit import gear, roster
from rules.kit.answers import AnswerPrompt
from rules.kit.rosters import cells

SEATS = {"gang": 1, "rival": 2}


class _NoDice(SecretDice):
    """An example gives every die, but for those that pick at random, which take the first."""

    def roll(self, dice: Dice) -> Roll:
        return Roll(dice, tuple(die.faces[0] for die in dice.dice))


class Rehearsal:
    def __init__(self, ruleset: Ruleset[Book], example: Example) -> None:
        self.ruleset = ruleset
        self.memory = Memory()
        self.tick = 0
        self.rows_reached: set[tuple[str, int]] = set()
        self.log: list[str] = []
        game = self.game()
        game.put(replace(game.state, turn=1, phase=PLAYING, settings=example.settings))
        sides = [example.gang, *filter(None, [example.rival])]
        for seat, side in enumerate(sides, 1):
            game.put(Seat(key=seat))
            _set_down(game, seat, side, rivals=(3 - seat,) * (len(sides) > 1))
        self.memory.keep(game)

    def game(self) -> Game:
        require_time()
        self.tick += 1
        return Game(self.ruleset, self.memory, _NoDice(b""), self.tick)

    def member(self, game: Game, name: str, seat: int) -> Member:
        bands = (
            band_of(game, each.key) for each in sorted(game.scan(Seat), key=lambda each: each.key != seat)
        )
        named: dict[str, Member] = {}
        for member in (member for band in bands for member in band.members.values()):
            named.setdefault(member.fighter.name, member)
        if name not in named:
            raise Refused(f"Nobody is called {quoted(name)}.{meant(name, named)}")
        return named[name]

    def take(self, step: ExampleStep) -> None:
        """Raises `Refused` if it does not go as the example says."""
        game, seat = self.game(), SEATS[step.side]
        if step.run:
            running.start(
                game, seat, step.run, self.member(game, step.subject, seat).ref if step.subject else ""
            )
            queues.settle(game)
            self.keep(game)
        elif step.command:
            self.give(step, self.command(game, step.command, seat), seat)
        elif step.dice or step.choose or step.share or step.enter is not None:
            queue = self.waiting(game)
            assert queue.prompt
            self.give(step, AnswerPrompt(queue.prompt_id, _answer(queue.prompt, step)), queue.prompt.seat)
        for expected in step.expect:
            self.expect(step, expected)

    @staticmethod
    def waiting(game: Game) -> Queue:
        for queue in queues.open_prompts(game):
            return queue
        raise Refused("Nothing is being asked.")

    def keep(self, game: Game) -> None:
        self.memory.keep(game)
        self.rows_reached.update(game.rows_reached)
        self.log += [line.text for line in game.lines]
        for violation in invariants.of_state(game):
            raise Refused(f"{violation}.")

    def command(self, game: Game, written: dict[str, Any], seat: int) -> Command:
        given = dict(written)
        for key in ("fighter", "to"):
            if isinstance(name := given.get(key), str):
                member = self.member(game, name, seat)
                given[key] = member.ref[1:] if given.get("command") == "act" else member.fighter.key
        stacks = {
            item.gear: item.key
            for item in sorted(gear.items(game, seat), key=lambda item: not item.holder)
            if not item.fixed
        }
        if isinstance(item := given.get("item"), str):
            given["item"] = stacks.get(item, item)
        if given.get("command") == "sell" and isinstance(basket := given.get("basket"), dict):
            given["basket"] = {str(stacks.get(id, id)): count for id, count in basket.items()}
        if isinstance(command := parse_command(self.ruleset, given), TakeUpEdition):
            raise Refused("An example cannot take up another edition.")  # which may be somebody else's
        return command

    def give(self, step: ExampleStep, command: Command, seat: int) -> None:
        try:
            run.run(game := self.game(), command, seat)
        except Refused as refused:
            if not step.refused or step.refused.casefold() not in refused.message.casefold():
                raise Refused(f"It was refused: {refused.message}") from None
            return
        if step.refused:
            raise Refused("It was not refused.")
        self.keep(game)

    def expect(self, step: ExampleStep, expected: Expr) -> None:
        game, seat = self.game(), SEATS[step.side]
        member = self.member(game, step.subject, seat) if step.subject else None
        scope = Scope.of(game, member.fighter.seat if member else seat).on(member)
        if not scope.holds(expected):
            tree = expected.tree
            found = (
                f": {ast.unparse(tree.left)} is {scope.of_node(tree.left)!r}"
                if isinstance(tree, ast.Compare)
                else ""
            )
            raise Refused(f"{quoted(expected.source)} does not hold{found}.")


def _set_down(game: Game, seat: int, side: ExampleGang, rivals: tuple[int, ...]) -> None:
    funds = side.funds if side.fighters else building.starting_funds(game, seat, side.faction) | side.funds
    last: dict[str, int | str] = {**side.last}
    record = {"counters": side.counters, "last": last, "rivals": rivals, "battles": int(bool(side.fighters))}
    status = "active" if side.fighters else "draft"
    roster.found_gang(game, seat, f"Side {seat}", faction=side.faction, funds=funds, status=status, **record)
    for id in side.has:
        if (ware := game.book.wares[id]).shelf != "abilities":
            belongings.give(game, seat, None, ware, paid=ware.price)
    for name, each in side.fighters.items():
        recruit = fighters.recruit_of(band_of(game, seat), each.profile, each.models)
        counters, last = recruit.fighter.counters | each.counters, {"fought": 1, **each.last}
        fighter = replace(
            recruit.fighter, rank=each.rank or recruit.fighter.rank, counters=counters, last=last, joined=0
        )
        key = fighters.enlist(game, recruit.changed(fighter), name).key
        for id in each.has:
            require_time()
            member, ware = band_of(game, seat).members[key], game.book.wares[id]
            if ware.shelf == "gear":
                gear.place(game, fighters.item_of(ware, member.fighter, paid=ware.price))
            else:
                belongings.give(game, seat, member, ware)


def _answer(prompt: Prompt, step: ExampleStep) -> Answer:
    if isinstance(prompt, RollPrompt) and step.dice:
        return Answer(dice=step.dice)
    if isinstance(prompt, EnterPrompt) and (step.enter is not None or step.choose):
        return Answer(number=step.enter, text=step.choose)
    if isinstance(prompt, ChoosePrompt) and step.enter is not None:
        return Answer(choice=str(step.enter))
    if isinstance(prompt, ChoosePrompt | AllocatePrompt) and (step.choose or step.share):
        options = sorted(prompt.options, key=lambda option: not option.refusal)
        values = {option.label: option.value for option in options}
        what = f"an option of “{prompt.title}”"
        if step.choose:
            return Answer(choice=cells.find(step.choose, values, what, ""))
        return Answer(
            shares={cells.find(name, values, what, ""): share for name, share in step.share.items()}
        )
    raise Refused(f"It is asking something else: {_in_short(prompt)}.")


def _in_short(prompt: Prompt) -> str:
    if isinstance(prompt, ChoosePrompt):
        return f"“{prompt.title}” ({', '.join(option.label for option in prompt.options[:8])})"
    return f"“{prompt.title}”" + (f" ({prompt.dice.name})" if isinstance(prompt, RollPrompt) else "")


def failures(ruleset: Ruleset[Book]) -> Iterator[tuple[Path, str]]:
    """The first step of each example that does not go as written."""
    for number, example in enumerate(ruleset.book.file.examples):
        path: Path = ("examples", number)
        try:
            rehearsal = Rehearsal(ruleset, example)
            for index, step in enumerate(example.steps):
                path = ("examples", number, "steps", index)
                rehearsal.take(step)
            for queue in queues.open_prompts(rehearsal.game()):
                raise Refused(
                    f"It ends while this is being asked: {queue.prompt and _in_short(queue.prompt)}."
                )
        except Refused as refused:
            yield path, f"{example.name}: {refused.message}"

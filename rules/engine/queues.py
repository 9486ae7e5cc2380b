"""Working through the queues until each is empty, or waits for somebody."""

from rules.core.dice import Roll
from rules.core.errors import Refused
from rules.core.prompts import Answer, Prompt, Reply, RollPrompt
from rules.core.records import GANG_SCOPES, Queue, gang_scope
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.inputs import Step


def settle(game: Game, *, everything: bool = False) -> None:
    """Work on each queue that has changed, or whose prompt rests on something that has."""
    asked_at: dict[str, int] = {}
    while keys := _stirred(game, asked_at, everything):
        if len(keys) == 1 and _just_paused(game, keys[0]):
            break
        for key in keys:
            if not _just_paused(game, key):
                work(game, key)
            asked_at[key] = len(game.written)
    game.settled_at = len(game.written)


def _stirred(game: Game, asked_at: dict[str, int], everything: bool) -> list[str]:
    keys, unsettled = [], set(game.written[game.settled_at :])
    for queue in game.scan(Queue):
        first = queue.key not in asked_at
        written = unsettled if first else set(game.written[asked_at[queue.key] :])
        if (first and everything) or queue.key in written or not written.isdisjoint(queue.watching):
            keys.append(queue.key)
    return keys


def _just_paused(game: Game, key: str) -> bool:
    """Nothing at all has changed since, so asking again would give the same prompt."""
    return game.paused_at.get(key) == len(game.written)


def work(game: Game, key: str) -> None:
    while queue := game.peek(Queue, key):
        if not queue.steps:
            game.delete(queue)
            return
        step: Step = queue.steps[0]

        # The prompt rests on what asking reads. The entry depends on that only if the step is done.
        entry_reads, game.reads, game.watched = game.reads, set(), set()
        moot = step.moot(game)
        waiting = "" if moot else step.waits_for(game)
        prompt = None if moot or waiting else step.ask(game)
        stops = bool(waiting) or (prompt is not None and game.seat(prompt.seat).presence == "present")
        asking_reads, game.reads = game.reads, entry_reads
        if stops:
            if (queue.prompt, queue.waiting) != (prompt, waiting):
                _pause(game, queue, prompt, waiting, tuple(sorted(asking_reads | game.watched)))
            return
        game.reads |= asking_reads
        if moot:
            _pop(game, queue)
        else:
            _resolve(game, queue, _reply(game, prompt, prompt.default_answer()) if prompt else Reply())


def answer(game: Game, queue: Queue, given: Answer | None = None) -> None:
    """Answer a queue's prompt as the state has it now, or else by its default, and go on to its next."""
    step: Step = queue.steps[0]
    if queue.prompt and _just_paused(game, queue.key):
        prompt: Prompt | None = queue.prompt
    else:
        prompt = None if step.moot(game) else step.ask(game)
    if prompt is not None:
        _resolve(game, queue, _reply(game, prompt, given or prompt.default_answer()))
    work(game, queue.key)


def open_prompts(game: Game, seat: int | None = None) -> list[Queue]:
    """The queues that wait for this seat, or for anybody.

    First come the questions that hold up another gang's queue, then a gang's own, then joint matters.
    """
    found = game.scan(Queue) if seat is None else game.index(Queue, "seat").get(seat, ())
    queues = [queue for queue in found if queue.prompt]
    if len(queues) > 1:
        queues.sort(key=_turn_to_be_asked)
    return queues


def _turn_to_be_asked(queue: Queue) -> int:
    if queue.key == gang_scope(queue.seat or 0):
        return 1
    return 0 if queue.key.startswith(GANG_SCOPES) else 2


def _reply(game: Game, prompt: Prompt, given: Answer) -> Reply:
    if not isinstance(prompt, RollPrompt):
        return prompt.check(given)
    if given.dice is None:
        return Reply(game.roll(prompt.dice), faces=game.unsaid_rolls[-1].faces)
    if not game.state.table_dice:
        raise Refused("This campaign uses the app's dice only.", field="dice")
    prompt.dice.check(given.dice)
    game.unsaid_rolls.append(roll := Roll(prompt.dice, given.dice))
    return Reply(roll.total, faces=roll.faces)


def _pause(game: Game, queue: Queue, prompt: Prompt | None, waiting: str, watching: tuple[str, ...]) -> None:
    # The tick is never wound back, so no id is issued twice, even after an undo.
    game.prompts_issued += 1
    prompt_id = f"{game.tick}-{game.prompts_issued}" if prompt else ""
    seat = prompt.seat if prompt else None
    game.put(
        replace(queue, seat=seat, prompt_id=prompt_id, prompt=prompt, waiting=waiting, watching=watching)
    )
    game.paused_at[queue.key] = len(game.written)


def _pop(game: Game, queue: Queue) -> None:
    game.put(game.new(Queue, key=queue.key, steps=queue.steps[1:]))


def _resolve(game: Game, queue: Queue, reply: Reply) -> None:
    _pop(game, queue)
    game.has_rolled = False
    if first := tuple(queue.steps[0].resolve(game, reply) or ()):
        rest = game.peek(Queue, queue.key) or game.new(Queue, key=queue.key)
        game.put(replace(rest, steps=first + rest.steps))
    if game.unsaid_rolls:
        game.say(queue.prompt.title if queue.prompt else "Dice", queue.seat or 0)
    game.has_rolled = False

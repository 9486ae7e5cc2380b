"""What every ruleset's bots share: answering prompts, and trying commands."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from rules.core.offers import refusal
from rules.core.prompts import AllocatePrompt, Answer, ChoosePrompt, Prompt, RollPrompt
from rules.engine import queues, run
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.kit import matches
from rules.kit.answers import AnswerPrompt, RollTheRest

TAKES_THE_DEFAULT = 0.5


def next_command(game: Game, seat: int, chance: Random) -> Command | None:
    for queue in queues.open_prompts(game, seat) if seat else ():
        assert queue.prompt
        if aside := game.ruleset.bot_aside(game, seat, chance):
            return aside
        if isinstance(queue.prompt, RollPrompt) and chance.random() < 0.5:
            return RollTheRest(queue.prompt_id)
        return AnswerPrompt(queue.prompt_id, answer(queue.prompt, chance))
    return matches.answer(game, seat, chance) or game.ruleset.bot(game, seat, chance)


def answer(prompt: Prompt, chance: Random) -> Answer:
    if chance.random() >= TAKES_THE_DEFAULT:
        if isinstance(prompt, ChoosePrompt):
            return Answer(
                choice=chance.choice([option.value for option in prompt.options if not option.refusal])
            )
        if isinstance(prompt, AllocatePrompt):
            return Answer(
                shares=Counter(chance.choices([option.value for option in prompt.options], k=prompt.total))
            )
    return prompt.default_answer()


def first_legal(game: Game, seat: int, commands: Iterable[Command]) -> Command | None:
    for command in commands:
        if not refusal(run.ready, game, type(command), seat) and not refusal(command.check, game, seat):
            return command
    return None

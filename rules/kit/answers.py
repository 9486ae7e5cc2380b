"""The commands that answer prompts."""

from rules.core.errors import Refused
from rules.core.prompts import Answer, RollPrompt
from rules.core.records import Queue
from rules.engine import queues
from rules.engine.game import Game
from rules.engine.inputs import Command


def awaiting(game: Game, seat: int, prompt_id: str) -> Queue:
    for queue in queues.open_prompts(game, seat):
        if queue.prompt_id == prompt_id:
            return queue
    raise Refused("That question has been answered already, or has changed.", code="stale")


class AnswerPrompt(Command, frozen=True):
    label = "Answer"

    prompt: str
    answer: Answer = Answer()

    def apply(self, game: Game, seat: int) -> None:
        queues.answer(game, awaiting(game, seat, self.prompt), self.answer)


class RollTheRest(Command, frozen=True):
    """Lets the app roll from this prompt on, until a real choice comes up."""

    label = "Roll the rest"

    prompt: str

    def apply(self, game: Game, seat: int) -> None:
        queue: Queue | None = awaiting(game, seat, self.prompt)
        if queue and not isinstance(queue.prompt, RollPrompt):
            raise Refused("This is a choice, not a roll.")
        while queue and queue.seat == seat and isinstance(queue.prompt, RollPrompt):
            queues.answer(game, queue, Answer())
            queues.settle(game)
            queue = game.peek(Queue, queue.key)

"""Who has what to do, moving things on, settings, and the end of the campaign."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules import words
from rules.common import battles
from rules.data import Setting, Switch
from rules.engine import queues
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.errors import Refused
from rules.forms import Field, Offer, Option
from rules.records import ENDED, Battle, Queue, Seat, gang_scope
from rules.values import replace
from rules.views import Standing, Task


class Holdup(NamedTuple):
    seat: int
    what: str


def task(game: Game, seat: int) -> Task | None:
    """The next thing for a seat to do, other than answer a prompt."""
    if game.state.phase == ENDED or game.seat(seat).presence != "present":
        return None
    fighting = battles.current(game, seat)
    for battle in fighting:
        if found := _battle_task(game, battle, seat):
            return found
    if fighting or game.busy(gang_scope(seat)):
        return None
    return game.ruleset.task(game, seat)


def _battle_task(game: Game, battle: Battle, seat: int) -> Task | None:
    side = next(side for side in battle.sides if side.seat == seat)
    if battle.status == "open" and not side.stand_in:
        return Task(
            f"Play and report the {game.ruleset.words['battle']}",
            battles.title(game, battle),
            "battle",
            battle.key,
        )
    if battle.status == "reported" and not side.agreed:
        return Task("Confirm the report", battle.outcome, "battle", battle.key)
    return None


def holdups(game: Game) -> list[Holdup]:
    """Whom the campaign is waiting for. Seat 0 is the organizer."""
    asked = {queue.seat: queue.prompt.title for queue in reversed(queues.open_prompts(game)) if queue.prompt}
    found = [
        Holdup(0, f"Settle {battles.title(game, battle)}")
        for battle in battles.current(game)
        if battle.status == "disputed"
    ]
    found += [Holdup(0, what) for what in game.ruleset.organizers_tasks(game)]
    for seat in game.scan(Seat):
        if seat.key in asked:
            found.append(Holdup(seat.key, asked[seat.key]))
        elif (next_task := task(game, seat.key)) and next_task.holds_turn:
            found.append(Holdup(seat.key, next_task.title))
    return found


def standings(game: Game) -> list[Standing]:
    """Best first. Gangs whose figures are all equal share a rank."""
    rows = sorted(game.ruleset.standings(game), key=lambda row: row.figures, reverse=True)
    ranks: dict[tuple[int, ...], int] = {}
    return [replace(row, rank=ranks.setdefault(row.figures, place)) for place, row in enumerate(rows, 1)]


def end_campaign(game: Game) -> None:
    for battle in battles.unsettled(game):
        battles.call_off(game, battle, "the campaign has ended")
    for queue in game.scan(Queue):
        game.delete(queue)
    game.put(replace(game.state, phase=ENDED))
    leaders = [game.name(row.seat) for row in standings(game) if row.rank == 1]
    game.say(
        "The campaign ends." + (f" First place: {words.listing(leaders)}." if leaders else ""),
        event="campaign-ended",
    )


class Advance(Command, frozen=True):
    """Given by a job once everyone is ready."""

    label = "The campaign moves on"
    who = "system"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if not game.ruleset.due(game):
            raise Refused("Not everyone is ready.", code="stale")

    def apply(self, game: Game, seat: int) -> None:
        # Being ready rests on every seat and every queue, so undoing any of them must undo this too.
        game.reads.update(place.scope for place in game.scan(Seat))
        game.revealed = True
        game.ruleset.advance(game)


class MoveOn(Command, frozen=True):
    """`at` is the turn and phase that the organizer saw, so that a second tap cannot skip the next one."""

    label = "Move things on"
    place = "turn"
    who = "organizer"

    at: str = ""
    at_deadline: bool = False

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if not game.ruleset.due(game) and not cls.effects(game):
            unplayed = "Battles that are unplayed or disputed need a decision each."
            raise Refused(unplayed if battles.current(game) else "There is nothing to move on.")

    @staticmethod
    def moment(game: Game) -> str:
        return f"{game.turn}-{game.state.phase}"

    @staticmethod
    def idle(game: Game) -> list[int]:
        tasks = ((seat.key, task(game, seat.key)) for seat in game.scan(Seat))
        return [seat for seat, found in tasks if found and found.holds_turn and not found.battle]

    @classmethod
    def effects(cls, game: Game) -> list[str]:
        reported = sum(battle.status == "reported" for battle in battles.current(game))
        counts = {
            "Answers {} by default.": (len(queues.open_prompts(game)), "open question"),
            "Accepts {}.": (reported, "unconfirmed report"),
            game.ruleset.hurrying: (len(cls.idle(game)), "player"),
        }
        return [text.format(words.count(*count)) for text, count in counts.items() if count[0]]

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        detail = " ".join(cls.effects(game)) or "Everyone is ready."
        yield cls.offer(detail=detail, warning=f"{detail} Go ahead?", fixed={"at": cls.moment(game)})

    def apply(self, game: Game, seat: int) -> None:
        if self.at not in ("", self.moment(game)):
            raise Refused("The campaign has moved on since you looked.", code="stale")
        game.say("The deadline has passed." if self.at_deadline else "An organizer moves things on.")
        for idle in self.idle(game):
            game.ruleset.hurry(game, idle)
        while waiting := queues.open_prompts(game):
            queues.answer(game, waiting[0])
            queues.settle(game)
        for battle in battles.current(game):
            if battle.status == "reported":
                battles.settle(game, battle)


class ChangeSettings(Command, frozen=True):
    label = "Save settings"
    place = "settings"
    who = "organizer"

    table_dice: bool | None = None
    switches: dict[str, Setting] = {}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        fields = [
            Field(
                "table_dice",
                "Players may enter dice rolled on the table",
                "flag",
                value=game.state.table_dice,
            )
        ]
        for ruling in game.ruleset.rulings.values():
            fields += [
                _switch_field(
                    switch, game.setting(switch.id), ruling.text if switch is ruling.switches[-1] else ""
                )
                for switch in ruling.switches
            ]
        yield cls.offer(fields=tuple(fields))

    def apply(self, game: Game, seat: int) -> None:
        if self.table_dice is not None and self.table_dice != game.state.table_dice:
            game.put(replace(game.state, table_dice=self.table_dice))
            game.say(f"Table dice are {'allowed' if self.table_dice else 'not allowed'} from now on.")
        for key, given in sorted(self.switches.items()):
            if (switch := game.ruleset.switches.get(key)) is None:
                raise Refused(f"{game.ruleset.name} has no setting “{key[:40]}”.", field="switches")
            if (value := _switch_value(switch, given)) != game.setting(key):
                game.put(replace(game.state, settings={**game.state.settings, key: value}))
                game.say(f"{switch.name}: {('off', 'on')[value] if isinstance(value, bool) else value}.")
        if not game.lines:
            raise Refused("No setting was changed.")


def _switch_field(switch: Switch, value: Setting, help_text: str) -> Field:
    name = f"switches.{switch.id}"
    if isinstance(switch.default, bool):
        return Field(name, switch.name, "flag", value=value, help=help_text)
    if isinstance(switch.default, int):
        return Field(
            name, switch.name, "number", value=value, low=switch.low, high=switch.high, help=help_text
        )
    options = tuple(Option(choice, choice.capitalize()) for choice in switch.choices)
    return Field(name, switch.name, "choice" if options else "text", options, value, help=help_text)


def _switch_value(switch: Switch, given: Setting) -> Setting:
    field, text = f"switches.{switch.id}", str(given).strip()
    if isinstance(switch.default, bool):
        if text.lower() not in ("true", "false"):
            raise Refused(f"{switch.name} is on or off.", field=field)
        return text.lower() == "true"
    if isinstance(switch.default, int):
        if not (text.isdecimal() and len(text) < 10 and switch.low <= int(text) <= switch.high):
            raise Refused(
                f"{switch.name} is a whole number from {switch.low:,} to {switch.high:,}.", field=field
            )
        return int(text)
    if switch.choices and text not in switch.choices:
        raise Refused(f"{switch.name} is one of: {', '.join(switch.choices)}.", field=field)
    if switch.pattern and not re.fullmatch(switch.pattern, text, re.ASCII):
        raise Refused(f"{switch.name}: enter {switch.example}.", field=field)
    return words.typed(text, field, switch.name)


class EndCampaign(Command, frozen=True):
    label = "End the campaign"
    place = "campaign"
    who = "organizer"

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(detail="The standings become final.", warning="End the campaign now?")

    def apply(self, game: Game, seat: int) -> None:
        end_campaign(game)

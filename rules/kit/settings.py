"""A campaign's settings: the rulings' switches, and whether table dice are allowed."""

import re
from collections.abc import Iterator

from rules.core import words
from rules.core.data import Setting, Switch
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.kit import battles, schedule
from rules.kit.matches import Matches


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
                if key == schedule.SWITCH:
                    _require_a_lull(game)
                game.put(replace(game.state, settings={**game.state.settings, key: value}))
                game.say(f"{switch.name}: {('off', 'on')[value] if isinstance(value, bool) else value}.")
        if not game.lines:
            raise Refused("No setting was changed.")


def _require_a_lull(game: Game) -> None:
    if battles.unsettled(game) or game.ruleset.part(Matches).pairing(game):
        raise Refused(
            "The schedule can change only while nobody is paired or has a result to settle.",
            field=f"switches.{schedule.SWITCH}",
        )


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

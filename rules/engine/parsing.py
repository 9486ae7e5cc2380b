"""Reading a command from a form or from JSON, with a plain message for whatever is wrong."""

import re
from collections.abc import Mapping

import msgspec

from rules.core.errors import Refused
from rules.engine.inputs import Command
from rules.engine.ruleset import Ruleset

LARGEST_NUMBER = 1_000_000_000
DEEPEST = 8

_EXPECTED = {
    "int": "a whole number",
    "str": "text",
    "bool": "yes or no",
    "array": "a list",
    "object": "an object",
}


def parse_command(ruleset: Ruleset, data: object) -> Command:
    if not isinstance(data, Mapping):
        raise _invalid("Send the command as an object, with its name under “command”.")
    name = data.get("command")
    if not isinstance(name, str) or name not in ruleset.commands:
        raise _invalid(f"{ruleset.name} has no such command.", "command")
    _check_storable(data)
    try:
        command = msgspec.convert(data, ruleset.commands[name], strict=False, str_keys=True)
    except msgspec.ValidationError as error:
        raise _explain(str(error)) from None
    _check_storable(msgspec.to_builtins(command))  # a form's numbers were still text the first time
    return command


def _invalid(message: str, field: str = "") -> Refused:
    return Refused(message, field=field, code="invalid")


def _check_storable(value: object, path: tuple[str, ...] = ()) -> None:
    field = ".".join(path)
    if len(path) > DEEPEST:
        raise _invalid("That is nested too deeply to be a command.")
    if isinstance(value, str) and re.search(r"[\x00\ud800-\udfff]", value):
        raise _invalid("Text cannot hold control characters.", field)
    if isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
        raise _invalid(f"A number can be {LARGEST_NUMBER:,} at most.", field)
    if isinstance(value, Mapping):
        for key, part in value.items():
            _check_storable(key, path)
            _check_storable(part, (*path, str(key)))
    elif isinstance(value, list | tuple):
        for part in value:
            _check_storable(part, (*path, "item"))


def _explain(error: str) -> Refused:
    problem, _, place = error.partition(" - at `$")
    field = re.sub(r"\[.*?\]", "", place).strip(".`")
    what = field.rpartition(".")[2].replace("_", " ") or "command"
    if match := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return _invalid(
            f"“{match[1].replace('_', ' ').capitalize()}” is needed.", f"{field}.{match[1]}".lstrip(".")
        )
    if match := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        return _invalid(f"This command takes no “{match[1][:40]}”.", field)
    if (match := re.match(r"Expected `(\w+)", problem)) and match[1] in _EXPECTED:
        return _invalid(f"“{what.capitalize()}” must be {_EXPECTED[match[1]]}.", field)
    return _invalid(f"That is not one of the options for “{what}”.", field)

"""A game on the command line: a ruleset's id, or the path of a game file."""

import os
from pathlib import Path

from django.core.management import CommandError

from rules.engine.ruleset import Ruleset
from rules.game_files.format.faults import Fault, Faulty
from rules.game_files.format.nodes import LARGEST_FILE
from rules.game_files.ruleset import from_file
from rules.games import registry

UNREADABLE = 2
HELP = f"{', '.join(registry.IDS)}, or the path of a game file"


def read(path: str) -> bytes:
    """Enough of it to tell that it is too large. Raises `Faulty`."""
    try:
        with Path(path).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Faulty([Fault(0, "", f"Cannot open it: {error.strerror}.")], unreadable=True) from None


def ruleset_from(argument: str) -> Ruleset:
    if argument in registry.IDS:
        return registry.ruleset(argument)
    try:
        return from_file(read(argument))
    except Faulty as faulty:
        message = f"{argument} cannot be played.\n{faulty}"
    if not os.path.exists(argument):  # noqa: PTH110 (`Path.exists` can raise)
        message = f"There is no ruleset or file “{argument}”. Choose from: {HELP}."
    raise CommandError(message, returncode=UNREADABLE)

"""The tutorial's game, and changed editions of it."""

import io
import re

from campaigns.games import uploads
from rules.game_files.ruleset import from_file
from tests.processes import ROOT

SCRAPYARD = "scrapyard"
STEPS = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/game-tutorial.md").read_text(), re.DOTALL)
DEARER = ("cutter: {type: weapon, cost: 25", "cutter: {type: weapon, cost: 30")


def source(*changes):
    """Each change is a text, and what replaces it."""
    text = "\n".join(STEPS)
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text.encode()


def scrapyard(*changes):
    return from_file(source(*changes))


def upload(user, *changes):
    return uploads.upload(user, io.BytesIO(source(*changes))).game

"""Pages to keep: each is one HTML file that needs no server, no script and no other file."""

import base64
import hashlib
import re
import tempfile
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

from django.conf import settings
from django.http import FileResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns import downloads
from campaigns.access import Access
from campaigns.pages.map import Drawing
from rules.core.records import Battle
from rules.kit import turns
from rules.kit.house_rules.edits import notes

MEDIA_TYPE = "text/html; charset=utf-8"
LOG_GOES_HERE = "<!-- the log -->"


@cache
def _styles() -> SafeString:
    folder = settings.ASSETS_DIR / "static"

    def embed(font: re.Match[str]) -> str:
        return f'url("data:font/woff2;base64,{base64.b64encode((folder / font[1]).read_bytes()).decode()}")'

    sheets = (
        (folder / name).read_text(encoding="utf-8") for name in ("aftermath.css", "game.css", "chronicle.css")
    )
    return mark_safe(re.sub(r'url\("(fonts/.+?)"\)', embed, "\n".join(sheets)))


def shared_context(access: Access) -> dict[str, Any]:
    """The map and the standings link to nothing when they are drawn for a spectator."""
    ruleset = access.game.ruleset
    return {
        "onlooker": Access(access.campaign),
        "campaign": access.campaign,
        "ruleset": ruleset,
        "words": ruleset.words,
        "state": access.game.state,
    }


def report_file(access: Access) -> FileResponse:
    """All that one member may see. It goes by way of the disk, since a long log would fill the memory."""
    file, digest = tempfile.TemporaryFile(), hashlib.sha256()  # noqa: SIM115  (the response closes it)
    for part in _report(access):
        file.write(content := part.encode())
        digest.update(content)
    response = downloads.download_file(access.campaign.name, "-report.html", file, MEDIA_TYPE)
    response["ETag"] = f'"{digest.hexdigest()}"'
    return response


def _report(access: Access) -> Iterator[str]:
    game = access.game
    context = {
        **shared_context(access),
        "access": access,
        "gangs": {gang.seat: gang for gang in game.gangs()},
        "standings": turns.standings(game),
        "drawing": Drawing.of(access, []),
        "sheets": [(gang, game.ruleset.sheet(game, gang.seat)) for gang in game.gangs()],
        "battles": game.everything(Battle),
        "house_rules": notes(game.ruleset),
    }
    start, _, end = whole_page("exports/report_file.html", context).partition(LOG_GOES_HERE)
    yield start
    for number, entries in groupby(access.entries.reverse().iterator(200), lambda entry: entry.turn_number):
        if feed := access.tell(entries):
            yield render_to_string("exports/report_turn.html", {**context, "number": number, "feed": feed})
    yield end


def whole_page(template: str, context: dict[str, Any]) -> str:
    return render_to_string(template, {**context, "styles": _styles()})

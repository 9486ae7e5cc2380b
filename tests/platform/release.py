"""Keep a database of this release, and a backup of it, for every later release to open.

    python -m tests.platform.release

Run it when a release is made, and commit the two files that it writes to tests/platform/releases/.
"""

import lzma
import os
import tempfile
from importlib.metadata import version
from pathlib import Path

KEPT = Path(__file__).parent / "releases"


def fill():
    """A campaign of every game, stopped at an open prompt after a battle; in a league, at an open battle."""
    from aftermath.api.models import Token
    from aftermath.notices.following import new_board
    from rules.core.records import Battle
    from rules.engine import queues
    from rules.games import registry
    from rules.kit import battles
    from tests.club import Club

    def worth_keeping(game):
        waits = battles.current(game) if "league" in game.ruleset.features else queues.open_prompts(game)
        return (
            game.turn > 1 and waits and any(battle.status == "settled" for battle in game.everything(Battle))
        )

    for ruleset in registry.IDS:
        club = Club(ruleset, gangs=3).play_until(worth_keeping)
        club.table.hand_over()
        new_board(club.campaign).save()
        prompts = len(queues.open_prompts(club.look()))
        print(f"{ruleset}: {club.campaign.version} entries, {prompts} open prompts")
    Token.issue(club.users["player"], "Bot")


def main():
    import django
    from django.core.management import call_command
    from django.db import connection

    from tests.platform import names

    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(AFTERMATH_DATA=folder, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "aftermath.settings"
        django.setup()
        call_command("upgrade")
        fill()
        call_command("backup", KEPT / f"{version('aftermath')}.backup")
        (KEPT / f"{version('aftermath')}.names.xz").write_bytes(names.packed())
        connection.cursor().execute("VACUUM INTO %s", [str(copy := Path(folder, "copy"))])
        (KEPT / f"{version('aftermath')}.db.xz").write_bytes(lzma.compress(copy.read_bytes()))


if __name__ == "__main__":
    main()

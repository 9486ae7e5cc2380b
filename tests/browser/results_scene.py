"""Run inside a server's own data folder: two gangs in their second turn, with an Assault to report."""

from rules.core.records import Battle, Side
from rules.games.wasteland.map import areas
from rules.kit import battles
from tests.browser.acting import PASSWORD
from tests.club import Club


def assault(game):
    [home] = (block for block in areas.holdings(game, 2) if block.base == "stronghold")
    sides = Side(1, "Attacker"), Side(2, "Defender")
    battles.arrange(game, Battle, sides, scenario="assault", name="Assault", block=home.key)


def set_up():
    club = Club()
    for user in club.users.values():
        user.set_password(PASSWORD)
        user.save()
    club.play_until(lambda game: game.turn == 1).arrange(assault)

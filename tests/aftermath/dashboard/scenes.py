"""A hall with every table in use."""

from django.urls import reverse

from rules.core.records import Gang
from rules.core.values import replace
from rules.games.wasteland.battle import scenarios
from rules.kit import battles, unplayed
from rules.kit.matches import Matches
from rules.kit.tabletop.taps import NEXT_TURN, Sent
from scenarios.tracker import tables
from tests.club import Club

LINK = "come-and-watch"
LONG_NAME = "The Honourable Company of Rust Miners {:02}"  # as long as a name can be


def watched(club):
    club.campaign.change(spectator_token=LINK)
    return club


def watch_url(page, *arguments, **query):
    return reverse(f"watch_{page}" if page else "watch", args=[LINK, *arguments], query=query or None)


def tap(club, battle, key, control=NEXT_TURN, value=""):
    access = club.access("organizer", acting_for=battle.seats[0])
    tables.receive(access, battle.key, [Sent(id=key, control=control, value=value)])


def _pair_everyone(game):
    for battle in battles.unsettled(game):
        unplayed.call_off(game, battle, "The tables are drawn afresh")
    seats = [gang.seat for gang in game.gangs() if gang.status != "retired"]
    for pair in zip(seats[::2], seats[1::2], strict=False):
        if "map" in game.ruleset.features:
            scenarios.set_battle(game, *pair, "skirmish")
        else:
            game.ruleset.part(Matches).arrange(game, tuple((seat,) for seat in pair))


def _number_the_tables(game):
    for number, battle in enumerate(battles.current(game), 1):
        game.put(replace(battle, table=number))


def full_hall(ruleset, gangs=16):
    """In its second turn. In the uprising, they all share one table."""
    club = watched(Club(ruleset, gangs)).play_until(lambda game: game.turn > 1 and battles.current(game))
    if ruleset not in ("uprising", "apocalypse-z", "punkapocalyptic"):  # whose turns put everyone at a table
        club.arrange(_pair_everyone)
    club.arrange(_number_the_tables)
    for battle in battles.current(club.look()):
        tap(club, battle, "the-first-tap")
    return club


def lengthen_names(game):
    for gang in game.everything(Gang):
        game.put(replace(gang, name=LONG_NAME.format(gang.seat)))

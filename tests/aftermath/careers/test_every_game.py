"""Careers against what the rules themselves counted, and against the ledger's images, as bots play."""

from collections import Counter

import pytest
from django.urls import reverse

from aftermath.careers.career import career
from aftermath.careers.deeds import everyones_deeds
from aftermath.careers.epitaphs import wall
from aftermath.careers.rivalries import head_to_head
from campaigns.access import Access
from rules.core.appearances import Who
from rules.core.records import Battle, Fighter
from rules.games import registry
from tests.club import Club
from tests.permissions.tables.campaigns import spectator_link

COUNTED_IN = {"battles", "fights", "outings"}


def settled(game):
    return [battle for battle in game.everything(Battle) if battle.status == "settled"]


def captures_in_the_ledger(club):
    changes = (each for entry in club.campaign.entries.all() for each in entry.changes)
    return Counter(
        (each["group"], each["key"])
        for each in changes
        if each["kind"] == "fighter" and each["after"] and each["after"]["status"] == "captive"
        if not each["before"] or each["before"]["status"] != "captive"
    )


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_careers_agree_with_the_games_own_counts(db, ruleset):
    club = Club(ruleset).play_until(lambda game: len(settled(game)) >= 3 or game.state.phase == "ended")
    game, access = club.look(), club.access("organizer")
    deeds = {Who(each.fighter.seat, each.fighter.key): each for each in everyones_deeds(access)}
    assert max(each.battles for each in deeds.values()) >= 2

    taken = captures_in_the_ledger(club)
    for who, done in deeds.items():
        fighter = game.peek(Fighter, who.key, who.seat)
        assert career(access, who).deeds == done
        assert done.captures >= taken[who], "one who is freed in the same entry leaves no image"
        if fighter.name.startswith("One of") or fighter.came_from or not done.battles:
            continue  # a model that leaves a group starts with the group's counts
        for field in COUNTED_IN & {*game.ruleset.feats}:
            assert done.battles == getattr(fighter, field)
        if ruleset == "wasteland":
            assert (done.victims, done.advances) == (fighter.kills, fighter.level)
        elif "victims" in game.ruleset.feats:
            assert done.victims == fighter.victims

    record, gang = head_to_head(access, 1), game.gang(1)
    scores = [(each.won, each.drawn, each.lost) for each in record.rivalries]
    together = Counter(bool(battle.winners) for battle in settled(game) if battle.allied)
    apart = gang.won - together[True], gang.drawn, gang.lost - together[False]
    assert scores == ([apart] if any(apart) else [])
    assert wall(access).count == sum(each.status == "dead" for each in game.everything(Fighter))

    best = max(everyones_deeds(Access(club.campaign)), key=lambda each: each.battles).fighter
    veteran, link = (best.seat, best.key), spectator_link(club)
    for route, rest in (("career", veteran), ("fallen", ()), ("head_to_head", ()), ("rivals", (2,))):
        assert club.client("player").get(club.url(route, *rest)).status_code == 200
        watched = club.client("anonymous").get(reverse(f"watch_{route}", args=[*link, *rest]))
        assert watched.status_code == 200
        assert "/campaigns/" not in watched.text


def test_a_leagues_line_has_one_career_through_its_copies(db):
    club = Club("apocalypse-z").play_until(lambda game: len(settled(game)) == 2)
    game, access = club.look(), club.access("player")
    first, second = (
        [line for line in game.scan(Fighter, 1) if line.gang == battle.list_of(1)] for battle in settled(game)
    )
    kept = next(line for line in first if line.name in {each.name for each in second})
    copy = next(line for line in second if line.name == kept.name)
    told = career(access, Who(1, kept.key))
    assert [each.battle.key for each in told.episodes] == [battle.key for battle in settled(game)]
    assert told == career(access, Who(1, copy.key))


def test_a_secret_model_has_no_career_for_others(db):
    club = Club("punkapocalyptic").play_until(lambda game: game.scan(Fighter, 1))
    secret = club.look().scan(Fighter, 1)[0]
    assert secret.hidden
    assert club.client("player").get(club.url("career", 1, secret.key)).status_code == 200
    assert club.client("rival").get(club.url("career", 1, secret.key)).status_code == 404
    for access in (club.access("rival"), Access(club.campaign)):
        assert not [each for each in everyones_deeds(access) if each.fighter.seat == 1]

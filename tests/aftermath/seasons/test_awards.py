"""Awards that are worked out, and those that are voted on."""

import pytest

from aftermath.seasons.models import Vote
from campaigns import membership
from rules.core.records import Block
from rules.games.wasteland.roster.corrections import CorrectBlock
from rules.kit.ending import EndCampaign
from tests.aftermath.api.club import Club
from tests.aftermath.careers.scenes import fight, first, kill, name_of
from tests.aftermath.exports.files import exported, imported

pytestmark = pytest.mark.django_db


def won(club):
    return {
        each["name"]: (
            each["why"],
            [winner["fighter"] or winner["gang"]["seat"] for winner in each["winners"]],
        )
        for each in club.rival.get("awards/")["awards"]
    }


def test_the_awards_are_worked_out_from_the_battles():
    club = Club(gangs=3).start()
    assert won(club) == {}
    (hero, friend), (brute, runt), (third, _) = (first(club, seat) for seat in (1, 2, 3))
    club.give("organizer", CorrectBlock("A gift", free_block(club)), seat=2)  # so seat 2 leads
    fight(club, 101, {hero: brute}, winners=(2,))
    fight(club, 102, {brute: hero, runt: hero, friend: runt})
    fight(club, 103, {hero: brute, runt: hero})
    fight(club, 104, {third: friend}, seats=(1, 3))
    fight(club, 105, {}, winners=(3,), seats=(2, 3), forfeited=True)
    for who in (brute, runt):
        kill(club, who)

    assert won(club) == {
        "Champion": ("First in the standings", [2]),
        "Unstoppable": ("3 wins in a row", [1]),
        "Giant killer": ("2 wins over the champion", [1]),
        "Keenest": ("4 battles played", [1]),
        "Gravedigger's friend": ("2 buried", [2]),
        "Deadliest": ("3 felled", [name_of(club, hero)]),
        "Hard to kill": ("Lived through 2 falls", [name_of(club, hero)]),
    }


def free_block(club):
    return next(key for key in ("A1", "C3", "D4", "F6", "B5") if not club.look().peek(Block, key))


@pytest.fixture
def ended():
    club = Club("underhive", gangs=3).start()
    club.give("organizer", EndCampaign())
    club.ballot = f"ballots/{club.rival.get('awards/')['ballots'][0]['id']}/"
    return club


def test_the_end_opens_the_usual_votes(ended):
    names = [each["name"] for each in ended.rival.get("awards/")["ballots"]]
    assert names == ["Best painted", "Best sport", "Best story"]
    assert "Vote for the awards" in ended.page("player", "now")


def test_each_member_has_one_vote_which_nobody_sees_until_it_is_counted(ended):
    for seat in (3, 2):
        ended.player.put(f"{ended.ballot}vote/", seat=seat)
    ended.organizer.put(f"{ended.ballot}vote/", seat=2)
    ended.rival.put(f"{ended.ballot}vote/", seat=3)
    [ballot, *_] = ended.rival.get("awards/")["ballots"]
    assert (ballot["cast"], ballot["yours"], won(ended)) == (3, 3, {})

    ended.organizer.post(f"{ended.ballot}count/")

    assert (won(ended), Vote.objects.count()) == ({"Best painted": ("2 of 3 votes", [2])}, 0)
    assert f"Best painted: {ended.look().name(2)}, with 2 of 3 votes." in ended.page("player", "log")
    assert ended.player.error("PUT", f"{ended.ballot}vote/", {"seat": 3}) == (409, "stale")


def test_nobody_votes_for_their_own_or_after_leaving_and_a_tie_is_shared(ended):
    assert ended.player.error("PUT", f"{ended.ballot}vote/", {"seat": 1}) == (422, "refused")
    for caller, seat in ((ended.player, 2), (ended.organizer, 3), (ended.rival, 3)):
        caller.put(f"{ended.ballot}vote/", seat=seat)
    membership.remove(ended.member("rival"))
    ended.organizer.post(f"{ended.ballot}count/")
    ended.rival = ended.player
    assert won(ended) == {"Best painted": ("1 of 2 votes each", [2, 3])}


def test_a_count_travels_in_an_export(ended):
    ended.player.put(f"{ended.ballot}vote/", seat=2)
    ended.organizer.post(f"{ended.ballot}count/")
    ended.rival.campaign = copy = imported(exported(ended)).campaign
    copy.members.create(user=ended.users["rival"])
    assert won(ended) == {"Best painted": ("1 of 1 vote", [2])}

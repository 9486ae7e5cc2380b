import html
import re

import pytest

from aftermath.careers import epitaphs
from aftermath.careers.career import career
from aftermath.careers.deeds import everyones_deeds
from aftermath.careers.models import Epitaph
from aftermath.careers.rivalries import head_to_head
from aftermath.exports.account_deletion import erase, writing_by
from campaigns import undo
from campaigns.access import Access
from campaigns.models import Campaign
from rules.core.appearances import Who
from rules.core.errors import Refused
from rules.core.values import replace
from rules.games.wasteland.post_game import prisoners
from rules.games.wasteland.records import Fighter
from rules.games.wasteland.roster.corrections import AddFighter
from rules.kit.roster import RenameFighter
from tests.aftermath.careers.scenes import fight, first, kill, name_of
from tests.aftermath.exports.files import exported, imported
from tests.club import Club


@pytest.fixture
def club(db):
    return Club(gangs=3).play_until(lambda game: game.turn == 1)


def take_back(club, entry):
    undo.undo(club.campaign, club.member("organizer"), entry.reference, f"undo-{entry.number}")


def epitaph_of(club, who):
    return career(club.access("rival"), who).grave.epitaph


def test_a_career_counts_only_battles_that_were_fought_and_settled(club):
    (hero, _), (brute, runt) = first(club, 1), first(club, 2)
    fight(club, 101, {hero: brute}, winners=(2,))
    fight(club, 102, {brute: hero, runt: hero})
    fight(club, 103, {hero: brute}, winners=())
    fight(club, 104, {hero: runt})
    fight(club, 105, {hero: runt}, status="called-off")
    fight(club, 106, {hero: runt}, status="reported")
    fight(club, 107, {hero: runt}, forfeited=True)

    told = career(club.access("rival"), hero)
    assert (told.deeds.battles, told.deeds.won, told.deeds.victims, told.deeds.felled) == (4, 2, 2, 3)
    results = [(each.battle.key, each.battle.result) for each in told.episodes if each.battle]
    assert results == [(101, "lost"), (102, "won"), (103, "drawn"), (104, "won")]
    assert (told.nemesis.fighter.key, told.nemesis.times, told.nemesis.repaid) == (brute.key, 2, 1)
    page = club.page("rival", "career", *hero)
    assert club.url("career", *runt) in page
    assert club.url("battle", 102) in page

    (rivalry,) = head_to_head(club.access("rival"), 1).rivalries
    assert (rivalry.won, rivalry.drawn, rivalry.lost) == (3, 1, 1), "a forfeit counts, as in the standings"
    assert (rivalry.victims, rivalry.felled) == (2, 3)


def test_of_equal_foes_the_nemesis_is_the_latest(club):
    (hero, _), (brute, runt) = first(club, 1), first(club, 2)
    fight(club, 101, {hero: brute})
    fight(club, 102, {hero: runt})
    assert career(club.access("player"), hero).nemesis.fighter.key == runt.key


def test_a_seats_next_gang_starts_its_rivalries_afresh(club):
    fight(club, 101, {})
    old = club.look().gang(1)

    def found_again(game):
        game.put(replace(old, status="retired"))
        fresh = game.put(replace(old, key=game.next_key(1), name="Heirs", founded_after=101, leader=None))
        game.put(replace(game.seat(1), gang=fresh.key))

    club.arrange(found_again)
    fight(club, 102, {}, winners=(2,))
    access = club.access("rival")
    against = {each.rival.name: (each.won, each.lost) for each in head_to_head(access, 2).rivalries}
    assert against == {old.name: (0, 1), "Heirs": (1, 0)}
    assert [each.name for each in head_to_head(access, 1).others] == [old.name]
    assert [(each.won, each.lost) for each in head_to_head(access, 1, old.key).rivalries] == [(1, 0)]


def test_a_capture_stays_with_a_fighter_through_a_new_name_and_goes_with_an_undo(club, monkeypatch):
    hero, other = first(club, 1)
    club.give("player", RenameFighter(hero.key, "Rat"))
    club.give("player", RenameFighter(other.key, "Rat 2"))

    def capture_both(command, game, seat):
        for who in (hero, other):
            prisoners.take(game, game.get(Fighter, who.key, 1), 2)
        prisoners.release(game, game.get(Fighter, hero.key, 1), "escapes")

    with monkeypatch.context() as patch:
        patch.setattr(RenameFighter, "apply", capture_both)
        club.give("player", RenameFighter(hero.key, "Rat"))
    club.give("player", RenameFighter(hero.key, "Houdini"))
    take_back(club, kill(club, hero))

    access = club.access("rival")
    passed = [each for episode in career(access, hero).episodes for each in episode.milestones]
    assert [each.kind for each in passed] == ["capture", "gain"]
    taken = {each.fighter.name: each.captures for each in everyones_deeds(access) if each.captures}
    assert taken == {"Houdini": 1, "Rat 2": 1}


def test_an_epitaph_is_worked_out_from_the_career(club):
    (hero, _), (brute, runt) = first(club, 1), first(club, 2)
    fight(club, 101, {brute: hero, runt: hero})
    fight(club, 102, {hero: runt})
    fight(club, 103, {hero: brute})
    kill(club, hero)
    (grave,) = epitaphs.wall(club.access("rival")).fallen
    foe = name_of(club, brute)
    assert (
        grave.epitaph == f"Felled 2 foes in 3 battles. Got up again once. {foe} had an old score to settle."
    )
    assert (grave.turn, grave.battle.key, grave.felled_by.key) == (1, 103, brute.key)


def test_a_written_epitaph_is_text_and_outlasts_an_undo(club):
    hero, _ = first(club, 1)
    with pytest.raises(Refused, match="is not dead"):
        epitaphs.write(club.access("player"), hero, "Too soon")
    death = kill(club, hero)
    url = club.url("career", *hero)
    assert club.post("rival", url, _action="epitaph", text="Ha").status_code == 403
    assert club.post("player", url, _action="epitaph", text="x" * 141).status_code == 422
    assert "&lt;b&gt;Bold" in club.post("player", url, _action="epitaph", text="<b>Bold").text
    assert "&lt;b&gt;Bold" in club.page("rival", "fallen")

    take_back(club, death)
    assert epitaphs.wall(club.access("rival")).fallen == []
    kill(club, hero)
    assert epitaph_of(club, hero) == "<b>Bold"
    club.post("player", url, _action="epitaph", text="")
    assert epitaph_of(club, hero) == "Gone before a deed was written down."


def test_an_old_form_does_not_overwrite_a_newer_epitaph(club):
    hero, _ = first(club, 1)
    kill(club, hero)
    basis = html.unescape(re.search(r'name="_basis" value="(.*?)"', club.page("player", "career", *hero))[1])
    epitaphs.write(club.access("organizer"), hero, "First")
    fields = {"_action": "epitaph", "_basis": basis, "name": name_of(club, hero), "text": "Second"}
    assert club.post("player", club.url("career", *hero), **fields).status_code == 409
    assert epitaph_of(club, hero) == "First"


def test_an_epitaph_never_passes_to_another_with_the_same_key(club):
    def hire():
        profile = club.look().scan(Fighter, 1)[-1].profile
        entry = club.give("organizer", AddFighter(reason="Late", profile=profile), seat=1)
        return entry, Who(1, club.look().scan(Fighter, 1)[-1].key)

    hiring, who = hire()
    death = kill(club, who)
    epitaphs.write(club.access("player"), who, "The first")
    take_back(club, death)
    take_back(club, hiring)
    assert hire()[1] == who
    kill(club, who)
    assert epitaph_of(club, who) == "Gone before a deed was written down."
    epitaphs.write(club.access("player"), who, "The second")
    assert Epitaph.objects.count() == 2

    before = {*Campaign.objects.values_list("pk", flat=True)}
    imported(exported(club))
    copy = Campaign.objects.exclude(pk__in=before).get()
    assert [each.epitaph for each in epitaphs.wall(Access(copy)).fallen] == ["The second"]


def test_an_epitaph_can_go_with_its_authors_account(club):
    hero, _ = first(club, 1)
    kill(club, hero)
    epitaphs.write(club.access("player"), hero, "Mine")
    erase(club.users["player"], by_choice=True, along_with=writing_by(club.users["player"]))
    assert not Epitaph.objects.exists()


def test_the_wall_is_paged(club, monkeypatch):
    monkeypatch.setattr(epitaphs, "PAGE_SIZE", 2)
    dead = [*first(club, 1), *first(club, 2, 1)]
    for who in dead:
        kill(club, who)
    pages = [epitaphs.wall(club.access("rival"), page) for page in (1, 2)]
    assert [(page.count, page.next) for page in pages] == [(3, 2), (3, None)]
    assert [(each.fighter.seat, each.fighter.key) for page in pages for each in page.fallen] == dead

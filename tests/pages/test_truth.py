"""Pages say what is so now, to whoever has to act on it."""

import uuid
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse

from aftermath.exports.chronicle import chronicle
from campaigns import membership
from campaigns.access import Access
from campaigns.pages.joining import invite_path
from factions.rosters import keeping
from rules.core.records import Battle, Queue
from rules.core.values import replace
from rules.games import registry
from rules.games.underhive.lookup import book_of, members
from rules.games.underhive.post_game import wounds
from rules.games.underhive.post_game.sequence import Gain
from rules.games.underhive.roster import hired_guns
from rules.games.wasteland.lookup import present
from rules.games.wasteland.post_game import prisoners
from rules.games.wasteland.roster import equipment
from rules.kit import battles, gear, roster
from rules.kit.rosters.drafts import Workbench
from rules.kit.seats import GoAway
from tests.aftermath.api.club import Club as ApiClub
from tests.aftermath.printing.reading import Pdf
from tests.club import Club
from tests.trade_center.scenes import at_the_build_step

pytestmark = pytest.mark.django_db


def page(club, name, route, *arguments, **query):
    return club.client(name).get(club.url(route, *arguments, **query)).text


def change_battle(club, **fields):
    key = battles.current(club.look(), 1)[0].key
    club.arrange(lambda game: game.put(replace(game.peek(Battle, key, key), outcome="A draw.", **fields)))
    return key


def test_an_objection_is_not_shown_once_the_battle_is_settled():
    club = ApiClub().play_until_a_battle()
    key = change_battle(club, status="disputed", objection="Reds: no")
    assert "Disputed by" in page(club, "player", "battle", key)
    change_battle(club, status="settled")
    assert "Disputed by" not in page(club, "player", "battle", key)
    assert club.player.get(f"battles/{key}/")["objection"] == ""


def test_a_playing_organizer_is_shown_a_dispute_and_who_is_away():
    club = Club(gangs=3).play_until_a_battle()
    membership.set_organizer(club.member("rival"), True)
    assert "to-organize" not in page(club, "rival", "now")
    change_battle(club, status="disputed", objection="Reds: no")
    assert "Settle " in page(club, "rival", "now").partition("to-organize")[2].partition("</a>")[0]
    assert "to-organize" not in page(club, "player", "now")

    assert 'id="away"' not in page(club, "organizer", "dashboard")
    club.give("organizer", GoAway(), seat=3)
    away = page(club, "organizer", "dashboard").partition('id="away"')[2].partition("</section>")[0]
    assert [seat for seat in (1, 2, 3) if club.look().name(seat) in away] == [3]


def test_the_roll_box_leaves_out_what_later_steps_say():
    club = Club("underhive").play_until_a_battle()
    first, second = members(club.look(), 1)[:2]
    steps = (
        wounds.RollWounded(1, first.key, 1),
        Gain(1, 4, "fame", "A rumour spreads."),
        wounds.RollWounded(1, second.key, 1),
    )
    club.arrange(lambda game: game.enqueue("gang:1", *steps))
    prompt = club.look().peek(Queue, "gang:1").prompt_id
    club.access("player").give({"command": "answer-prompt", "prompt": prompt, "answer": {"dice": [6]}}, "a")
    box = page(club, "player", "now").partition('class="last-roll"')[2].partition("<header")[0]
    assert f"Wounded: {first.name} rolls" in box
    assert "learns from it" in box
    assert "A rumour spreads" not in box


def test_the_moves_of_one_who_has_left_stay_their_own():
    club = Club().play_until_a_battle()
    membership.set_organizer(club.member("player"), True)
    entries = [club.give("player", GoAway(), seat=seat) for seat in (1, 2)]
    membership.remove(club.member("player"), club.member("organizer"))
    told = club.access("rival").entries.filter(pk__in=[entry.pk for entry in entries]).order_by("number")
    assert [entry.for_another for entry in told] == [False, True]


class PaperClub:
    """A league being entered from paper, with Reds in seat 1 and Blues in seat 2."""

    def __init__(self):
        self.organizer = Club.user("organizer")
        self.campaign = membership.create_campaign("Dust", "punkapocalyptic", self.organizer)
        self.give("start-from-paper")
        for name in ("Reds", "Blues"):
            seat = membership.add_seat(self.campaign, None, name).key
            self.give("enter-gang", seat, name=name, faction="Junkers")

    def give(self, command, seat=None, **given):
        access = Access.of(self.organizer, self.campaign.pk, seat)
        access.give({"command": command, **given}, uuid.uuid4().hex)
        self.campaign.refresh_from_db()

    def client(self, name=""):
        client = Client()
        if name:
            client.force_login(Club.user(name))
        return client

    def link(self, seat=0):
        return invite_path(self.campaign, seat)

    def paper(self):
        return self.client("organizer").get(reverse("paper", args=[self.campaign.pk])).text


def test_the_chronicle_has_the_results_from_paper():
    club = PaperClub()
    club.give("enter-result", round=1, first=2, second=1)
    club.give("take-up-play", turn=2)
    told = {turn.number: [each.outcome for each in turn.battles] for turn in chronicle(club.campaign).turns}
    assert told == {1: ["Blues beat Reds."], 2: []}


def test_a_paper_gang_is_claimed_after_the_general_invite():
    club = PaperClub()
    ash = club.client("Ash")
    ash.post(club.link())
    assert "<bdi>Ash</bdi>" in club.paper()
    assert "makes <strong><bdi>Reds" in ash.get(club.link(1)).text
    assert ash.post(club.link(1)).status_code == 302
    assert club.campaign.members.get(user__username="Ash").seat_key == 1
    assert "An empty seat" not in club.paper()
    assert "You play Reds in this campaign already" in ash.get(club.link(2)).text


def test_a_link_that_will_not_work_says_so_before_signing_up():
    club = PaperClub()
    club.client("Ash").post(club.link(1))
    club.give("take-up-play", turn=1)
    club.give("end-campaign")
    for link, why in ((club.link(1), "claimed that gang already"), (club.link(), "has ended")):
        stranger = club.client()
        said = stranger.get(link).text
        assert why in said
        assert "I am new here" not in said
        assert "invite" not in stranger.session
    assert club.client("Ash").get(club.link()).status_code == 302


def test_only_a_stray_seat_can_be_removed():
    club = PaperClub()
    stray = membership.add_seat(club.campaign, None, "stray").key
    club.client("Ash").post(club.link())
    url = reverse("paper", args=[club.campaign.pk])

    def remove(seat):
        sent = {"_action": "remove_seat", "seat": seat, "_nonce": str(seat)}
        return club.client("organizer").post(url, sent, headers={"HX-Request": "true"}).text

    assert "That is the seat of Reds" in remove(1)
    assert "That is the seat of Ash" in remove(stray + 1)
    assert "An empty seat" in club.paper()
    remove(stray)
    assert "An empty seat" not in club.paper()
    assert "has been removed" in club.client().get(club.link(stray)).text


def test_a_shared_list_says_that_it_is_not_legal():
    bench = Workbench.blank(registry.ruleset("apocalypse-z"), None)
    bench.give({"command": "found-gang", "name": "Reds", "faction": "enclave"})
    draft = keeping.create(Club.user("player"), bench, "a")
    keeping.share(draft, on=True)
    said = Client().get(reverse("shared_draft", args=[draft.share_token])).text
    assert "Not legal yet" in said
    assert "needs at least" in said


def test_the_stores_list_each_thing_once_and_any_number_of_it_can_be_moved():
    club = at_the_build_step()
    for paid, count in ((10, 2), (20, 1), (30, 3)):
        club.arrange(lambda game, paid=paid, count=count: equipment.give(game, 1, "knife", count, paid=paid))

    def knives():
        return [note for note in club.look().ruleset.sheet(club.look(), 1).stores if "Knife" in note.name]

    [note], fighter = knives(), present(club.look(), 1)[0]
    assert note.name == "Knife ×6"
    club.give("player", equipment.MoveGear(note.item, fighter.key, 4))
    assert [note.name for note in knives()] == ["Knife ×2"]
    assert [item.paid for item in gear.stored(club.look(), 1) if item.gear == "knife"] == [30]


def printed(club, route, key):
    return Pdf.of(club.client("player").get(club.url(route, key, "a4")))


def test_the_battle_sheet_marks_a_prisoner():
    club = Club().play_until_a_battle()
    key = battles.current(club.look(), 1)[0].key
    before = printed(club, "battle_pdf", key).count("Not fielded")
    club.arrange(lambda game: prisoners.take(game, present(game, 1)[-1], 2))
    sheet = printed(club, "battle_pdf", key)
    assert sheet.count("Not fielded") == before + 1
    assert f"Not fielded: Prisoner of {club.look().name(2)}" in sheet


def test_underhive_sheets_have_the_dice_and_mark_a_member_who_is_out():
    club = Club("underhive").play_until_a_battle()
    club.arrange(lambda game: roster.modify(game, members(game, 1)[-1], wounds.OUT_OF_IT))
    club.arrange(lambda game: hired_guns.take_on(game, 1, book_of(game).hired_guns["ratskin"], "Dee", ""))
    assert "Not fielded: Out of it" in printed(club, "battle_pdf", battles.current(club.look(), 1)[0].key)
    cards = printed(club, "cards_pdf", 1)
    assert cards.count("one white die, before weapons") == len(members(club.look(), 1))
    assert "Melee oooo W, with its weapons." in cards
    assert "Autogun Dice oo, graze W, fail J." in cards


def test_the_uprisings_sheet_has_a_place_for_what_its_report_asks():
    club = Club("uprising").play_until_a_battle()
    sheet = printed(club, "battle_pdf", battles.current(club.look(), 1)[0].key)
    assert "Entry points shut Mutants killed Bigguns killed" in sheet


def test_an_upgrade_finds_the_seat_of_one_who_had_left():
    club = Club().play_until_a_battle()
    entry, member = club.give("player", GoAway()), club.member("player")
    club.campaign.members.filter(pk=member.pk).update(user=None, seat=None)
    import_module("campaigns.migrations.0007_former_seats").find_former_seats(apps, None)
    assert not club.access("rival").entries.get(pk=entry.pk).for_another

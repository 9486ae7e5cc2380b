"""Taps, hand entries and reports that cross each other."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rules.games.registry import IDS
from rules.games.underhive.roster import ranks
from rules.games.wasteland.roster.presence import available
from rules.kit import gear
from tests.aftermath.api.club import Caller
from tests.forms import form_at, words_of
from tests.scenarios.tracker.scenes import Phone, brawl, in_battle, wasteland


class Skirmish:
    def __init__(self):
        self.club = wasteland()
        self.reds, self.blues = Phone(self.club, "player"), Phone(self.club, "rival")
        game = self.club.look()
        refs = {each.name: str(each.ref) for seat in (1, 2) for each in available(game, seat)}
        self.ada, self.abe, self.bob, self.bud = map(refs.get, ("Ada", "Abe", "Bob", "Bud"))
        self.medkit = next(
            each.key for each in gear.carried(game, available(game, 1)[0]) if each.gear == "medkit"
        )

    def account(self):
        return [f"{note.name}: {note.text}" for note in self.reds.battle.account]

    def api(self, phone):
        caller = Caller(self.club.campaign)
        caller.client = phone.client
        return caller


@pytest.fixture
def game(db):
    return Skirmish()


@pytest.mark.parametrize("ruleset", IDS)
def test_the_second_blank_report_does_not_silently_replace_the_first(db, ruleset):
    club = in_battle(ruleset)
    first, second = (Phone(club, name).report_form() for name in ("player", "rival"))
    needed = {
        field.name: field.options[0].value
        for field in Phone(club, "player").page().context["report"].fields
        if field.name == "ending"
    }
    assert first.type(needed).send().status_code == 200
    sent = Phone(club, "player").battle

    reply = second.type(needed).send()

    assert (reply.status_code, reply["X-Changed"]) == (409, "yes")
    assert f"A report has been sent {sent.outcome}" in words_of(reply)
    assert Phone(club, "player").battle == sent


def test_a_report_drawn_before_a_tap_shows_the_tap_instead_of_leaving_it_out(game):
    form = game.reds.report_form().type({f"fighters.{game.abe}.fate": "routed"})
    game.blues.tap(f"{game.bob}.fate", "missile").sync()

    assert "Bob, Blues · Fate Standing → Shot" in words_of(form.send())
    assert "changed since you opened it" in form.send(_action="preview").text
    assert game.reds.battle.status == "open"


def test_a_hand_entry_that_would_replace_a_tap_is_pointed_out_to_both_sides(game):
    form = game.reds.report_form().type({f"fighters.{game.bob}.fate": "routed"})
    game.blues.tap(f"{game.bob}.fate", "missile").sync()
    assert "Standing → Shot Yours would replace it: Routed" in words_of(form.send())

    game.reds.report_form().type({f"fighters.{game.bob}.fate": "routed"}).send()

    assert "Changed by hand from the tracker Bob, Blues · Fate Shot → Routed" in words_of(game.blues.page())


def test_a_tap_that_does_not_change_the_report_does_not_hold_it_up(game):
    form = game.reds.report_form()
    game.blues.tap(f"{game.bob}.hits", "-1").tap("turn").sync()
    assert form.send().status_code == 200


def test_later_taps_and_hand_entries_are_both_kept(game):
    game.reds.tap(f"{game.ada}.item-{game.medkit}", "-1").sync()
    by_hand = {f"fighters.{game.abe}.fate": "routed", "loot.1.gear": "medkit", "loot.1.finder": game.ada}
    game.reds.report_form().type(by_hand).send()
    game.blues.sync().tap(f"{game.bob}.fate", "melee").tap(f"{game.ada}.item-{game.medkit}", "-1").sync()

    assert "Bob, Blues · Fate Standing → Melee" in words_of(game.reds.page())
    game.reds.report_form().send()

    assert game.account() == [
        "Ada, Reds: Used up Medkit ×2; found Medkit.",
        "Abe, Reds: Routed.",
        "Bob, Blues: Cut down in melee.",
    ]
    assert "has had taps since" not in words_of(game.reds.page())


@pytest.mark.parametrize(("by_hand", "taps", "merged"), [(1, 1, "1"), (1, 2, "2"), (3, 1, "3")])
def test_a_count_entered_by_hand_is_not_doubled_by_the_taps_that_were_on_their_way(
    game, by_hand, taps, merged
):
    field = f"fighters.{game.ada}.spent.{game.medkit}"
    for _ in range(taps):
        game.blues.tap(f"{game.ada}.item-{game.medkit}", "-1")
    game.reds.report_form().type({field: by_hand}).send()
    game.blues.sync()
    assert game.reds.report_form()[field] == merged


def test_naming_a_killer_brings_down_again_whoever_was_stood_up_by_hand(game):
    game.reds.tap(f"{game.bob}.fate", "missile").sync()
    game.reds.report_form().type({f"fighters.{game.bob}.fate": "standing"}).send()
    game.reds.tap(f"{game.bob}.killer", game.ada).sync().report_form().send()
    assert game.account() == ["Bob, Blues: Shot down by Ada."]


def test_confirming_past_a_late_tap_takes_a_choice(game):
    game.reds.report_form().send()
    opened = game.blues.form("confirm-report")
    game.reds.tap(f"{game.bob}.fate", "missile").sync()

    assert "Bob, Blues · Fate: Shot (was Standing)" in words_of(opened.send())
    assert not game.reds.battle.over
    assert "Confirm, without those taps" in words_of(game.blues.page())
    game.blues.form("confirm-report").send()
    assert game.reds.battle.over
    assert "Tapped after the report had been sent: Bob · Fate: Shot" in words_of(game.reds.page())


def test_a_clash_that_nobody_has_decided_is_named_before_a_report_is_sent_or_confirmed(game):
    game.reds.tap(f"{game.bob}.fate", "missile").sync()
    game.blues.tap(f"{game.bob}.fate", "melee").sync()

    assert game.blues.told == ["Not counted: Bob · Fate: Melee — Reds had entered: Bob · Fate: Shot"]
    assert game.reds.page().context["report"].warning.endswith("not counted? Bob · Fate: Melee")
    game.reds.report_form().send()
    assert game.blues.page().context["offers"][0].warning == "Leave these out for good? Bob · Fate: Melee"


def test_a_tap_that_comes_after_the_result_is_settled_is_told_so(game):
    game.reds.report_form().send()
    game.reds.tap(f"{game.bob}.fate", "missile", words="Bob: Shot")
    game.blues.form("confirm-report").send()
    assert game.reds.sync().told == ["Not counted: Bob: Shot — The battle had been settled."]


def test_a_tap_is_news_on_the_battles_page(game):
    url, known = game.club.url("battle", game.reds.key), {"X-Version": game.reds.page().context["edition"]}
    assert game.reds.client.get(url, headers=known).status_code == 204
    game.blues.tap(f"{game.bob}.fate", "missile").sync()
    assert game.reds.client.get(url, headers=known).status_code == 200


def test_one_player_on_two_devices_gets_a_clash(game):
    tablet = Phone(game.club, "player", "tablet")
    game.reds.tap(f"{game.bob}.hits", "-1").sync()
    tablet.tap(f"{game.bob}.hits", "-1").sync()
    assert tablet.told == [
        "Not counted: Bob · Hits: −1 — Reds, on another device, had entered: Bob · Hits: −1"
    ]


def test_gear_stays_where_it_is_once_a_battle_is_under_way(game):
    def move():
        form = {"command": "move-gear", "item": game.medkit, "count": 1}
        return game.club.post("player", game.club.url("gang"), **form)

    game.reds.tap("terrain.count").sync()
    assert move().status_code == 200
    game.blues.tap(f"{game.bob}.hits", "-1")
    tap = game.blues.waiting[0]["id"]
    game.blues.sync()
    assert "is under way in the tracker" in move().text
    game.reds.tap("take-back", tap).sync()
    assert move().status_code == 200


def test_the_apis_tracker_gives_a_report_that_knows_its_taps(game):
    api, path = game.api(game.reds), f"battles/{game.reds.key}/tracker/"
    early = api.get(path)["report"]
    game.blues.tap(f"{game.bob}.fate", "missile").sync()
    assert api.error("POST", "commands/", early) == (409, "stale")

    report = api.get(path)["report"]
    report["fighters"][game.abe]["fate"] = "routed"
    api.post("commands/", report)
    game.blues.tap(f"{game.bud}.fate", "melee").sync()
    confirm = {"command": "confirm-report", "battle": game.reds.key}
    assert game.api(game.blues).error("POST", "commands/", confirm) == (409, "stale")

    api.post("commands/", api.get(path)["report"])
    assert game.account() == [
        "Abe, Reds: Routed.",
        "Bob, Blues: Shot down.",
        "Bud, Blues: Cut down in melee.",
    ]
    game.api(game.blues).post("commands/", confirm)


def test_neither_a_deadline_nor_an_organizer_accepts_a_report_past_its_taps_unwarned(game, monkeypatch):
    game.reds.report_form().send()
    organizer = game.api(Phone(game.club, "organizer"))
    opened = form_at(organizer.client, game.club.url("dashboard"), command="move-on")
    due = timezone.now() + timedelta(hours=1)
    organizer.put("notices/deadline/", at=due.isoformat())
    game.blues.tap(f"{game.bob}.fate", "missile").sync()

    monkeypatch.setattr(timezone, "now", lambda: due)
    game.club.run_jobs()
    assert organizer.get("notices/")["deadline"]["lapse"] == "blocked"
    assert organizer.error("POST", "commands/", {"command": "move-on"}) == (409, "stale")
    assert "Bob, Blues · Fate: Shot (was Standing)" in words_of(opened.send())
    assert not game.reds.battle.over

    form_at(organizer.client, game.club.url("dashboard"), command="move-on").send()
    assert game.reds.battle.over


def test_a_looted_weapon_cannot_be_handed_to_the_stash(db):
    club = brawl()
    boss = ranks.fit(club.look(), 1)[0]
    [gun] = gear.carried(club.look(), boss)
    Phone(club, "rival").tap(f"{boss.ref}.fate", "killed").tap(f"{boss.ref}.looted-{gun.key}", "2").sync()
    for command in ("move-gear", "sell-gear"):
        assert "is under way" in club.post("player", club.url("gang"), command=command, item=gun.key).text
    assert gear.carried(club.look(), boss) == [gun]


def test_cards_found_by_hand_and_by_taps_are_all_kept(db):
    phone = Phone(brawl(), "player")
    by_hand = {
        f"gangs.1.cards.{row}.{part}": text
        for row in "123"
        for part, text in (("name", f"Map {row}"), ("value", 1))
    }
    phone.report_form().type(by_hand).send()
    for name in ("Key", "Torch"):
        phone.tap("gang-1.card", answers={"name": name, "value": "2"})
    phone.sync().report_form().send()
    found = [card.name for card in phone.battle.report.gangs["1"].cards.values()]
    assert sorted(found) == ["Key", "Map 1", "Map 2", "Map 3", "Torch"]


def test_whoever_brought_a_fighter_down_is_named_with_their_gang(db):
    club = brawl()
    victim, killer = (
        next(each for each in ranks.fit(club.look(), seat) if each.name == "Kid") for seat in (1, 3)
    )
    phone = (
        Phone(club, "player").tap(f"{victim.ref}.fate", "killed").tap(f"{victim.ref}.by", killer.ref).sync()
    )

    assert phone.view.history[0].text == "Kid (Dogtown Saints) · Brought down by: Kid (Dogs of the Sump)"
    assert f'<option value="{killer.ref}" selected>Kid (Dogs of the Sump)</option>' in phone.page().text
    phone.report_form().send()
    assert "Killed by Kid (Dogs of the Sump)." in [note.text for note in phone.battle.account]

import gzip
import io
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import User
from aftermath.api.models import Token
from aftermath.exports.archive import reading, schema, writing
from aftermath.exports.archive.schema import travelling_models
from aftermath.notices.models import BattleDate, Noticeboard, Webhook
from campaigns import closing, undo
from campaigns.access import Access
from campaigns.audit import audit
from campaigns.models import Campaign
from campaigns.pages.joining import invite_path
from campaigns.simulation import DatabaseTable
from rules.core.errors import Refused
from rules.core.values import plain
from rules.engine.digest import digest
from rules.games import registry
from rules.kit.corrections import CorrectMoney
from rules.kit.ending import EndCampaign
from rules.kit.tabletop import taps
from rules.simulation import Simulation
from scenarios.models.battles import Battle
from scenarios.models.tracker import Tap
from tests.aftermath.exports.files import exported, imported
from tests.club import Club

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_an_import_has_the_same_digest_and_can_be_played_on(ruleset):
    club = Club(ruleset).play_until(lambda game: game.turn == 2).play_until_a_battle()
    before = digest(club.look())

    campaign, reported = imported(exported(club))

    table = DatabaseTable(campaign)
    assert reported == digest(table.look()) == before == digest(club.look())
    assert audit(campaign) == audit(club.campaign) == []
    assert Simulation(table, 1).play_turns(table.look().turn).violations == []
    assert audit(campaign) == []


def test_the_log_travels_with_its_times_and_undos_and_an_import_can_be_exported_again():
    club = Club().play_until_a_battle()
    gift = club.give("organizer", CorrectMoney("A slip", 5), seat=1)
    undo.undo(club.campaign, club.member("organizer"), gift.number, "undo")
    first = imported(exported(club), club.users["organizer"]).campaign
    club.campaign, original = first, club.campaign
    second = imported(exported(club)).campaign

    def log(campaign):
        entries = campaign.entries.filter(number__lte=original.version).order_by("number")
        return list(entries.values_list("lines", "changes", "created", "turn__serial", "undone_by__number"))

    assert log(second) == log(original)
    assert second.entries.get(number=gift.number).undone_by.number == gift.number + 1
    assert audit(second) == []


def test_undo_stops_at_an_import():
    club = Club().play_until_a_battle()
    gift = club.give("organizer", CorrectMoney("A slip", 5), seat=1)
    campaign = imported(exported(club), club.users["organizer"]).campaign
    with pytest.raises(Refused, match="cannot be undone"):
        undo.undo(campaign, campaign.members.get(), gift.number, "undo")


def test_the_open_dice_secret_stays_behind_and_the_import_draws_a_new_one():
    club = Club().play_until_a_battle()
    *closed, current = club.campaign.turns.all()
    assert current.counter, "dice have been drawn from it"
    content = exported(club)
    assert current.secret.encode() not in content

    *published, sealed, fresh = imported(content).campaign.turns.all()
    assert [turn.published_secret for turn in published] == [turn.secret for turn in closed]
    assert (sealed.commitment, sealed.published_secret, sealed.closed) == (current.commitment, None, True)
    assert (fresh.number, fresh.counter, fresh.closed) == (current.number, 0, False)
    assert fresh.secret not in (current.secret, imported(content).campaign.turns.last().secret)


def test_no_account_link_token_or_webhook_is_exported():
    club = Club().play_until_a_battle()
    campaign = club.campaign
    Campaign.objects.update(spectator_token="come-and-watch")
    User.objects.filter(username="player").update(username="Wilhelmina")
    hook = Webhook.objects.create(campaign=campaign, url="https://league.example/x", format="json", events=[])
    Token.issue(club.users["organizer"], "Bot", campaign=campaign)
    text = exported(club).decode()
    private = campaign.invite_token, "come-and-watch", "Wilhelmina", hook.url, hook.secret
    assert [each for each in (*private, Token.objects.get().digest) if each in text] == []


def test_apps_export_only_columns_that_mean_something_on_another_site():
    for model in travelling_models().values():
        for field in map(model._meta.get_field, model.exported):
            assert not field.is_relation or hasattr(field.related_model, "kind"), field
            assert not any(word in field.name for word in ("secret", "token", "email", "url")), field


def test_the_rows_of_other_apps_travel():
    club = Club().play_until_a_battle()
    at = datetime(2031, 3, 4, 19, 30, tzinfo=UTC)
    Noticeboard.objects.create(campaign=club.campaign, time_zone="Europe/Warsaw", announcement="Bring dice")
    BattleDate.objects.create(campaign=club.campaign, battle=1, seats=[1, 2], at=at, place="The hall")
    tap, battle = (
        taps.Tap(key="a", seat=1, control="next-turn"),
        Battle.objects.get(campaign=club.campaign, key=1),
    )
    Tap.objects.create(campaign=club.campaign, battle=battle, key=tap.key, image=plain(tap))
    campaign = imported(exported(club)).campaign
    assert Battle.objects.get(campaign=campaign, key=1).taps.get().tap == tap
    board, date = Noticeboard.objects.get(campaign=campaign), BattleDate.objects.get(campaign=campaign)
    assert (board.time_zone, board.announcement) == ("Europe/Warsaw", "Bring dice")
    assert (date.at, date.place, date.seats) == (at, "The hall", [1, 2])


def test_everyone_sees_that_an_export_was_taken_and_players_wait_for_the_end():
    club = Club().play_until_a_battle()

    def take(name):
        return club.client(name).post(club.url("data"), {"_action": "export"})

    assert take("player").status_code == 403
    response = take("organizer")
    assert response["Content-Disposition"] == 'attachment; filename="dust.aftermath.gz"'
    assert json.loads(gzip.decompress(response.getvalue()))["campaign"]["name"] == "Dust"
    spectator = Access(club.campaign)
    [told] = spectator.tell(spectator.entries[:1])
    assert told.lines[0].text == "An organizer exports the whole campaign, with its secrets."

    club.give("organizer", EndCampaign())
    assert take("player").status_code == 200


def test_players_claim_their_gangs_again_by_invite():
    club = Club().play_until_a_battle()
    upload = io.BytesIO(gzip.compress(exported(club)))
    response = club.client("outsider").post("/campaigns/import/", {"file": upload})
    campaign = Campaign.objects.latest("pk")
    assert response["Location"] == f"/campaigns/{campaign.pk}/manage/"
    assert [(str(each), each.is_organizer, each.seat) for each in campaign.members.all()] == [
        ("outsider", True, None)
    ]

    club.client("rival").post(invite_path(campaign, 2))
    access = Access.of(club.users["rival"], campaign.pk)
    assert (access.seat, access.game.name(2)) == (2, club.look().name(2))


def test_an_import_sent_twice_with_one_key_is_done_once():
    club = Club()
    token = Token.issue(club.users["player"], "Bot", writes=True)
    client, content = (
        Client(headers={"Authorization": f"Bearer {token}", "Idempotency-Key": "a"}),
        exported(club),
    )
    first, again, other = (
        client.post("/api/v1/campaigns/import/", body, content_type="application/json").json()
        for body in (content, content, exported(club))
    )
    assert (first, other["code"], Campaign.objects.count()) == (again, "key-reused", 2)


def test_the_api_exports_and_imports():
    club = Club().play_until_a_battle()
    client = Client(
        headers={"Authorization": f"Bearer {Token.issue(club.users['organizer'], 'Bot', writes=True)}"}
    )
    content = client.post(f"/api/v1/campaigns/{club.campaign.pk}/export/").getvalue()
    reply = client.post("/api/v1/campaigns/import/", content, content_type="application/gzip")
    assert reply.status_code == 201
    assert reply.json() == {"campaign": Campaign.objects.latest("pk").pk, "digest": digest(club.look())}

    refused = client.post("/api/v1/campaigns/import/", content[:500], content_type="application/gzip")
    assert refused.json() == {
        "code": "invalid",
        "message": "The file is damaged: it is cut short.",
        "field": "file",
    }


@pytest.mark.parametrize("name", ["dust.json", "dust.aftermath.gz"])
def test_the_commands_export_and_import(tmp_path, capsys, name):
    club, file = Club().play_until_a_battle(), tmp_path / name
    call_command("export", club.campaign.pk, file)
    assert file.read_bytes().startswith(b"{") == name.endswith(".json")
    capsys.readouterr()

    call_command("import", file, "--json", "--organizer", "Rival")
    campaign = Campaign.objects.latest("pk")
    assert json.loads(capsys.readouterr().out) == {"campaign": campaign.pk, "digest": digest(club.look())}
    assert campaign.members.get().user == club.users["rival"]


def test_the_commands_name_what_is_wrong(tmp_path):
    club, missing = Club(), tmp_path / "nowhere" / "dust.json"
    version = club.campaign.version
    for arguments, message in {
        ("export", 999, tmp_path / "dust.json"): "There is no campaign 999",
        ("export", club.campaign.pk, missing): "Cannot write .*: No such file",
        ("import", missing): "Cannot read .*: No such file",
        ("import", missing, "--organizer", "Zed"): "Nobody here is called Zed",
    }.items():
        with pytest.raises(CommandError, match=message):
            call_command(*arguments)
    assert Campaign.objects.get().version == version


def test_the_owner_takes_on_a_campaign_that_has_no_organizer():
    club = Club()
    campaign = imported(exported(club)).campaign
    User.objects.filter(username="outsider").update(is_owner=True)
    owner = club.client("outsider")
    assert list(owner.get("/campaigns/import/").context["unrun"]) == [campaign]
    assert owner.post(club.url("take_on")).status_code == 404
    assert owner.post(f"/campaigns/{campaign.pk}/take-on/", follow=True).status_code == 200
    assert campaign.members.get().is_organizer


def test_a_browser_imports_through_the_api_with_its_csrf_token():
    club, browser = Club(), Client(enforce_csrf_checks=True)
    browser.force_login(club.users["player"])
    browser.get("/")
    url, packed = "/api/v1/campaigns/import/", gzip.compress(exported(club))
    assert browser.post(url, packed, "application/gzip").status_code == 403
    for media_type in ("application/gzip", "application/json", "application/x-www-form-urlencoded"):
        token = {"X-CSRFToken": browser.cookies["csrftoken"].value}
        assert browser.post(url, packed, media_type, headers=token).status_code == 201


def test_what_could_not_be_imported_is_not_exported_and_the_earlier_file_stays(tmp_path, monkeypatch):
    club, file = Club().play_until_a_battle(), tmp_path / "dust.json"
    call_command("export", club.campaign.pk, file)
    earlier = file.read_bytes()
    monkeypatch.setattr(schema, "LARGEST_FILE", len(earlier))
    with pytest.raises(CommandError, match="No site could import"):
        call_command("export", club.campaign.pk, file)
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], earlier)
    assert imported(earlier).digest == digest(club.look())


@pytest.mark.django_db(transaction=True)
def test_play_goes_on_during_an_export_and_an_import(monkeypatch):
    club, others = Club().play_until_a_battle(), ThreadPoolExecutor(1)

    def give():
        club.give("organizer", CorrectMoney("Meanwhile", 1), seat=1)
        reachable = list(Campaign.objects.reachable())
        connection.close()
        return reachable

    def after_each(produce):
        def producing(*arguments):
            for index, item in enumerate(produce(*arguments)):
                yield item
                if index < 3:
                    assert others.submit(give).result(15) == [club.campaign]

        return producing

    before, version = digest(club.look()), club.campaign.version
    monkeypatch.setattr(writing, "_entries", after_each(writing._entries))
    monkeypatch.setattr(reading, "_batches", after_each(reading._batches))
    monkeypatch.setattr(reading, "ROWS_AT_ONCE", 5)
    campaign, reported = imported(exported(club))
    assert (reported, audit(campaign)) == (before, [])
    assert club.campaign.entries.count() == version + 7


def test_an_import_whose_process_died_is_cleared_away(monkeypatch):
    content = exported(club := Club())
    with monkeypatch.context() as patch:
        patch.setattr(closing, "erase", lambda campaign: None)
        with reading.staged(io.BytesIO(content)):
            pass
    closing.erase_what_is_due()
    assert Campaign.objects.count() == 2
    Campaign.objects.update(created=timezone.now() - timedelta(days=2))
    closing.erase_what_is_due()
    assert list(Campaign.objects.all()) == [club.campaign]


def test_private_entries_leave_no_gaps_after_an_import():
    club = Club("punkapocalyptic").play_until_a_battle()
    campaign, last = imported(exported(club)).campaign, club.campaign.version

    def numbering(of):
        return list(of.entries.filter(number__lte=last).order_by("number").values_list("alias", "private_to"))

    assert any(seat for _, seat in numbering(club.campaign))
    assert numbering(campaign) == numbering(club.campaign)
    assert Campaign.objects.get(pk=campaign.pk).private_entries == club.campaign.private_entries

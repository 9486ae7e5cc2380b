"""House rules through the pages and the API, with the examples of docs/house-rules.md."""

import dataclasses
import io
import json
import re
import shutil
from pathlib import Path

import pytest
from django.test import Client

from aftermath.api.models import Token
from aftermath.seasons.starting import start_next_season
from campaigns import undo
from campaigns.access import Access
from campaigns.audit import audit
from rules.core import data
from rules.core.values import plain, replace
from rules.engine.digest import digest
from rules.games import registry
from rules.games.apocalypse_z import takeover
from rules.games.wasteland.book.loading import read_book
from rules.kit import battles
from rules.kit.ending import EndCampaign
from rules.kit.house_rules.edits import notes
from rules.kit.house_rules.prices import SetHousePrice
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.kit.league.takeover import EnterGang
from rules.kit.takeover import StartFromPaper
from tests.aftermath.exports.files import exported, imported
from tests.club import Club
from tests.forms import form_at
from tests.rules.kit.house_rules.examples import addition, additions

pytestmark = pytest.mark.django_db

MANUAL = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text()
EXAMPLES = re.findall(r"```json ([\w-]+)\n(.*?)```", MANUAL, re.DOTALL)


def api(club, path, body=None):
    client = Client(
        headers={"Authorization": f"Bearer {Token.issue(club.users['organizer'], 'Bot', writes=True)}"}
    )
    url = f"/api/v1/campaigns/{club.campaign.pk}/{path}"
    response = client.get(url) if body is None else client.post(url, body, "application/json")
    assert response.status_code == 200, response.content
    return response.json()


def items(page):
    return next(value for value in page.values() if isinstance(value, list))


def load(club, content):
    return club.post("organizer", club.url("house_rules"), _action="load", file=io.BytesIO(content))


@pytest.mark.parametrize("ruleset", sorted({name for name, _ in EXAMPLES} - {"file"}))
def test_the_manuals_commands_make_house_rules(ruleset):
    club = Club(ruleset)
    commands = [json.loads(text) for name, text in EXAMPLES if name == ruleset]
    for command in commands:
        api(club, "commands/", command)
    [rule] = items(api(club, "house-rules/"))
    assert (rule["rule"], rule["command"]["command"]) == (1, commands[0]["command"])
    assert api(club, "house-rules/file/")["rules"] == [rule["command"]]


def test_the_manuals_odds_are_the_ones_shown():
    club, row = Club(), json.loads(dict(reversed(EXAMPLES))["wasteland"])
    del row["command"]
    table = items(api(club, "house-rules/odds/", row))[0]
    assert len(table["chances"]) == 4
    for chance in table["chances"]:
        assert "| {name} | {before} | {after} |".format(**chance) in MANUAL
    assert notes(club.look().ruleset) == []


def test_the_manuals_file_loads_and_a_saved_file_loads_elsewhere():
    first, second = Club(), Club()
    assert load(first, dict(EXAMPLES)["file"].encode()).status_code == 200
    saved = first.client("player").get(first.url("data_file", "house-rules.json")).content
    assert load(second, saved).status_code == 200
    assert second.look().setting("starting-points") == 6000
    assert {each["id"]: each["cost"] for each in api(second, "ruleset/")["prices"]["armory"]}["pistol"] == 80


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"price,80", "not a file of house rules"),
        (b'{"aftermath": "house-rules", "version": 2}', "newer version"),
        (b'{"aftermath": "house-rules", "version": 1, "ruleset": "wasteland", "rules": 3}', "damaged"),
        (b" " * 1_000_001, "the limit is 1 MB"),
    ],
    ids=["csv", "newer", "damaged", "huge"],
)
def test_a_bad_file_is_refused_with_the_cause(content, message):
    response = load(Club(), content)
    assert response.status_code == 422
    assert message in response.text


def test_a_rule_is_undone_audited_and_exported_like_anything_else():
    club = Club().play_until_a_battle()
    club.give("organizer", addition(club.campaign.ruleset, "gear"))
    slip = club.give("organizer", SetHousePrice("armory/pistol", 7))
    undo.undo(club.campaign, club.member("organizer"), slip.number, "undo")
    assert [each.name for each in notes(club.look().ruleset)] == ["New gear: Nail Gun"]
    assert audit(club.campaign) == []
    assert imported(exported(club)).digest == digest(club.look())


@pytest.mark.parametrize("ruleset", ["apocalypse-z", "punkapocalyptic", "underhive", "wasteland"])
def test_a_battle_of_a_withdrawn_scenario_keeps_its_pages(ruleset):
    club = Club(ruleset)
    club.give("organizer", well := addition(club.campaign.ruleset, "scenario"))
    battle = battles.current(club.play_until_a_battle().look(), 1)[0]
    field = "difficulty" if hasattr(battle, "difficulty") else "scenario"
    club.arrange(lambda game: game.put(replace(battle, **{field: well.id})))
    club.give("organizer", WithdrawHouseRule(1))
    for page in ("battle", "briefing", "tracker"):
        assert club.client("player").get(club.url(page, battle.key)).status_code == 200
    club.play_until(lambda game: not battles.current(game, 1))


def test_a_result_from_paper_has_its_pages():
    club = Club("apocalypse-z")
    club.give("organizer", StartFromPaper())
    for seat in (1, 2):
        club.give("organizer", EnterGang(name=f"Army {seat}", faction="enclave"), seat)
    club.give("organizer", takeover.EnterResult(round=1, first=2, second=1))
    organizer = club.client("organizer")
    for url in (
        club.url("paper"),
        club.url("paper_gang", **{"as": 1}),
        club.url("dashboard"),
        club.url("battles"),
    ):
        assert organizer.get(url).status_code == 200
    assert "Army 2 beat Army 1." in club.client("player").get(club.url("battle", 1)).text
    assert "entering the campaign from paper" in club.client("player").get(club.url("now")).text


def test_the_next_campaign_has_the_same_house_rules():
    club = Club("underhive")
    club.give("organizer", addition(club.campaign.ruleset, "card"))
    club.give("organizer", EndCampaign())
    sequel = start_next_season(club.member("organizer"), "Dust again")
    assert [each.name for each in notes(Access(sequel).game.ruleset)] == ["New equipment card: Stim Pack"]


def test_the_campaigns_reference_marks_what_differs_and_the_public_one_does_not():
    club = Club()
    club.give("organizer", SetHousePrice("armory/pistol", 7))
    own = club.client("player").get(club.url("house_chapter", "trade-center"))
    assert own.context["house_rows"] == {("Pistol", "7")}
    assert own.text.count("House rule</span>") == 1
    assert "House rule" not in club.client("player").get("/rules/wasteland/trade-center/").text


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_every_games_pages_open(ruleset):
    club = Club(ruleset)
    for rule in additions(club.campaign.ruleset):
        club.give("organizer", rule)
    organizer, played = club.client("organizer"), club.look().ruleset
    page = organizer.get(club.url("house_rules"))
    one_of_each = {type(chart.rows[0]): chart for chart in played.charts.values()}.values()
    urls = [
        *(club.url("house_add", offer.command) for offer in page.context["forms"]),
        *(club.url("house_chart", chart.id, row=chart.rows[0].low) for chart in one_of_each),
        *(club.url("house_chapter", chapter.id) for chapter in played.reference()),
        *(club.url(name) for name in ("house_charts", "house_reference", "paper")),
    ]
    assert {url: organizer.get(url).status_code for url in urls} == dict.fromkeys(urls, 200)
    listed = organizer.get(club.url("house_charts")).context["chapters"]
    assert {chart.id for _, charts in listed for chart in charts} == set(played.charts)


def test_a_campaign_opens_after_a_release_renames_what_its_house_rules_name(tmp_path, monkeypatch):
    club = Club()
    factions = club.look().book.factions.keys() - {gang.faction for gang in club.look().gangs()}
    api(
        club,
        "commands/",
        plain(addition(club.campaign.ruleset, "profile", faction=(unused := max(factions)))),
    )
    api(club, "commands/", plain(SetHousePrice("armory/pistol", 7)))
    for file in shutil.copytree(data.FIXTURES, tmp_path / "fixtures").glob("wasteland/*.yaml"):
        file.write_text(re.sub(rf"\b{unused}\b", "renamed", file.read_text("utf-8")), "utf-8")
    monkeypatch.setattr(data, "FIXTURES", tmp_path / "fixtures")
    later = dataclasses.replace(club.campaign.ruleset, book=read_book())
    monkeypatch.setattr(registry, "ruleset", lambda ruleset_id: later)

    page = club.client("organizer").get(club.url("house_rules")).text
    assert "Set aside: the profile Rookie" in page
    assert f"The game has no “{unused}”." in page
    assert "Pistol costs 7 pts" in page
    assert [club.client("organizer").get(club.url(name)).status_code for name in ("dashboard", "log")] == [
        200,
        200,
    ]


def test_a_charts_row_is_not_saved_over_one_that_was_changed_meanwhile():
    club = Club()
    chart = next(iter(club.campaign.ruleset.charts.values()))
    url = club.url("house_chart", chart.id, row=chart.rows[0].low)
    first, second = (form_at(club.client("organizer"), url, command="set-house-row") for _ in range(2))
    assert first.type({"name": "Stubbed toe"}).send().status_code == 200

    reply = second.type({"name": "Lost hat"}).send()

    assert (reply.status_code, "Stubbed toe" in reply.text) == (409, True)
    assert club.look().ruleset.charts[chart.id].rows[0].name.startswith("Stubbed toe")

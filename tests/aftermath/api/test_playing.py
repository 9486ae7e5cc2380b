import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.audit import audit
from rules.core.prompts import RollPrompt
from rules.core.records import ENDED
from rules.engine import queues
from rules.games import registry
from rules.kit.seasons import Inheritance
from tests.aftermath.api.club import Club


def texts(caller, path="ledger/?limit=200"):
    return [line["text"] for entry in caller.get(path)["results"] for line in entry["lines"]]


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_a_ruleset_is_served_as_the_command_prints_it(club, ruleset):
    call_command("ruleset", ruleset, stdout=(printed := StringIO()))
    assert club.anonymous.get(f"/rulesets/{ruleset}/") == json.loads(printed.getvalue())


def test_a_club_forms_with_no_browser(club):
    made = club.organizer.post("/campaigns/", {"name": " Dust  два ", "ruleset": "wasteland"})
    assert (made["name"], made["organizer"], made["seat"]) == ("Dust два", True, 0)
    here = f"/campaigns/{made['id']}/"
    assert club.organizer.post(f"{here}seats/") == {"seat": 1}
    club.organizer.post(
        f"{here}commands/?seat=1", {"command": "found-gang", "name": "Heirs", "faction": "swat"}
    )
    links = club.organizer.get(f"{here}links/")
    invite, (claim,) = f"/invites/{links['invite']['code']}/", links["claims"]

    assert club.player.get(invite) == {"name": "Dust два", "ruleset": "wasteland"}
    assert club.player.error("POST", invite, {"claim": "1.forged"}) == (404, "not-found")
    assert club.player.post(invite, {"claim": claim["code"]})["seat"] == 1
    assert club.rival.error("POST", invite, {"claim": claim["code"]}) == (422, "refused")
    assert [club.rival.post(invite, {})["seat"] for _ in range(2)] == [2, 2]
    gangs = club.rival.get(f"{here}gangs/")["results"]
    assert [(gang["name"], gang["player"]) for gang in gangs] == [
        ("Heirs", "player"),
        ("A new player", "rival"),
    ]

    first, second, third = (f"{here}members/{m['id']}/" for m in club.rival.get(f"{here}members/")["results"])
    assert club.organizer.error("PATCH", first, {"organizer": False}) == (422, "refused")
    assert club.organizer.call("PATCH", second, {"organizer": True})["organizer"]
    club.player.call("DELETE", third)
    club.player.post(f"{here}links/invite/")
    assert club.rival.error("GET", here) == club.rival.error("POST", invite, {}) == (404, "not-found")


def test_the_links_open_in_a_browser_and_the_spectators_can_be_turned_off(club):
    links = club.organizer.post("links/spectator/")
    for link in (links["invite"], links["spectator"]):
        assert club.client("anonymous").get(link["url"]).status_code == 200
    watch = f"/watch/{links['spectator']['code']}/"
    assert club.anonymous.get(watch)["name"] == "Dust"
    assert club.anonymous.error("PATCH", watch, {"name": "Mine"}) == (405, "method-not-allowed")
    club.organizer.call("DELETE", "links/spectator/")
    assert club.anonymous.error("GET", watch) == (404, "not-found")


def test_an_offer_can_be_given_as_it_is_listed(club):
    club.start()
    offer = next(
        each for each in club.player.get("commands/?place=order")["results"] if each["label"] == "Pass"
    )
    assert club.player.get("now/")["task"]["screen"] == "map"
    club.player.give(offer["command"], **offer["fixed"])
    assert [holdup["seat"] for holdup in club.rival.get("")["waiting_for"]] == [2]


def test_a_prompt_takes_table_dice_once(club):
    def is_to_roll(game):
        return any(isinstance(queue.prompt, RollPrompt) for queue in queues.open_prompts(game, 1))

    club.play_until(is_to_roll)
    asked = club.player.get("prompts/")["results"][0]
    assert asked not in club.rival.get("prompts/")["results"]
    assert asked in club.organizer.get("prompts/")["results"]
    assert {"seat": 1, "what": "Answer a question"} in club.rival.get("")["waiting_for"]
    assert {"seat": 1, "what": asked["prompt"]["title"]} in club.player.get("")["waiting_for"]

    path, faces = f"prompts/{asked['id']}/", [die["faces"][0] for die in asked["prompt"]["dice"]["dice"]]
    assert club.player.error("POST", path, {"dice": [99] * len(faces)}) == (422, "refused")
    played = club.player.post(path, {"dice": faces}, Idempotency_Key="roll")
    roll = next(roll for line in played["entry"]["lines"] for roll in line.get("rolls", []))
    assert (roll["faces"], roll["counter"]) == (faces, None)
    assert club.player.post(path, {"dice": faces}, Idempotency_Key="roll") == played
    assert club.player.error("POST", path, {"dice": faces}) == (409, "stale")


def test_an_order_is_secret_from_all_but_its_player_and_a_referee_until_its_turn_is_over(club):
    club.start()
    watch = f"/watch/{club.organizer.post('links/spectator/')['spectator']['code']}/"
    order, mine = "The order: Pass.", f"ledger/?after={club.version}"
    assert order in [line["text"] for line in club.player.give("give-order", order="pass")["entry"]["lines"]]
    assert order in texts(club.player, mine)
    assert order in texts(club.organizer, mine)
    assert order not in texts(club.rival, mine) + texts(club.anonymous, watch + mine)

    club.organizer.call("PATCH", f"members/{club.member('rival').pk}/", {"organizer": True})
    for path in ("now/?seat=1", "commands/?seat=1", "gangs/1/", mine, f"ledger/{club.version}/undo/"):
        assert order not in club.rival.send("GET", path).text

    club.play_until(lambda game: game.turn == 2)
    assert order in texts(club.anonymous, watch + mine)


def test_a_dice_secret_is_served_only_once_its_turn_has_closed(club):
    club.start()
    closed, current = club.player.get("dice/")["results"]
    first, second = club.campaign.turns.all()
    assert (closed["secret"], current["secret"], current["drawn"]) == (first.secret, None, None)
    assert second.secret not in club.organizer.send("GET", "ledger/").text


def test_undo_takes_no_more_than_was_previewed(club):
    founded = club.player.give("found-gang", name="Rust Dogs", faction="raiders")["entry"]["number"]
    club.player.give("rename-gang", name="Dust Dogs")
    path = f"ledger/{founded}/undo/"
    assert club.player.error("POST", path, {}) == (422, "refused")
    assert club.organizer.error("POST", path, {}) == (409, "stale")
    preview = club.organizer.get(path)
    assert [entry["number"] for entry in preview["entries"]] == [founded, founded + 1]

    undone = club.organizer.post(path, {"through": preview["through"]}, Idempotency_Key="undo")
    assert club.organizer.post(path, {"through": preview["through"]}, Idempotency_Key="undo") == undone
    assert club.player.get("gangs/1/")["sheet"] is None
    assert audit(club.campaign) == []


def test_a_preview_gives_a_reports_result_or_its_refusal_and_changes_nothing(club):
    club.start().organizer.give("add-battle", attacker=1, defender=2)
    (offer,) = club.player.get("commands/?place=report")["results"]
    report, before = {"command": offer["command"], **offer["fixed"], "fighters": {}}, club.version
    assert club.look().name(2) in club.player.post("commands/preview/", report | {"result": "2"})["text"]
    assert club.player.post("commands/preview/", report | {"battle": 9})["field"] == "battle"
    assert club.version == before


@pytest.mark.parametrize("ruleset", [each.id for each in registry.rulesets() if each.has(Inheritance)])
def test_a_finished_campaign_leads_on_to_the_next(db, ruleset):
    club = Club(ruleset).play_until(lambda game: game.state.phase == ENDED)
    assert club.player.error("GET", "town/") == (404, "not-found")
    sequel = club.organizer.post("sequel/", {"name": "The second year"})
    assert club.player.get("sequel/")["name"] == club.player.get(f"/campaigns/{sequel['id']}/")["name"]
    assert club.organizer.error("POST", "sequel/", {"name": "Again"})[1] in ("refused", "stale")


def test_standings_over_the_turns(club):
    club.play_until(lambda game: game.turn == 3)
    table = club.player.get("standings/")
    assert [past["turn"] for past in table["history"]] == [1, 2]
    assert {len(row["figures"]) for row in table["rows"]} == {len(table["columns"])}


def test_no_list_makes_more_queries_for_more_gangs(db):
    def queries(club, path):
        with CaptureQueriesContext(connection) as made:
            club.player.get(path)
        return len(made)

    clubs = [Club(gangs=gangs).start() for gangs in (2, 5)]
    for club in clubs:
        club.player.get("/me/")  # a token's first use is written down
    for path in ("", "gangs/", "map/", "battles/", "standings/", "ledger/", "dice/", "members/", "prompts/"):
        assert queries(clubs[0], path) == queries(clubs[1], path) <= 12, path

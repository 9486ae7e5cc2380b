"""The Town and floor-plan pages, and mercenaries' contracts, against the database."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from campaigns.audit import audit
from factions.models.rooms import Room
from rules.core.errors import Refused
from rules.games.wasteland import records
from rules.games.wasteland.roster.recruiting import FoundGang
from rules.games.wasteland.trade.mercenaries import HireMercenary
from rules.games.wasteland.trade.shopping import Buy
from rules.kit import money
from rules.kit.turns import MoveOn
from tests.club import Club
from tests.trade_center.scenes import SEATS, at_the_build_step, home, visit
from trade_center.models import Contract, Visit


@pytest.fixture
def club(db):
    return at_the_build_step()


def test_two_players_who_hire_one_mercenary_at_once_get_one_contract_and_one_refusal(transactional_db):
    club, together = at_the_build_step(), Barrier(2)
    hires = {name: HireMercenary(visit(club, seat, "grub-pub"), "gloria") for name, seat in SEATS.items()}
    before = {name: money.balance(club.look(), seat) for name, seat in SEATS.items()}

    def hire(name):
        try:
            together.wait()
            club.give(name, hires[name])
        except Refused as refused:
            return refused.message
        finally:
            connections.close_all()
        return ""

    with ThreadPoolExecutor(2) as pool:
        refusals = dict(zip(SEATS, pool.map(hire, SEATS), strict=True))

    winner, loser = sorted(SEATS, key=refusals.get)
    assert (refusals[winner], refusals[loser]) == ("", f"Gloria is under contract to {winner}.")
    assert Contract.objects.get().employer.key == SEATS[winner]
    assert [before[name] - money.balance(club.look(), SEATS[name]) for name in (winner, loser)] == [2000, 0]
    assert audit(club.campaign) == []


def test_a_purchase_takes_at_most_30_queries_and_is_applied_once(club):
    form = {"command": "buy", "visit": visit(club, 1, "armory"), "basket.shotgun": 1, "_nonce": "a"}
    client, before = club.client("player"), money.balance(club.look(), 1)

    with CaptureQueriesContext(connection) as queries:
        response = client.post(club.url("town"), form, headers={"HX-Request": "true"})
    counted = [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]
    client.post(club.url("town"), form, headers={"HX-Request": "true"})

    assert "&lt;i&gt;Ola&lt;/i&gt; buys Shotgun." in response.text
    assert money.balance(club.look(), 1) == before - 130
    assert len(counted) <= 30, "\n".join(sql[:150] for sql in counted)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"basket.shotgun": "two"}, "must be a whole number"),
        ({"basket.shotgun": 1, "price": 1}, "takes no “price”"),
        ({"basket.incinerator": 1}, "Rare Find"),
    ],
)
def test_a_bad_basket_gets_a_plain_refusal(club, fields, why):
    response = club.post("player", club.url("town"), command="buy", visit=visit(club, 1, "armory"), **fields)

    assert (response.status_code, why in response.text) == (422, True)


def test_one_gang_s_shopping_does_not_block_another_s_undo(club):
    armories = {name: visit(club, seat, "armory") for name, seat in SEATS.items()}
    ours, theirs = (club.give(name, Buy(armories[name], {"pistol": 1})) for name in SEATS)

    assert not set(ours.writes) & {*theirs.reads, *theirs.writes}


def test_visits_are_cleared_when_the_turn_closes(club):
    visit(club, 1, "bazaar")
    assert Visit.objects.count() == 1

    club.bots.give(MoveOn())

    assert (Visit.objects.count(), audit(club.campaign)) == (0, [])


def test_a_pit_trap_is_a_row_that_no_page_shows_to_a_rival(club):
    url = club.url("bases", 1)
    club.post("player", url, command="build-room", block=home(club), upgrade="pit-trap", x=3, y=4)
    assert Room.objects.filter(type="pit-trap", x=3, y=4).exists()

    assert "3″ from the left and 4″ from the top" in club.client("player").get(url).text
    assert all(room.type != "pit-trap" for room in club.access("rival").game.everything(records.Room))
    for page in (url, f"{url}?place=pit-trap", club.url("log"), club.url("now")):
        assert "Pit Trap" not in club.client("rival").get(page).text


def test_the_pages_open_before_there_is_a_gang_and_only_for_a_game_that_has_them(db):
    club, league = Club(), Club("punkapocalyptic")
    assert "Found a gang first." in club.client("player").get(club.url("town")).text
    assert club.client("player").get(club.url("bases", 1)).status_code == 404

    club.give("player", FoundGang("Rooks", "swat"))

    assert "No base yet" in club.client("player").get(club.url("bases", 1, at="Z99", place="x")).text
    assert league.client("player").get(league.url("town")).status_code == 404

import pytest

from campaigns import searching
from rules.core.records import Fighter
from rules.games.wasteland.map.orders import GiveOrder
from rules.kit.roster import RenameFighter, RenameGang
from tests.trade_center.scenes import at_the_build_step


@pytest.fixture
def club(db):
    club = at_the_build_step()
    club.first, club.second, *_ = club.look().scan(Fighter, 1)
    club.give("player", RenameFighter(club.first.key, "Große Łucja"))
    club.give("player", RenameFighter(club.second.key, "Other One"))
    club.give("rival", RenameGang("The Łucja Society"))
    return club


def found(club, name, **query):
    page = club.client(name).get(club.url("log", **query)).context
    return [" ".join(line.text for line in told.lines) for told in page["feed"]], page["older"]


def test_words_are_found_in_any_case_and_order(club):
    assert len(found(club, "rival", q="łucja")[0]) == 2
    [told], older = found(club, "rival", q="ŁUCJA grosse")
    assert ("Große Łucja" in told, older) == (True, None)


def test_a_gang_and_a_fighter_have_their_own_entries(club):
    [told], _ = found(club, "player", q="łucja", about="2")
    assert "Society" in told
    newest, *rest = found(club, "rival", about=f"1-{club.first.key}")[0]
    assert "Große Łucja" in newest
    assert not any("Other One" in each or "Society" in each for each in rest)


def test_a_secret_is_found_only_by_those_who_know_it(club):
    club.give("player", GiveOrder("pass"))
    own, rivals = (len(found(club, name, q="The order: Pass")[0]) for name in ("player", "rival"))
    assert own - rivals == 1


def test_a_search_reads_so_far_and_then_offers_to_go_on(club, monkeypatch):
    monkeypatch.setattr(searching, "MOST_READ", 2)
    told, older = found(club, "rival", q="große")
    assert (told, older) == ([], club.campaign.entries.latest("number").reference - 1)
    assert len(found(club, "rival", q="große", before=older)[0]) == 1


@pytest.mark.parametrize(("about", "status"), [("1-9999", 404), ("-3", 404), ("999999999", 200), ("x", 200)])
def test_what_is_not_there(club, about, status):
    assert club.client("player").get(club.url("log", about=about, q="\0%")).status_code == status


def test_the_api_searches_too(club):
    url = f"/api/v1/campaigns/{club.campaign.pk}/ledger/?gang=1&fighter={club.first.key}&q=łucja"
    [entry] = club.client("rival").get(url).json()["results"]
    assert "Große Łucja" in entry["lines"][0]["text"]

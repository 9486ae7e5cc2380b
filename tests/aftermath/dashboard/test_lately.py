from rules.games.wasteland.map.orders import GiveOrder
from tests.trade_center.scenes import at_the_build_step


def test_the_now_page_has_a_few_lines_about_ones_own_gang_or_everyone(db):
    club = at_the_build_step()
    for _ in range(8):
        club.give("player", GiveOrder("pass"))  # two lines each
    feed = club.client("player").get(club.url("now")).context["feed"]
    assert [len(told.lines) for told in feed] == [2] * 7 + [1]

    feed = club.client("rival").get(club.url("now")).context["feed"]
    assert {line.seat for told in feed for line in told.lines} == {0, 2}

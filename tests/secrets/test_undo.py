from rules.core.values import replace
from rules.games.wasteland.map import areas
from rules.games.wasteland.map.bases import BuildOutpost
from rules.games.wasteland.map.orders import GiveOrder
from rules.games.wasteland.records import Block
from rules.kit import money
from tests.trade_center.scenes import at_the_build_step, home


def test_a_gang_can_still_undo_the_outpost_that_a_secret_order_is_aimed_at(db):
    club = at_the_build_step()
    target = next(key for key in areas.neighbours(club.look(), home(club)) if key != home(club, 2))

    def enter(game):
        game.put(Block(key=target, type="commercial", income=300))
        game.put(replace(game.seat(2), entered=target))
        money.earn(game, 2, 5_000, "A gift.")

    club.arrange(enter)
    built = club.give("rival", BuildOutpost(target))
    club.give("player", GiveOrder("attack", target))
    assert built.number in club.client("rival").get(club.url("log")).context["undoable"]

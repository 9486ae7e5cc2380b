"""A gang that has spent its last points on pit traps must look just like one that has kept them."""

import pytest

from rules.core.records import gang_scope
from rules.engine.game import Game
from rules.engine.secrets import Censored, Viewer, shown
from rules.games.wasteland.book.trade_schema import Lose, RollAgain, Sale
from rules.games.wasteland.roster.presence import available
from rules.games.wasteland.roster.recruiting import Recruit, catch_up_grant
from rules.games.wasteland.strongholds.building import BuildGate, BuildRoom, Fortify
from rules.games.wasteland.trade import visits
from rules.games.wasteland.trade.addiction import FeedHabit
from rules.games.wasteland.trade.black_market import PayProtection
from rules.games.wasteland.trade.events import Befall
from rules.games.wasteland.trade.grub_pub import Gamble
from rules.games.wasteland.trade.mercenaries import PayMercenaries
from rules.kit import money
from tests.rules.games.wasteland.scenes import BLUES, REDS
from tests.rules.games.wasteland.towns import Town

RIVAL = Viewer(frozenset({BLUES}))


def with_traps(count, funds=310):
    """Two cost 300, which leaves 10."""
    town = Town()
    town.set_funds(REDS, funds)
    for x in range(count):
        town.play(BuildRoom("A1", "pit-trap", x, 30), REDS)
    return town


def given_to_a_rival(town):
    game = Game(town.ruleset, Censored(town.memory, RIVAL))
    records = [game.everything(kind) for kind in town.ruleset.kinds.values()]
    return records, [line for line in town.lines if shown(line, RIVAL)], town.ruleset.sheet(game, REDS)


def purse(town):
    figures = {figure.label: figure.value for figure in town.ruleset.sheet(town.look(), REDS).figures}
    return figures["Treasury"], figures.get("To spend (secret)")


def outing(town, site="bazaar"):
    return town.arrange(lambda game: visits.go_to_town(game, town.fighter("Amy"), site)).key


def befall(town, effect):
    step = Befall(REDS, town.key("Amy"), outing(town), effect, "An event")
    town.arrange(lambda game: game.enqueue(gang_scope(REDS), step))


def robbed(town):
    befall(town, Lose(amount=200))


def offered_a_map(town):
    befall(town, Sale("a map", 250, RollAgain("grub-pub-information")))


def asked_for_protection(town):
    town.arrange(lambda game: game.change_gang(REDS, protection="paying"))
    town.arrange(lambda game: game.enqueue(gang_scope(REDS), PayProtection(REDS)))


def owing_wages(town):
    town.change("Amy", profile="briggs", tags=("mercenary",))
    town.arrange(lambda game: game.enqueue(gang_scope(REDS), PayMercenaries(REDS)))


def feeding_a_habit(town):
    town.afflict("Amy", "addicted-toughout")
    town.change("Amy", dry_battles={"toughout": 2})
    step = FeedHabit(REDS, town.key("Amy"), outing(town, "black-market"))
    town.arrange(lambda game: game.enqueue(gang_scope(REDS), step))
    assert town.funds(REDS) == 310 - 200


def fighting_with_a_retainer(town):
    town.change("Amy", profile="briggs", served=10)
    assert town.fighter("Amy") in available(town.look(), REDS)


def summing_up_a_battle(town):
    town.fight(winner=BLUES)
    town.finish_aftermath()


@pytest.mark.parametrize(
    "story",
    [
        robbed,
        offered_a_map,
        asked_for_protection,
        owing_wages,
        feeding_a_habit,
        fighting_with_a_retainer,
        summing_up_a_battle,
    ],
)
def test_running_out_of_money_shows_a_rival_nothing(story):
    bare, trapped = with_traps(0), with_traps(2)
    trapped.tick = bare.tick  # as in the ledger, where private entries are not counted
    for town in (bare, trapped):
        story(town)

    assert given_to_a_rival(trapped) == given_to_a_rival(bare)


def test_a_late_joiners_grant_does_not_count_them_either():
    assert catch_up_grant(with_traps(2, 20_000).look()) == catch_up_grant(with_traps(0, 20_000).look()) > 0


def test_only_the_owner_is_told_what_is_left_to_spend():
    assert (purse(with_traps(2)), purse(with_traps(0))) == (("310", "10"), ("310", None))


@pytest.mark.parametrize(
    "command",
    [
        BuildRoom("A1", "pit-trap", 9, 30),
        BuildRoom("A1", "garage", 0, 0),
        BuildGate("A1", "stores"),
        Fortify("A1", "stores", "east", 1),
        Recruit("cadet"),
    ],
)
def test_what_traps_cost_cannot_be_spent_twice(command):
    assert "the gang has 10 " in with_traps(10, 1_510).refusal(command, REDS)


def test_nor_gambled():
    town = with_traps(2)

    assert "the gang has 10 " in town.refusal(Gamble(outing(town, "grub-pub"), 11), REDS)


def test_what_the_gang_was_made_to_pay_and_did_not_have_comes_out_of_its_next_income():
    town = with_traps(2)
    robbed(town)
    assert purse(town) == ("110", "−190")
    assert "the gang has 0 " in town.refusal(Fortify("A1", "stores", "east", 1), REDS)

    town.arrange(lambda game: money.earn(game, REDS, 290, "Income."))
    assert purse(town) == ("400", "100")
    town.play(Fortify("A1", "stores", "east", 1), REDS)
    assert purse(town) == ("300", "0")

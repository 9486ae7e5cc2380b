"""Gambling, rooms, bounties, jail, protection, healing and addiction."""

from fractions import Fraction
from itertools import product

import pytest

from rules.games.wasteland.battle.scenarios import AddBattle
from rules.games.wasteland.records import Showing
from rules.games.wasteland.roster.corrections import AddStatus
from rules.games.wasteland.roster.equipment import MoveGear
from rules.games.wasteland.roster.presence import available
from rules.games.wasteland.trade import duels, grub_pub
from rules.games.wasteland.trade.addiction import GoColdTurkey, TakeDose
from rules.games.wasteland.trade.black_market import AnswerTheRacket
from rules.games.wasteland.trade.grub_pub import Gamble, RentRoom
from rules.games.wasteland.trade.leanores_lab import CureGangrene, SendToLab, TreatAddiction
from rules.games.wasteland.trade.shopping import Buy
from tests.rules.games.wasteland.scenes import BLUES, GREENS, RAIDERS, REDS, SWAT
from tests.rules.games.wasteland.towns import FUNDS, QUIET, TROUBLE, Town


def battle(town, **fates):
    town.fight(fates, winner=BLUES)
    town.finish_aftermath()


@pytest.mark.parametrize(
    ("ours", "house", "change"),
    [((4, 5), (2, 6), 100), ((3, 5), (2, 6), -100), ((1, 1), (5, 6), 200), ((6, 6), (1, 1), -100)],
)
def test_a_bet(ours, house, change):
    town = Town()
    town.play(Gamble(town.send("Abe", "grub-pub", QUIET), 100), REDS)
    town.load_dice(*house)
    town.reply(REDS, *ours)

    assert town.funds(REDS) == FUNDS + change
    assert town.prompt(REDS).title == "Abe at Little Willy's Grub Pub"


def test_the_game_is_nearly_even():
    throws = list(product(range(1, 7), repeat=2))
    mean = Fraction(sum(grub_pub.winnings(1, ours, house) for ours in throws for house in throws), 36 * 36)
    assert round(float(mean), 3) == 0.022


def test_gambling_stops_at_an_event_a_ban_or_an_empty_purse():
    town = Town()
    town.afflict("Amy", "card-cheat", 1)
    abe, amy = town.send("Abe", "grub-pub", QUIET), town.send("Amy", "grub-pub", QUIET)
    assert "accused of cheating" in town.refusal(Gamble(amy, 10), REDS)
    assert "at least 1" in town.refusal(Gamble(abe, -10), REDS)
    assert "the gang has 5,000" in town.refusal(Gamble(abe, FUNDS + 1), REDS)

    town.play(Gamble(abe, 10), REDS)
    town.reply(REDS, 1, 2, TROUBLE, 4, 5)

    assert "no more gambling" in town.refusal(Gamble(abe, 10), REDS)
    assert "before any gambling" in town.refusal(RentRoom(abe, "armory"), REDS)


@pytest.mark.parametrize(("arrival", "price"), [([QUIET], 150), ([TROUBLE, 4, 4], 0)])
def test_a_room_allows_one_more_site_with_its_own_roll(arrival, price):
    town = Town()
    pub = town.send("Abe", "grub-pub", *arrival)
    assert "other five" in town.refusal(RentRoom(pub, "grub-pub"), REDS)

    town.play(RentRoom(pub, "armory"), REDS)
    town.roll(REDS, QUIET)
    town.play(Buy(town.visit("Abe").key, {"pistol": 1}), REDS)

    assert town.funds(REDS) == FUNDS - price - 25
    assert "has had it" in town.refusal(RentRoom(pub, "bazaar"), REDS)


@pytest.mark.parametrize("site", ["grub-pub", "happy-place"])
@pytest.mark.parametrize(
    ("answers", "dice", "money", "marks", "goes_on"),
    [
        ([5], [], 0, {}, True),
        ([6, "bribe"], [], -250, {}, True),
        ([6, "duel", 4], [3], 0, {}, True),
        ([6, "duel", 3, (5, 5)], [4, 2], 0, {"jailed": 3, "lodged-in-bone": None}, False),
    ],
)
def test_the_bounty_hunter(site, answers, dice, money, marks, goes_on):
    town = Town()
    town.afflict("Ada", "bounty")  # a Sergeant: RAC C and DC C, as the hunter has
    town.load_dice(*dice)
    town.send("Ada", site, *answers)

    assert (town.funds(REDS) - FUNDS, town.marks("Ada")) == (money, {"bounty": None} | marks)
    assert bool(town.prompt(REDS)) == goes_on


def test_each_duellist_adds_its_rac_and_takes_off_the_other_s_dc():
    town = Town()
    # The Sergeant has 3 - 1 against a Thug, who has 1 - 3.
    assert duels.edge(town.fighter("Ada"), town.fighter("Bob")) == 4
    assert duels.chance_to_win(0) == 0.5


def test_a_challenger_comes_from_the_most_fought_rival_and_rolls_its_wound_after_its_battle():
    town = Town(SWAT, RAIDERS, RAIDERS)
    battle(town)
    town.play(AddBattle(BLUES, GREENS))
    town.load_dice(2, 1)
    town.send("Ada", "armory", TROUBLE, 8, 1)
    assert "It is Bob of Blues." in town.log
    assert town.prompt(BLUES) is None

    town.fight(winner=GREENS)
    town.skip_to(BLUES, "Bob: Missile")
    town.roll(BLUES, 5, 6)

    assert town.fighter("Bob").status == "dead"


def test_a_jailed_fighter_misses_exactly_its_sentence():
    town, free = Town(), []
    town.send("Abe", "black-market", TROUBLE, 1, 1, "no")
    assert "In jail" in [badge.name for badge in town.card("Abe").badges]
    for _ in range(3):
        town.next_turn()
        free.append(town.fighter("Abe") in available(town.look(), REDS))

    assert free == [False, False, True]


@pytest.mark.parametrize(
    ("status", "barred", "allowed"),
    [
        ("bad-rep", "black-market", "bazaar"),
        ("banned-from-lab", "leanores-lab", "armory"),
        ("banned-from-town", "grub-pub", None),
    ],
)
def test_a_ban_keeps_a_fighter_away(status, barred, allowed):
    town = Town()
    town.play(AddStatus("a test", town.key("Abe"), status), REDS)

    assert "cannot go there" in town.refusal(town.sending(Abe=barred), REDS)
    if allowed:
        assert town.send("Abe", allowed, QUIET)


def test_a_known_body_seller_cannot_buy():
    town = Town()
    town.afflict("Abe", "body-seller")

    assert "known body seller" in town.refusal(
        Buy(town.send("Abe", "black-market", QUIET), {"rope": 1}), REDS
    )


def test_only_recovered_bodies_can_be_sold_and_only_that_turn():
    town = Town()
    town.fight({"Abe": "missile", "Amy": "missile"}, winner=BLUES)
    town.reply(REDS, (6, 6), (5, 6))
    assert town.gang(REDS).bodies == ("Amy",)

    town.next_turn()

    assert town.gang(REDS).bodies == ()


def test_protection_costs_100_a_battle_or_a_beating_and_the_benefit():
    town = Town()
    town.set_gang(REDS, protection="paying")
    battle(town)
    assert town.funds(REDS) == FUNDS - 100

    town.play(AnswerTheRacket(pay=False), REDS)
    town.fight(winner=BLUES)
    town.skip_to(REDS, "Melee wounds")
    town.finish_aftermath()
    town.send("Abe", "black-market", 3)

    assert town.funds(REDS) == FUNDS - 100
    assert "Black Market events" in town.prompt(REDS).title


def test_healing_takes_the_place_of_the_wound_roll_and_of_the_turn_s_activity():
    town = Town()
    town.fight({"Abe": "melee", "Amy": "melee"}, winner=BLUES)
    assert [offer.fixed["fighter"] for offer in town.offers(REDS, "send-to-lab")] == [
        town.key("Abe"),
        town.key("Amy"),
    ]

    town.play(SendToLab(town.key("Abe")), REDS)
    assert town.prompt(REDS).title == "Amy: Melee wounds"
    town.finish_aftermath()

    assert town.funds(REDS) == FUNDS - 500
    assert "Abe: Stopped" not in town.log
    assert "one activity" in town.refusal(town.sending(Abe="armory"), REDS)
    assert "still to come" in town.refusal(SendToLab(town.key("Amy")), REDS)


def test_the_lab_takes_no_patient_who_cannot_pay_is_left_behind_or_is_the_last_at_home():
    town = Town()
    town.fight({"Ada": "melee", "Abe": "melee", "Amy": Showing("melee", abandoned=True)}, winner=BLUES)
    assert "still to come" in town.refusal(SendToLab(town.key("Amy")), REDS)
    town.set_funds(REDS, 999)
    town.play(SendToLab(town.key("Ada")), REDS)
    assert "costs 1,000" in town.refusal(SendToLab(town.key("Abe")), REDS)

    alone = Town(("swat", "cadet"), RAIDERS)
    alone.fight({"Ada": "melee"}, winner=BLUES)
    assert "has to stay" in alone.refusal(SendToLab(alone.key("Ada")), REDS)


def test_leanore_cures_gangrene():
    town = Town()
    town.fight({"Abe": "melee"}, winner=BLUES)
    town.reply(REDS, (2, 2), 3)
    town.finish_aftermath()

    town.play(CureGangrene(town.send("Abe", "leanores-lab", QUIET)), REDS)

    assert (town.marks("Abe"), town.funds(REDS)) == ({}, FUNDS - 500)


@pytest.mark.parametrize(("roll", "wounded"), [(4, True), (5, False)])
def test_a_rabbit_s_foot_shrugs_off_a_wound_on_5_or_6_and_is_kept(roll, wounded):
    town = Town()
    town.give(REDS, "rabbits-foot", 2, to="Abe")
    town.fight({"Abe": "melee"}, winner=BLUES)
    town.roll(REDS, roll)

    assert (town.prompt(REDS).title == "Abe: Melee wounds") == wounded
    assert town.carried("Abe")["rabbits-foot"] == 2


def test_fine_clothes_are_ruined_when_their_wearer_falls():
    town = Town()
    for name in ("Abe", "Amy"):
        town.give(REDS, "fine-clothes", to=name)
    battle(town, Abe="melee", Amy="routed")

    assert ["fine-clothes" in town.carried(name) for name in ("Abe", "Amy")] == [False, True]


@pytest.mark.parametrize(
    ("switches", "roll", "hooked"), [({}, 5, False), ({}, 6, True), ({"addiction_threshold": 4}, 4, True)]
)
def test_a_dose_in_battle_risks_addiction(switches, roll, hooked):
    town = Town(**switches)
    dose = town.give(REDS, "def-x", to="Abe")
    town.fight({"Abe": Showing(spent={str(dose.key): 1})}, winner=BLUES)
    town.skip_to(REDS, "Abe took Def-X")
    town.roll(REDS, roll)

    assert ("addicted-def-x" in town.marks("Abe")) == hooked


@pytest.fixture
def addict():
    """Abe has gone one battle without Toughout."""
    town = Town()
    town.afflict("Abe", "addicted-toughout")
    battle(town)
    assert town.visit("Abe") is None
    return town


def test_an_addict_takes_a_dose_from_the_stores_every_second_battle(addict):
    addict.give(REDS, "toughout", 5)
    for _ in range(3):
        battle(addict)

    assert (addict.stores(REDS), addict.visit("Abe")) == ({"toughout": 3}, None)


def test_an_addict_with_none_goes_to_the_black_market_for_it(addict):
    battle(addict)

    assert (addict.visit("Abe").site, addict.funds(REDS), addict.stores(REDS)) == (
        "black-market",
        FUNDS - 200,
        {},
    )
    assert "withdrawal" not in addict.marks("Abe")


def test_an_addict_who_gets_none_is_in_withdrawal_until_a_dose(addict):
    addict.set_funds(REDS, 199)
    for _ in range(2):
        battle(addict)
        assert addict.stats("Abe")["Move"] == "4″"

    addict.give(REDS, "toughout")
    addict.play(TakeDose(addict.key("Abe")), REDS)

    assert (addict.stats("Abe")["Move"], addict.stores(REDS)) == ("6″", {})


def test_cold_turkey_is_a_heavy_wound_that_the_lab_cannot_heal(addict):
    addict.play(GoColdTurkey(addict.key("Abe")), REDS)
    assert "still to come" in addict.refusal(SendToLab(addict.key("Abe")), REDS)
    addict.roll(REDS, 5, 5)

    assert addict.marks("Abe") == {"disfigured": None}


def test_treatment_costs_100_and_a_turn(addict):
    addict.play(TreatAddiction(addict.send("Abe", "leanores-lab", QUIET)), REDS)

    assert (addict.marks("Abe"), addict.funds(REDS)) == ({"in-treatment": 2}, FUNDS - 100)
    assert addict.fighter("Abe") not in available(addict.look(), REDS)


def test_an_infatuated_fighter_goes_back_after_the_next_battle():
    town = Town()
    town.send("Abe", "happy-place", 3)
    town.next_build_step()
    assert town.visit("Abe") is None

    town.fight(winner=BLUES)
    town.skip_to(REDS, "Abe: The Happy Place")
    town.roll(REDS, 6)

    assert town.marks("Abe") == {}


def test_withdrawal_outlasts_a_battle_spent_in_jail(addict):
    addict.set_funds(REDS, 0)
    battle(addict)
    addict.afflict("Abe", "jailed", turns=1)
    battle(addict)

    assert addict.stats("Abe")["Move"] == "4″"


def test_one_suit_of_fine_clothes_goes_to_town_once_a_turn():
    town = Town()
    handing_on = MoveGear(town.give(REDS, "fine-clothes", to="Abe").key, town.key("Amy"))
    town.send("Abe", "bazaar", QUIET)
    assert "in town" in town.refusal(handing_on, REDS)

    town.next_turn()
    town.play(handing_on, REDS)

    assert "fine-clothes" in town.carried("Amy")

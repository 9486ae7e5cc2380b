"""Every row of every event chart, with its effect as the book gives it."""

from rules.games.wasteland.book.loading import book
from rules.games.wasteland.trade.leanores_lab import SendToLab
from tests.rules.games.wasteland.scenes import BLUES, REDS
from tests.rules.games.wasteland.towns import FUNDS, QUIET, TROUBLE, Town

OVER = {"over": True}
LODGED, SEVERED = (5, 5), (1, 1)  # on the missile and the melee chart
ARMLESS = {"severed-arm": None}

# The answers after the roll for an event, the app's own dice, and what has changed for Abe, a Cadet.
SHOPPERS = {
    "armory": [
        # 2d6 + 2 for MAC D against 3d6: a tie holds, and a loss costs d6 x 100 and a melee wound.
        ((1, (3, 4)), (3, 3, 3), OVER),
        ((1, (3, 4), SEVERED), (3, 3, 4, 4), OVER | {"money": -400, "marks": ARMLESS}),
        ((2,), (), {"terms": ("shoddy",)}),
        ((3,), (), {"terms": ("rare-find",)}),
        ((4,), (), {"terms": ("dear",)}),
        ((5,), (), {"terms": ("cheap",)}),
        ((6,), (), {"terms": ("guarantee",)}),
        ((7,), (), {"terms": ("salvage",)}),
        # Against Bob, a Thug: both have RAC E and DC E, so the dice alone decide.
        ((8, 4), (2, 3), {"marks": {"bounty": None}}),
        ((8, 3, 2, LODGED), (2, 3, 3), OVER | {"marks": {"lodged-in-bone": None}}),
    ],
    "black-market": [
        ((1, 3, "pay"), (), OVER | {"money": -350}),
        ((1, 1, "no"), (), OVER | {"marks": {"jailed": 3}}),
        ((1, 4), (), OVER),
        ((2, 3), (), {}),
        ((2, 4), (), {"money": -200}),
        ((3,), (), {"protection": "paying"}),
        ((4,), (), OVER),
        ((5,), (), {"terms": ("one-bargain",)}),
        ((6,), (), OVER | {"marks": {"bad-rep": None}}),
    ],
    "bazaar": [
        ((1,), (), {"money": -100}),
        ((2, "no"), (), {}),
        *(
            ((2, "pay", roll), (), {"money": -500, "caches": (cache,)})
            for roll, cache in enumerate(
                ["military-base", "sporting-goods", "stars-house", "laboratory", "scrap-yard", "museum"], 1
            )
        ),
        ((3,), (), {"marks": {"fortune-told": None}}),
        ((4, 3, 4), (), {"money": -30}),
        ((4, 6, 5), (), {"money": 60}),
        ((5,), (), {"leads": [("assault", 2, 0)]}),
        ((6, "pay"), (), {"money": -50, "stores": {"rabbits-foot": 1}}),
    ],
    "happy-place": [
        ((1,), (), {"money": -100, "marks": {"elated": None}}),
        ((2,), (), {"money": -50, "marks": {"hung-over": None}}),
        ((3,), (), {"money": -50, "marks": {"infatuated": None}}),
        ((4,), (), {"money": -150, "leads": [("raid", 2, BLUES)]}),
        ((5,), (), {"money": -250, "marks": {"regular": None}}),
        ((6,), (), {"caches": ("technology",)}),
    ],
    "grub-pub": [
        ((1, 2, (6, 6), (1, 2), SEVERED), (), OVER | {"marks": ARMLESS | {"jailed": 2}}),
        ((1, 3), (), OVER | {"marks": {"jailed": 2}}),
        ((1, 5), (), {}),
        ((2,), (4,), {"marks": {"card-cheat": 5}}),
        ((3, "pay", 2), (), {"money": -150}),
        ((3, "pay", 3), (), {"money": -150, "leads": [("assault", 0, 0)]}),
        ((3, "pay", 5), (), {"money": -150, "leads": [("raid", 2, BLUES)]}),
        ((4, 1, "yes"), (), {"recruits": 1}),
        ((4, 1, "no"), (), {}),
        ((4, 2), (), {"terms": ("half-fee",)}),
        ((4, 4), (), {"terms": ("free-room",)}),
        ((4, 5), (), {}),
        ((4, 6, 4), (), OVER | {"marks": {"jailed": 2}}),
        ((5, 4), (), {"money": 200}),
        ((5, 5), (3,), OVER | {"marks": {"banned-from-town": 4}}),
        ((6,), (), {"marks": {"bounty": None}}),
    ],
    "leanores-lab": [((roll,), (), {}) for roll in range(1, 7)],
}
HEALED = {"money": -500}
PATIENTS = [
    ((1, 2), (), HEALED | {"marks": {"mutated": None}}),
    ((1, 3), (), HEALED | {"marks": {"frail": None}}),
    ((1, 6), (), HEALED | {"marks": {"snapped": None}}),
    ((2, LODGED), (2,), OVER | {"marks": {"banned-from-lab": 3, "lodged-in-bone": None}}),
    ((3,), (), HEALED | {"marks": {"invincible": None}}),
    ((4,), (), HEALED | {"marks": {"painkillers": None}}),
    ((5,), (), HEALED),
    ((6,), (), HEALED),
]
HOOKED = {"painkillers": None}
PAINKILLERS = [
    ((4,), {"money": -100, "marks": HOOKED}),
    ((5,), {"marks": HOOKED}),
    ((6, "pay", "pay"), OVER | {"money": -350}),
    ((6, "no", "no"), OVER | {"marks": HOOKED | {"jailed": 3}}),
]
TWO_BODIES = [
    (2, {"money": 600}),
    (3, {"money": 300}),
    (5, OVER | {"money": 600, "marks": {"bounty": None, "body-seller": None}}),
]
HOSPITAL = [
    {"medkit": 1, "toughout": 2, "crazyhorse": 1},
    {"medkit": 2, "toughout": 2, "crazyhorse": 1, "def-x": 1},
    {"medkit": 2, "def-x": 2},
    {"medkit": 2, "toughout": 4, "def-x": 1},
    {"medkit": 3, "toughout": 1, "crazyhorse": 1, "def-x": 1},
    {"medkit": 4, "toughout": 2, "crazyhorse": 2, "def-x": 2},
]


def outcomes():
    for site, cases in SHOPPERS.items():
        for answers, dice, expected in cases:
            town = Town()
            town.load_dice(*dice)
            town.send("Abe", site, *(answers if site == "happy-place" else (TROUBLE, *answers)))
            yield town, expected, (site, answers)
    for answers, dice, expected in PATIENTS:
        town = Town()
        town.fight({"Abe": "missile"}, winner=BLUES)
        town.play(SendToLab(town.key("Abe")), REDS)
        town.skip_to(REDS, "Leanore")
        town.load_dice(*dice)
        town.reply(REDS, TROUBLE, *answers)
        yield town, expected, ("patient", answers)
    for answers, expected in PAINKILLERS:
        town = Town()
        town.afflict("Abe", "painkillers")
        town.fight(winner=BLUES)
        town.skip_to(REDS, "painkillers")
        town.reply(REDS, "leanores-lab", QUIET, *answers)
        yield town, expected, ("painkillers", answers)
    for roll, expected in TWO_BODIES:
        town = Town()
        town.set_gang(REDS, bodies=("Al", "Art"))
        town.send("Abe", "bodies", roll)
        assert not town.gang(REDS).bodies
        yield town, expected, ("bodies", roll)
    for roll, haul in enumerate(HOSPITAL, 1):
        town = Town()
        town.hold(REDS, "A2", site="hospital")
        town.send("Abe", "search:A2", roll)
        yield town, OVER | {"stores": haul}, ("hospital", roll)


def test_every_row_of_every_event_chart():
    missed = set(Town().rows_missed(*book().event_charts))

    for town, expected, case in outcomes():
        assert town.summary("Abe") == expected, case
        assert town.prompt(REDS) is None, case
        missed -= town.rows_reached

    assert not missed


def test_each_site_has_its_threshold():
    thresholds = {"armory": 5, "black-market": 3, "bazaar": 5, "grub-pub": 4, "leanores-lab": 5}
    for site, threshold in thresholds.items():
        town = Town()
        town.send("Abe", site, threshold - 1)
        assert town.prompt(REDS) is None
        town.send("Amy", site, threshold)
        assert "events" in town.prompt(REDS).title


def chance_of_an_event(town):
    return next((stake.chance for stake in town.prompt(REDS).stakes if stake.name == "An event"), "0")


def test_fine_clothes_protection_and_a_bounty_change_the_roll_for_an_event():
    dressed, protected, wanted = Town(), Town(), Town()
    dressed.give(REDS, "fine-clothes", to="Abe")
    protected.set_gang(REDS, protection="paying")
    wanted.afflict("Abe", "bounty")

    for town, site in ((dressed, "bazaar"), (protected, "black-market"), (wanted, "armory")):
        town.send("Abe", site)

    assert [chance_of_an_event(town) for town in (dressed, protected, wanted)] == ["1/6", "1/3", "1/2"]


def test_a_wanted_fighter_meets_no_event_at_the_black_market():
    town = Town()
    town.afflict("Abe", "bounty")
    town.send("Abe", "black-market")

    assert town.prompt(REDS) is None
    assert town.summary("Abe") == {"marks": {"bounty": None}}


def test_a_fortune_cancels_one_event_and_outlasts_a_quiet_visit():
    town = Town()
    town.afflict("Abe", "fortune-told")
    town.send("Abe", "bazaar", QUIET)
    assert "fortune-told" in town.marks("Abe")

    town.next_build_step()
    town.send("Abe", "bazaar", TROUBLE)

    assert (town.prompt(REDS), town.marks("Abe")) == (None, {})


def test_the_armory_can_be_played_with_the_printed_d6():
    town = Town(armory_d6=True)
    town.send("Abe", "armory", TROUBLE)

    assert town.prompt(REDS).dice.name == "d6"
    assert [stake.chance for stake in town.prompt(REDS).stakes] == ["1/6"] * 6


def test_a_regular_pays_half_and_a_pauper_wastes_the_trip():
    town = Town()
    town.afflict("Abe", "regular")
    town.send("Abe", "happy-place", 4)
    assert town.funds(REDS) == FUNDS - 75

    town.set_funds(REDS, 99)
    town.send("Amy", "happy-place", 1)
    assert (town.funds(REDS), town.marks("Amy"), town.visit("Amy").over) == (99, {}, True)


def test_a_loss_stops_at_an_empty_treasury_and_a_sale_cannot_be_overdrawn():
    town = Town()
    town.set_funds(REDS, 40)
    town.send("Abe", "bazaar", TROUBLE, 1)
    town.send("Amy", "bazaar", TROUBLE, 6)

    assert town.funds(REDS) == 0
    assert [bool(option.refusal) for option in town.prompt(REDS).options] == [True, False]


def test_a_good_night_shows_on_the_card_until_the_next_battle():
    town = Town()
    town.send("Ada", "happy-place", 2)
    town.next_build_step()
    assert [town.stats("Ada")[stat] for stat in ("MP", "DC")] == ["5", "D"]

    town.fight(winner=BLUES)

    assert [town.stats("Ada")[stat] for stat in ("MP", "DC")] == ["6", "C"]


def test_the_barfly_joins_with_nothing():
    town = Town()
    town.send("Abe", "grub-pub", TROUBLE, 4, 1, "yes")
    card = town.ruleset.sheet(town.look(), REDS).cards[-1]

    assert [stat.value for stat in card.stats] == ["E", "D", "E", "1", "1", "7", "2", "6″"]
    assert (card.gear, card.value, town.fighter(card.name).advancement) == ((), "300", "swat")

"""The d100 table and its hazards, and what maps lead to."""

from collections import Counter

import pytest

from rules.games.wasteland.battle.scenarios import AddBattle
from rules.games.wasteland.book.loading import book
from rules.games.wasteland.post_game.scavenging import Scavenge, ScavengeTheField
from rules.games.wasteland.records import Battle, Showing, Skill
from rules.kit.unplayed import ResolveUnplayed
from tests.rules.games.wasteland.scenes import BLUES, REDS
from tests.rules.games.wasteland.towns import Town

# The table from 00 to 99. A figure after a name is how many rolls it takes up.
TABLE = """
pistol 2 pistol-ammo chinese-pistol 2 chinese-pistol-ammo magnum 2 magnum-ammo auto-pistol 2
auto-pistol-ammo combat-shotgun 2 combat-shotgun-ammo sniper-rifle 2 sniper-rifle-ammo laser-pistol 2
laser-pistol-ammo laser-rifle 2 laser-rifle-ammo plasma-pistol 2 plasma-pistol-ammo plasma-rifle 2 BEES 2
plasma-rifle-ammo plasma-grenade pulse-grenade frag-grenade 2 incendiary-grenade incinerator-sword 2 medkit
toughout def-x crazyhorse rope healing-herbs 2 fine-clothes backpack 2 boltcutters roadside-flares 2
flashlight 2 night-vision-goggles 2 demolitions assault-rifle assault-rifle-ammo hunting-rifle 2
hunting-rifle-ammo shotgun 2 shotgun-ammo mini-gun mini-gun-ammo russian-assault-rifle 2
russian-assault-rifle-ammo PIT 2 chain-saw 2 assault-rifle-tcr ds-shells DOGS 2 plasma-mine MINE 2
pulse-mine frag-mine 2 incendiary-grenade smoke-grenade 2 tear-gas-grenade 2 incinerator 2 incinerator-ammo
missile-launcher 2 missile SNAKE 2 powerfist 2 mini-nuke
"""
# The answers, and what joins the battle's briefing.
HAZARDS = [
    ([(2, 9)], "rout"),
    ([(7, 0), 3], "Mark it"),
    ([(7, 1), 4], "class D attack with 3 dice"),
    ([(7, 6)], "Two Rabid Dogs"),
    ([(7, 9), "alone"], "attacks the scavenger as a Plasma Mine"),
    ([(8, 0), "helped", 1], "the scavenger and the helper"),
    ([(8, 0), "helped", 2], "the scavenger alone"),
    ([(8, 0), "helped", 3], "Both take a class D attack"),
    ([(8, 0), "helped", 4], None),
    ([(9, 5), 3], None),
    ([(9, 6), 4], "on the table"),
]


def by_roll():
    finds = []
    for word in TABLE.split():
        finds.append(finds[-1] if word == "2" else word)
    return finds


def searching(*answers, skills=()):
    town = Town()
    town.change("Abe", skills=skills)
    town.play(AddBattle(REDS, BLUES))
    town.play(Scavenge(town.battle().key, town.key("Abe")), REDS)
    town.reply(REDS, *answers)
    return town


def test_every_row_of_the_table_and_of_its_hazards():
    town = Town()
    missed = set(town.rows_missed(*book().scavenge_charts))
    assert len(by_roll()) == 100

    for roll, find in enumerate(by_roll()):
        before = Counter(town.carried("Abe"))
        town.set_gang(REDS, scavengers=(town.key("Abe"),))
        town.play(ScavengeTheField(), REDS)
        town.reply(REDS, 5, divmod(roll, 10), *["assault-rifle-tcr"] * (roll == 74))

        assert Counter(town.carried("Abe")) - before == ({} if find.isupper() else {find: 1}), roll
        assert (town.prompt(REDS), town.marks("Abe")) == (None, {}), "hazards do nothing after the battle"
    missed -= town.rows_reached

    for answers, note in HAZARDS:
        town = searching(6, *answers)
        added = town.battle().briefing[1:]

        assert [note in each.text for each in added] == [True] * bool(note), answers
        assert town.battle().monsters == ({"rabid-dog": 2} if answers == [(7, 6)] else {})
        assert ("snake-bite" in town.marks("Abe")) == (answers == [(9, 6), 4])
        missed -= town.rows_reached

    assert not missed


def test_a_search_in_battle_needs_a_5_and_the_finder_carries_the_find():
    assert searching(4).prompt(REDS) is None
    assert searching(5, (4, 3)).carried("Abe")["rope"] == 1


def test_a_table_has_twelve_pieces_of_terrain_at_most():
    town = searching(1)
    search = Scavenge(town.battle().key, town.key("Abe"))
    for _ in range(11):
        town.play(search, REDS)
        town.roll(REDS, 1)

    assert "12 pieces" in town.refusal(search, REDS)


@pytest.mark.parametrize("answers", [(1, 5, (4, 3)), (5, (7, 0), "reroll", (4, 3)), (5, (4, 3), "keep")])
def test_a_scavenger_rerolls_once_in_an_attempt(answers):
    town = searching(*answers, skills=(Skill("scavenger", 10),))

    assert (town.carried("Abe")["rope"], town.prompt(REDS)) == (1, None)


def test_only_the_winner_s_standing_fighters_search_the_field_once():
    town = Town()
    town.fight({"Abe": "routed", "Amy": "melee"}, winner=REDS)
    town.finish_aftermath()
    assert "Only a winner" in town.refusal(ScavengeTheField(), BLUES)

    town.play(ScavengeTheField(), REDS)
    assert town.prompt(REDS).title == "Ada scavenges"
    town.roll(REDS, 1)

    assert "Only a winner" in town.refusal(ScavengeTheField(), REDS)


@pytest.mark.parametrize("cure", ["medkit", "healing-herbs", "medic", None])
def test_a_snake_bite_kills_unless_help_comes(cure):
    town = searching(5, (9, 5), 6)
    if cure == "medic":
        town.change("Amy", skills=(Skill("medic", 6),))
    elif cure:
        town.give(REDS, cure, to="Amy")
    town.fight(winner=BLUES)
    town.finish_aftermath()

    assert (town.fighter("Abe").status, town.marks("Abe")) == ("active" if cure else "dead", {})
    assert cure not in town.carried("Amy")


def test_a_medkit_that_the_report_uses_up_can_have_cured_the_bite():
    town = searching(5, (9, 5), 6)
    medkit = town.give(REDS, "medkit", to="Amy")
    town.fight({"Amy": Showing(spent={str(medkit.key): 1})}, winner=BLUES)
    town.finish_aftermath()

    assert (town.fighter("Abe").status, "medkit" in town.carried("Amy")) == ("active", False)


STAR = {"fine-china": 1, "toughout": 2, "def-x": 2, "crazyhorse": 2}
MUSEUM = {"thompson": 2, "thompson-ammo": 20, "mp-40": 2, "mp-40-ammo": 20}
PRIZES = {
    "military-base": {"salvage": 1000},
    "sporting-goods": {"assault-rifle-ammo": 5, "pistol-ammo": 4, "windfall": 100},
    "stars-house": STAR,
    "laboratory": {"drugs": 1},
    "scrap-yard": {"yard": 500},
    "museum": MUSEUM,
}
DOUBLED = {"sporting-goods": {"assault-rifle-ammo": 9, "pistol-ammo": 9, "windfall": 200}}
OWN_ROW = {"sporting-goods": 3, "stars-house": 4, "laboratory": 5, "scrap-yard": 6, "museum": 8}


def after_a_battle_with(cache, *answers):
    town = Town()
    town.set_gang(REDS, caches=(cache,))
    town.next_turn()
    assert town.attack().briefing[-1].name == book().caches[cache].name
    town.fight(winner=REDS)
    town.skip_to(REDS, "Who held")
    town.reply(REDS, *answers)
    town.finish_aftermath()
    assert town.gang(REDS).caches == ()
    return town


def gains(town):
    block = town.block("B1")
    found = {
        "salvage": block.salvage,
        "drugs": block.drugs,
        "yard": block.income * (block.site == "scrap-yard"),
        "windfall": town.gang(REDS).windfalls.get("3"),
    }
    return town.stores(REDS) | {key: value for key, value in found.items() if value}


def expected(cache, roll):
    if roll == 10:
        return STAR
    if roll == 11:
        return DOUBLED.get(cache) or {key: 2 * count for key, count in PRIZES[cache].items()}
    rows = OWN_ROW.values() if cache == "military-base" else [OWN_ROW[cache]]
    return PRIZES[cache] if roll in (9, *rows) else {}


@pytest.mark.parametrize("cache", PRIZES)
def test_every_roll_for_every_map(cache):
    missed = set(Town().rows_missed("map-caches"))
    for roll in range(2, 13):
        town = after_a_battle_with(cache, str(REDS), (roll // 2, roll - roll // 2))

        assert gains(town) == expected(cache, roll), roll
        missed -= town.rows_reached

    assert not missed


def test_a_map_pays_only_its_owner_but_a_technology_cache_whoever_holds_it():
    lost, stolen = (after_a_battle_with(cache, str(BLUES)) for cache in ("museum", "technology"))

    assert lost.stores(REDS) == lost.stores(BLUES) == stolen.stores(REDS) == {}
    assert stolen.stores(BLUES) == {"plasma-rifle": 1, "plasma-grenade": 10}


def test_a_drug_laboratory_and_a_windfall_pay_with_the_income():
    town = Town()
    town.hold(REDS, "A1", "stronghold", drugs=1)
    town.set_gang(REDS, windfalls={"2": 100}, funds={})
    town.next_build_step()
    town.next_build_step()

    assert (town.stores(REDS), town.funds(REDS)) == (
        {"toughout": 2, "def-x": 2, "crazyhorse": 2},
        200 + 100 + 200,
    )


def test_a_bite_in_a_battle_that_is_called_off_never_happened():
    town = searching(5, (9, 5), 6)
    town.play(ResolveUnplayed(town.battle().key, how="call-off"))

    assert town.marks("Abe") == {}


@pytest.mark.parametrize(("before", "after"), [([5], [(7, 6)]), ([5, (7, 9)], [])], ids=["dogs", "mine"])
def test_a_hazard_does_no_harm_once_its_battle_has_been_called_off(before, after):
    town = searching(*before)
    town.play(ResolveUnplayed(town.battle().key, how="call-off"))
    town.reply(REDS, *after)

    [battle] = town.look().everything(Battle)
    assert (battle.monsters, [note for note in battle.briefing if "Abe" in note.name]) == ({}, [])
    assert "Abe backs away unharmed" in town.log

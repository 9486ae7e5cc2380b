"""The wasteland at the table. The Reds (Ada, Abe, Amy) attack the Blues (Bea, Bob, Bud)."""

from random import Random

import pytest

from rules.games.wasteland.battle import scenarios, victory
from rules.games.wasteland.records import Objective, Room, Showing, Skill
from rules.games.wasteland.roster import statuses
from tests.rules.games.wasteland.fights import Fight
from tests.rules.games.wasteland.scenes import BLUES, RAIDERS, REDS, Scene
from tests.rules.kit.tabletop.phones import Phones

DRAW = None
ALL_REDS, ALL_BLUES = "Ada Abe Amy", "Bea Bob Bud"


def claimed(*markers):
    return {f"claimed.{marker}": "on" for marker in markers}


@pytest.mark.parametrize(
    ("scenario", "fates", "taps", "winner", "over"),
    [
        ("skirmish", {"melee": "Bea", "routed": "Bob", "missile": "Ada"}, {}, REDS, False),
        ("skirmish", {"routed": "Ada"}, {}, BLUES, False),
        ("skirmish", {"melee": "Ada Bea"}, {}, DRAW, False),
        ("skirmish", {"absent": "Bob Bud", "melee": "Ada Abe Bea"}, {}, REDS, True),  # last standing
        ("skirmish", {"absent": "Bud", "heavy": f"{ALL_REDS} Bea Bob"}, {}, BLUES, True),  # 3 losses to 2
        ("skirmish", {"melee": "Ada Bea Bob"}, {"towel": BLUES}, REDS, True),
        ("skirmish", {"melee": "Ada Bea Bob"}, {"towel": REDS}, BLUES, True),
        ("advance", {"exited": "Ada", "melee": "Abe Amy"}, {}, REDS, True),
        ("advance", {"melee": ALL_BLUES}, {}, REDS, True),
        ("advance", {"melee": "Bea Bob"}, {}, BLUES, False),
        ("advance", {"routed": ALL_REDS}, {}, BLUES, True),
        ("advance", {"heavy": f"{ALL_REDS} {ALL_BLUES}"}, {}, DRAW, True),
        ("ambush", {"exited": "Bea Bob", "melee": "Bud"}, {}, BLUES, True),
        ("ambush", {"exited": "Bea", "melee": "Bob", "routed": "Bud"}, {}, REDS, True),
        ("ambush", {"exited": "Bea", "melee": "Bob", "absent": "Bud"}, {}, DRAW, True),
        ("ambush", {"melee": f"{ALL_REDS} Bea Bob"}, {}, REDS, True),  # 2 casualties to no escape
        ("ambush", {"melee": f"{ALL_REDS} Bea"}, {}, REDS, True),
        ("ambush", {"melee": ALL_REDS}, {}, DRAW, True),
        ("patrol", {}, claimed("first", "second", "third"), REDS, True),
        ("patrol", {"melee": ALL_REDS}, claimed("first", "third"), REDS, True),
        ("patrol", {"melee": ALL_REDS}, claimed("second"), BLUES, True),
        ("patrol", {"melee": ALL_BLUES}, claimed("first"), BLUES, True),
        ("raid", {"exited": "Ada", "melee": "Abe Amy"}, {"prize": "out"}, REDS, True),
        ("raid", {"melee": ALL_BLUES}, {}, REDS, True),
        ("raid", {"exited": "Ada", "melee": "Abe Amy"}, {"prize": "taken"}, BLUES, True),
        ("raid", {"heavy": f"{ALL_REDS} {ALL_BLUES}"}, {}, DRAW, True),
        ("assault", {"melee": f"Ada Abe {ALL_BLUES}"}, {}, REDS, True),
        ("assault", {"routed": ALL_REDS}, {}, BLUES, True),
        ("assault", {"heavy": f"{ALL_REDS} {ALL_BLUES}"}, {}, DRAW, True),
        ("rescue", {"melee": "Ada"}, {"prize": "out"}, REDS, True),
        ("rescue", {"melee": ALL_BLUES}, {}, REDS, True),
        ("rescue", {"melee": "Bea"}, {"prize": "freed"}, BLUES, False),  # two are still in the barracks
        ("rescue", {"melee": ALL_REDS}, {}, BLUES, True),
        ("hostage-taking", {"melee": "Bea Bob"}, {"prize": "out"}, BLUES, True),
        ("hostage-taking", {"melee": ALL_REDS}, {}, BLUES, True),
        ("hostage-taking", {"melee": ALL_BLUES}, {}, REDS, True),
        ("hostage-taking", {"heavy": f"{ALL_REDS} {ALL_BLUES}"}, {}, DRAW, True),
        ("free-the-hostage", {}, {"prize": "out"}, REDS, True),
        ("free-the-hostage", {"melee": ALL_REDS}, {"prize": "freed"}, BLUES, True),
        ("free-the-hostage", {}, {"prize": "killed"}, DRAW, False),
        ("free-the-hostage", {"melee": ALL_BLUES}, {"prize": "killed"}, DRAW, True),
    ],
)
def test_each_victory_rule_reaches_the_report(scenario, fates, taps, winner, over):
    fight = Fight(scenario)
    fight.fates(**fates)
    for control, value in taps.items():
        fight.tap(control, value)

    assert bool(fight.view().ending) == over
    assert fight.end().winners == ((winner,) if winner else ())


@pytest.mark.parametrize(
    ("scenario", "down", "winner"), [("patrol", ALL_BLUES, REDS), ("ambush", f"{ALL_REDS} Bea", BLUES)]
)
def test_a_switch_gives_a_sole_survivor_what_remains(scenario, down, winner):
    fight = Fight(scenario)
    assert "A sole survivor" not in fight.notes("Victory")
    fight.scene.switch(sole_survivor=True)
    fight.fates(melee=down)

    assert "A sole survivor" in fight.notes("Victory")
    assert fight.end().winners == (winner,)


@pytest.mark.parametrize("scenario", victory.RULES)
def test_the_tracker_and_a_report_written_by_hand_name_the_same_winner(scenario):
    chance = Random(scenario)
    for _ in range(6):
        fight, fates, objective = Fight(scenario), {}, {}
        runners = {0: ALL_REDS, 1: ALL_BLUES}.get(victory.EXITS.get(scenario), "").split()
        wiped_out = chance.choice([ALL_REDS, ALL_BLUES, f"{ALL_REDS} {ALL_BLUES}"]).split()
        for name in f"{ALL_REDS} {ALL_BLUES}".split():
            ways = ["melee", "routed", *["exited"] * (name in runners)]
            fates[name] = chance.choice(ways if name in wiped_out else [*ways, "standing", "standing"])
            fight.on(name, "fate", fates[name])
        if runners:
            objective["exited"] = [*fates.values()].count("exited")
        if scenario == "patrol":
            objective["markers"] = chance.randint(0, 3)
            for marker in ("first", "second", "third")[: objective["markers"]]:
                fight.tap(f"claimed.{marker}", "on")
        if prize := fight.controls().get("prize"):
            objective["prize"] = chance.choice(["held", prize.options[-1].value, "out"])
            fight.tap("prize", objective["prize"])
        tracked = fight.end()

        by_hand = {name: "standing" if fate == "exited" else fate for name, fate in fates.items()}
        fight.scene.report(by_hand, objective=Objective(**objective))

        assert (fight.scene.battle().winners, fight.scene.battle().outcome) == (
            tracked.winners,
            tracked.outcome,
        )


def test_the_briefing_has_a_battle_conferences_initiative():
    fight = Fight("skirmish")
    scene = fight.scene
    scene.arrange(lambda game: statuses.give(game, scene.fighter("Bea"), "conference", "the Headquarters"))

    assert fight.notes("Sides") == {
        "Attacker: Reds": "3 fighters, 0 levels.",
        "Defender: Blues": "3 fighters, 0 levels. Battle conference: +1 to its initiative rolls.",
    }


def test_an_assault_with_both_sides_standing_is_left_to_the_players():
    assert "say who won" in Fight("assault").view().result


@pytest.mark.parametrize(("fighters", "needed"), [(1, 1), (3, 1), (4, 2), (7, 3), (10, 3), (11, 4)])
def test_an_advance_needs_30_per_cent_rounded_up(fighters, needed):
    assert victory.needed_to_advance(victory.Force(standing=fighters - 1, lost=1)) == needed


def test_patrol_markers_are_5_points_each():
    fight = Fight("patrol")
    fight.tap("claimed.second", "on")

    assert fight.scores() == ["5", "10"]


def test_the_report_has_causes_killers_gear_skills_and_monsters():
    fight = Fight("skirmish", monsters={"rabid-dog": 2})
    scene = fight.scene
    scene.change("Amy", skills=(Skill("medic", 7),))
    kit = scene.give(REDS, "medkit", 3, to="Ada")
    fight.on("Ada", f"item-{kit.key}", -1, times=2)
    fight.on("Ada", "monsters-melee", 1)
    fight.on("Abe", "fate", "missile")
    fight.on("Abe", "killer", scene.ref("Bob"))
    fight.on("Abe", "stabilised", "on")
    fight.on("Amy", "skill-medic", "on")
    fight.on("Bea", "fate", "melee")
    fight.on("Bea", "killer", scene.ref("Ada"))
    fight.on("Bea", "fate", "routed")

    report = fight.end().report.fighters

    assert {name: report[scene.ref(name)] for name in ("Ada", "Abe", "Amy", "Bea")} == {
        "Ada": Showing(spent={str(kit.key): 2}, monsters={"melee": 1}),
        "Abe": Showing("missile", scene.ref("Bob"), stabilised=True),
        "Amy": Showing(skills=("medic",)),
        "Bea": Showing("routed"),
    }


def test_a_fighter_with_no_hits_left_asks_for_a_cause():
    fight = Fight("skirmish")
    fight.on("Abe", "hits", -1)
    assert fight.warnings() == ["Abe has no hits left"]

    fight.fates(heavy="Abe")
    assert fight.warnings() == []


def test_terrain_is_placed_by_turns_and_adjusted_and_cover_only_adjusted():
    fight = Fight("skirmish")
    fight.tap("terrain.count", roll=(2, 1, 1, 1))

    assert fight.tap("terrain.next", roll=(5,)).startswith("Reds, piece 1: 6″ past the centre line")
    assert fight.tap("terrain.next", roll=(5, 3, 4, 9)) == "Reds, piece 1: it drifts 7″ toward 9 o'clock."
    fight.tap("terrain.rest", roll=(1, 1, 6, 3, 2, 1))

    terrain = fight.notes("Terrain")
    assert list(terrain)[1:] == [
        "Reds, piece 1",
        "Blues, piece 1",
        "Reds, piece 2",
        "Reds, cover 1",
        "Blues, cover 1",
    ]
    assert terrain["Reds, piece 2"] == "Anywhere at all; then the opponent may slide it 12″."
    assert terrain["Reds, cover 1"] == "The opponent may slide it 6″."
    assert "stones" in fight.tap("terrain.extra", roll=(4,))


def test_guards_the_alarm_and_one_reinforcement_a_turn():
    fight = Fight("rescue")
    fight.tap("guards.count", roll=(1,))
    assert fight.warnings() == ["Blues: 1 guard to place"]
    fight.fates(standing="Bob")
    assert fight.tap("guards.move", roll=(3, 4)) == "The guards share 7″ of movement this turn."
    assert "guards.move" not in fight.controls()

    fight.tap("turn")
    assert "guards.move" in fight.controls()
    fight.tap("prize", "freed")
    assert (fight.value("guards.alarm"), fight.warnings()) == ("on", [])

    fight.tap("turn")
    assert "guards.move" not in fight.controls()
    assert fight.warnings() == ["Blues: 1 reinforcement to place"]
    fight.fates(standing="Bea Bud")
    assert fight.warnings() == ["Blues has 1 too many on the table"]
    fight.fates(barracks="Bud")
    assert fight.end().report.fighters[fight.scene.ref("Bud")].fate == "absent"


def test_guards_rolled_with_the_battle_are_not_rolled_again():
    fight = Fight("rescue", guards=5)

    assert "guards.count" not in fight.controls()
    assert fight.warnings() == ["Blues: 3 guards to place"]


@pytest.mark.parametrize(
    ("roll", "marks"),
    [
        ((1,), ["−1″ Move"]),
        ((2,), ["−1 to hit"]),
        ((3,), []),
        ((4, 3), ["Turret jammed"]),
        ((4, 4), ["Gun jammed"]),
        ((5,), ["Sensors hit: 6+ to see a target"]),
        ((6, 3), ["Ammunition hit: it explodes"]),
        ((6, 4), ["Engine hit: it cannot move"]),
    ],
)
def test_machine_damage(roll, marks):
    fight = Fight("skirmish", ("machines", "csd-mk1"), RAIDERS)
    fight.on("Ada", "damage", roll=roll)

    assert fight.badges(fight.scene.ref("Ada")) == marks
    assert fight.warnings() == (["Ada has no hits left"] if roll == (6, 3) else [])
    assert f"{fight.scene.ref('Bea')}.damage" not in fight.controls()


def test_the_briefing_has_the_handicap_and_the_monsters_cards():
    fight = Fight("skirmish", monsters={"rabid-dog": 3})
    fight.scene.change("Bea", level=4)
    fight.scene.change("Bob", level=2)
    fight.scene.change("Ada", level=1)

    assert fight.notes("Sides") == {
        "Attacker: Reds": "3 fighters, 1 level. Handicap: 5 points for a win, and otherwise 3.",
        "Defender: Blues": "3 fighters, 6 levels.",
    }
    [card] = fight.briefing().cards
    assert card.name == "Rabid Dog ×3"
    assert [stat.label for stat in card.stats][:3] == ["RAC", "MAC", "DC"]
    assert fight.tap("monsters", roll=(2, 5)).endswith("Reds moves 2 and Blues moves 5.")


def test_a_night_attack_says_so():
    scene = Scene()
    scene.arrange(lambda game: scenarios.set_battle(game, REDS, BLUES, "ambush", night=True))

    assert "By night" in Phones(scene).notes("Special rules")


def test_a_base_is_drawn_without_its_pit_traps_which_only_its_owner_is_told_of():
    fight = Fight("assault", block="C1")
    for key, (kind, x) in enumerate([("armory", 17), ("pit-trap", 5)], 100):
        fight.scene.put(Room(seat=BLUES, key=key, block="C1", type=kind, x=x, y=29))

    for seat in (REDS, BLUES):
        shapes = fight.briefing(seat).drawing.shapes
        assert [(each.label, each.x, each.y, each.width) for each in shapes] == [("Armory", 17, 29, 5)]
    assert "Pit Trap" in fight.notes("Secret: your pit traps", BLUES)
    assert "Pit Trap" not in repr(fight.briefing(REDS))
    assert "spotted" in fight.tap("trap", roll=(3,))
    assert "sprung" in fight.tap("trap", roll=(4,))

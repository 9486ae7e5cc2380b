"""Profiles, lists, prices, tables and limits."""

import pytest

from rules.game_files.roster import limits, prices
from rules.game_files.scope import Scope
from tests.rules.game_files.shipped.mordheim import KINDS, Scene, warband
from tests.rules.game_files.shipped.scenes import act, command, enter, fighter, figures, gang, ids, run, table

RICH = {"gold": 5000}
SKILLS = {
    "C": "Strike to Injure, Combat Master, Weapons Training, Web of Steel, Expert Swordsman, Step Aside",
    "Sh": "Quick Shot, Pistolier, Eagle Eyes, Weapons Expert, Nimble, Trick Shooter, Hunter, Knife-Fighter",
    "A": "Battle Tongue, Sorcery, Streetwise, Haggle, Arcane Lore, Wyrdstone Hunter, Warrior Wizard",
    "St": "Mighty Blow, Pit Fighter skill, Resilient, Fearsome, Strongman, Unstoppable Charge",
    "Sp": "Leap, Sprint, Acrobat, Lightning Reflexes, Jump Up, Dodge, Scale Sheer Surfaces",
    "Sisters": "Sign of Sigmar, Protection of Sigmar, Utter Determination, Righteous Fury, Absolute Faith",
    "Skaven": "Black Hunger, Tail Fighting, Wall Runner, Infiltration, Art of Silent Death",
    "Ranger": "Fey, Luck",
    "Slayer": "Ferocious Charge, Monster Slayer, Berserker",
}
BASIC, TWO_HANDED = "dagger mace hammer axe sword", "double-handed-weapon"
LIGHT = "light-armour shield helmet"
HEAVY = f"{LIGHT} heavy-armour"
LISTS = {
    "mercenary": f"{BASIC} morning-star {TWO_HANDED} spear halberd bow crossbow pistol duelling-pistol:25 "
    f"{HEAVY} buckler",
    "marksman": f"{BASIC} bow long-bow crossbow pistol blunderbuss handgun hunting-rifle {LIGHT}",
    "cult": f"{BASIC} {TWO_HANDED} spear bow:15 short-bow:10 {HEAVY}",
    "darksoul": f"{BASIC} {TWO_HANDED} flail {HEAVY}",
    "hunter": f"{BASIC} {TWO_HANDED} crossbow pistol crossbow-pistol {HEAVY} buckler",
    "zealot": f"{BASIC} {TWO_HANDED} spear bow short-bow {LIGHT}",
    "flagellant": f"flail morning-star {TWO_HANDED}",
    "sisters": f"dagger mace hammer sigmarite-warhammer steel-whip flail {TWO_HANDED} sling {HEAVY} buckler "
    "holy-tome:120 blessed-water:10 holy-relic:15",
    "undead": f"{BASIC} {TWO_HANDED} spear halberd bow short-bow {HEAVY}",
    "skaven hero": "dagger sword flail spear halberd weeping-blades fighting-claws sling throwing-stars "
    "blowpipe warplock-pistol light-armour buckler helmet",
    "skaven": f"dagger club sword spear sling {LIGHT}",
    "": "",
}
MAXIMUMS = {
    "human": "4 6 6 4 4 3 6 4 9",
    "elf": "5 7 7 4 4 3 9 4 10",
    "dwarf": "3 7 6 4 5 3 5 4 10",
    "ogre": "6 6 5 5 5 5 6 5 9",
    "halfling": "4 5 7 3 3 3 9 4 10",
    "beastman": "5 7 6 4 5 4 6 4 9",
    "possessed": "6 8 0 6 6 4 7 5 10",
    "vampire": "6 8 6 7 6 4 9 4 10",
    "skaven": "6 6 6 4 4 3 7 4 7",
    "ghoul": "5 5 2 4 5 3 5 5 7",
}
# Faction, profile, cost with how many (0 for any) and XP, stats, skills, list, and race if it gains XP
PROFILES = table("""
reikland|mercenary-captain|60 1 20|4 4 4 3 3 1 4 1 8|C Sh A St Sp|mercenary|human
reikland|champion|35 2 8|4 4 3 3 3 1 3 1 7|C Sh St|mercenary|human
reikland|youngblood|15 2 0|4 2 2 3 3 1 3 1 6|C Sh Sp|mercenary|human
reikland|warrior|25 0 0|4 3 3 3 3 1 3 1 7||mercenary|human
reikland|marksman|25 7 0|4 3 4 3 3 1 3 1 7||marksman|human
reikland|swordsman|35 5 0|4 4 3 3 3 1 3 1 7||mercenary|human
middenheim|mercenary-captain|60 1 20|4 4 4 4 3 1 4 1 8|C Sh A St Sp|mercenary|human
middenheim|champion|35 2 8|4 4 3 4 3 1 3 1 7|C St Sp|mercenary|human
middenheim|youngblood|15 2 0|4 2 2 3 3 1 3 1 6|C St Sp|mercenary|human
marienburg|champion|35 2 8|4 4 3 3 3 1 3 1 7|C Sh Sp|mercenary|human
marienburg|youngblood|15 2 0|4 2 2 3 3 1 3 1 6|C Sh Sp|mercenary|human
marienburg|marksman|25 7 0|4 3 3 3 3 1 3 1 7||marksman|human
possessed|magister|70 1 20|4 4 4 3 3 1 3 1 8|C A Sp|cult|human
possessed|the-possessed|90 2 8|5 4 0 4 4 2 4 2 7|C St Sp||possessed
possessed|mutant|25 2 0|4 3 3 3 3 1 3 1 7|C Sp|cult|human
possessed|brethren|25 0 0|4 3 3 3 3 1 3 1 7||cult|human
possessed|darksoul|35 5 0|4 2 2 4 3 1 3 1 6||darksoul|human
possessed|beastman|45 3 0|4 4 3 3 4 2 3 1 7||darksoul|beastman
witch-hunters|witch-hunter-captain|60 1 20|4 4 4 3 3 1 4 1 8|C Sh A St Sp|hunter|human
witch-hunters|warrior-priest|40 1 12|4 3 3 3 3 1 3 1 8|C A St|hunter|human
witch-hunters|witch-hunter|25 3 8|4 3 3 3 3 1 3 1 7|C Sh A Sp|hunter|human
witch-hunters|zealot|20 0 0|4 2 2 3 3 1 3 1 7||zealot|human
witch-hunters|flagellant|40 5 0|4 3 3 4 4 1 3 1 10||flagellant|human
witch-hunters|warhound|15 5 0|6 4 0 4 3 1 4 1 5|||
sisters|sigmarite-matriarch|70 1 20|4 4 4 3 3 1 4 1 8|C A St Sp Sisters|sisters|human
sisters|sister-superior|35 3 8|4 4 3 3 3 1 3 1 7|C A St Sp Sisters|sisters|human
sisters|augur|25 1 0|4 2 2 3 3 1 3 1 7|A Sp Sisters|sisters|human
sisters|sigmarite-sister|25 0 0|4 3 3 3 3 1 3 1 7||sisters|human
sisters|novice|15 10 0|4 2 2 3 3 1 3 1 6||sisters|human
undead|vampire|110 1 20|6 4 4 4 4 2 5 2 8|C A St Sp|undead|vampire
undead|necromancer|35 1 8|4 3 3 3 3 1 3 1 7|A Sp|undead|human
undead|dreg|20 3 0|4 2 2 3 3 1 3 1 7|C St|undead|human
undead|zombie|15 0 0|4 2 0 3 3 1 1 1 5|||
undead|ghoul|40 0 0|4 2 2 3 4 1 3 2 5|||ghoul
undead|dire-wolf|50 5 0|9 3 0 4 3 1 2 1 4|||
skaven|assassin-adept|60 1 20|6 4 4 4 3 1 5 1 7|C Sh A St Sp Skaven|skaven hero|skaven
skaven|eshin-sorcerer|45 1 8|5 3 3 3 3 1 4 1 6|A Sp Skaven|skaven hero|skaven
skaven|black-skaven|40 2 8|6 4 3 4 3 1 5 1 6|C Sh St Sp Skaven|skaven hero|skaven
skaven|night-runner|20 2 0|6 2 3 3 3 1 4 1 4|C Sh Skaven|skaven|skaven
skaven|verminkin|20 0 0|5 3 3 3 3 1 4 1 5||skaven|skaven
skaven|giant-rat|15 0 0|6 2 0 3 3 1 4 1 4|||
skaven|rat-ogre|210 1 0|6 3 3 5 5 3 4 3 4|||
""")
# Profile, fee with upkeep and rating, stats, skills, race, and who cannot hire him
HIRED_SWORDS = table("""
pit-fighter|30 15 22|4 4 3 4 4 1 4 2 7|C St Sp|human|undead skaven
ogre-bodyguard|80 30 25|6 3 2 4 4 3 3 2 7|C St|ogre|skaven
halfling-scout|15 5 5|4 2 4 2 2 1 4 1 8|Sh Sp|halfling|undead skaven possessed
warlock|30 15 16|4 2 2 3 3 1 4 1 8|A|human|witch-hunters sisters
freelancer|50 20 21|4 4 3 4 3 1 4 1 7|C St|human|possessed sisters undead skaven
elf-ranger|40 20 12|5 4 5 3 3 1 6 1 8|Sh Sp Ranger|elf|possessed sisters undead skaven
troll-slayer|25 10 12|3 4 3 3 4 1 2 1 9|C St Slayer|dwarf|possessed sisters undead skaven
""")
COMMON = """dagger 2, club 3, mace 3, hammer 3, axe 5, halberd 10, spear 10, sword 10,
double-handed-weapon 15, flail 15, morning-star 15, steel-whip 10, sigmarite-warhammer 15, sling 2,
short-bow 5, bow 10, long-bow 15, crossbow 25, buckler 5, shield 5, helmet 10, light-armour 20,
heavy-armour 50, garlic 1, net 5, rope-and-hook 5, lantern 10"""
RARE = """gromril-sword 40 11, ithilmar-axe 15 9, lance 40 8, fighting-claws 35 7, weeping-blades 50 9,
throwing-stars 15 5, blowpipe 25 7, crossbow-pistol 35 9, repeater-crossbow 40 8, elf-bow 35+3d6 12,
pistol 15 8, duelling-pistol 30 10, warplock-pistol 35 11, blunderbuss 30 9, handgun 35 8,
hunting-rifle 200 11, ithilmar-armour 90 11, gromril-armour 150 11, barding 80 8, black-lotus 10+d6 9,
blessed-water 10+3d6 6, bugmans-ale 50+3d6 9, cathayan-silk-clothes 50+2d6 9, crimson-shade 35+d6 8,
dark-venom 30+2d6 8, elven-cloak 100+d6x10 12, halfling-cookbook 30+3d6 7, healing-herbs 20+2d6 8,
holy-relic 15+3d6 8, holy-tome 100+d6x10 8, horse 40 8, hunting-arrows 25+d6 8, lucky-charm 10 6,
mad-cap-mushrooms 30+3d6 9, mandrake-root 25+d6 8, mordheim-map 20+4d6 9, superior-blackpowder 30 11,
tears-of-shallaya 10+2d6 7, tome-of-magic 200+d6x25 12, wardog 25+2d6 10, warhorse 80 11"""
COMMON_PRICES = {id: int(price) for id, price in map(str.split, COMMON.split(","))}
RARITIES = [each.split() for each in RARE.split(",")]
CHART_PRICES = COMMON_PRICES | {id: int(cost.partition("+")[0]) for id, cost, _ in RARITIES}


def on_sale(scene, subject=""):
    game = scene.game()
    scope = Scope.of(game, 1).on(scene.member(game, subject, 1) if subject else None)
    return {ware.id: price for ware, price in prices.on_sale(scope)}


def assert_grows(scene, skills, race):
    book, lists = scene.ruleset.book, scene.member(scene.game(), "Ann", 1).lists
    listed = {each.id for each in book.wares_with(frozenset(["skill"])) if each.marks.intersection(lists)}
    assert listed == {id for key in skills.split() for id in ids(SKILLS[key])}
    if race:
        assert [scene.value(f"maximum('{id}')", "Ann") for id in book.file.stats] == figures(MAXIMUMS[race])


@pytest.mark.parametrize("row", PROFILES, ids=lambda row: f"{row[0]} {row[1]}")
def test_a_profile(row):
    faction, profile, numbers, stats, skills, gear, race = row
    cost, most, xp = figures(numbers)
    scene = Scene(gang(faction)).play(command("recruit", profile=profile, name="Ann"))

    assert scene.value("gold") == (600 if faction == "marienburg" else 500) - cost
    assert scene.stats("Ann") == figures(stats)
    assert scene.value("rating") == (20 if profile == "rat-ogre" else 5) + xp
    assert scene.value("has('hero')", "Ann") == bool(skills)
    assert scene.value("is_leader", "Ann") == (profile == KINDS[faction][0])
    assert scene.value("has('dagger')", "Ann") == (gear not in ("", "flagellant"))
    assert_grows(scene, skills, race)
    listed = (each.partition(":") for each in LISTS[gear].split())
    assert on_sale(scene, "Ann") == {id: int(own or CHART_PRICES[id]) for id, _, own in listed}

    scene.play(*[command("recruit", profile=profile)] * (most - 1 if most else 10))
    if most:
        scene.play(command("recruit", profile=profile, refused="at most"))
    veteran = Scene(gang(faction, Ann=fighter(profile))).play(run("experience", "Ann"))
    assert veteran.value("xp", "Ann") == xp + bool(race)


@pytest.mark.parametrize("row", HIRED_SWORDS, ids=lambda row: row[0])
def test_a_hired_sword(row):
    profile, numbers, stats, skills, race, barred = row
    fee, upkeep, rating = figures(numbers)
    for faction in KINDS:
        refused = "cannot have" * (faction in barred.split())
        Scene(gang(faction)).play(command("recruit", profile=profile, refused=refused))
    scene = Scene(gang("reikland")).play(command("recruit", profile=profile, name="Ann"))

    assert (scene.value("gold"), scene.value("rating")) == (500 - fee, rating)
    assert scene.stats("Ann") == figures(stats)
    assert_grows(scene, skills, race)
    scene.play(command("recruit", profile=profile, refused="at most"))
    paid = Scene(warband(funds=RICH, Ann=fighter(profile))).play(run("upkeep"), "Pay him")
    assert paid.changes() == {"gold": -upkeep}


def test_casters_have_their_own_lists():
    casters = {
        "magister": "ritualist",
        "warrior-priest": "priest",
        "sigmarite-matriarch": "priest",
        "necromancer": "necromantic",
        "eshin-sorcerer": "horned-one",
    }
    for faction, profile, *_ in PROFILES:
        scene = Scene(gang(faction, Ann=fighter(profile)))
        assert scene.value(f"has('{casters.get(profile, 'caster')}')", "Ann") == (profile in casters)


def test_a_warlock_comes_with_two_spells():
    scene = Scene(warband(funds=RICH)).play(command("recruit", profile="warlock", name="Ann"), 3, 5)

    assert scene.value("has('dread-of-aramar') and has('luck-of-shemtek')", "Ann")


def test_the_trading_post_has_the_common_items_once_a_battle_is_fought():
    assert on_sale(Scene(warband())) == COMMON_PRICES
    assert on_sale(Scene(gang("reikland"))) == {}


@pytest.mark.parametrize(("id", "cost", "rarity"), RARITIES)
def test_a_rare_item(id, cost, rarity):
    scene = Scene(warband("reikland", id))
    ware = scene.ruleset.book.wares[id]

    assert ware.entry.figures["rarity"] == int(rarity)
    assert (ware.entry.cost.source if "+" in cost else str(ware.price)) == cost
    assert scene.play(command("sell-item", item=id)).changes() == {id: -1, "gold": CHART_PRICES[id] // 2}


@pytest.mark.parametrize(("id", "price"), {"jewelled-sword": 10, "jewelled-dagger": 2, "axe": 2}.items())
def test_what_gear_sells_for(id, price):
    assert Scene(warband("reikland", id)).play(command("sell-item", item=id)).value("gold") == price


def test_an_artefact_is_never_sold():
    Scene(warband("reikland", "misericordia")).play(
        command("sell-item", item="misericordia", refused="cannot be sold")
    )


def test_mutations_cost_their_price_and_then_twice_that():
    costs = {"daemon-soul": 20, "blackblood": 30, "spines": 35, "tentacle": 35, "cloven-hoofs": 40}
    costs |= {"extra-arm": 40, "hideous": 40, "scorpion-tail": 40, "great-claw": 50}
    scene = Scene(gang("possessed")).play(command("recruit", profile="mutant", name="Ann"))
    assert "needs a mutation" in scene.problems(limits.FOR_A_BATTLE)
    for id, cost in costs.items():
        scene.play(command("choose-abilities", fighter="Ann", abilities=[id] * 3))
        assert scene.value("gold") == 500 - 25 - 5 * cost


def test_mutations_are_bought_only_on_hiring():
    Scene(warband("possessed", funds=RICH, Ann=fighter("the-possessed"))).play(
        command("choose-abilities", fighter="Ann", abilities=["spines"], refused="cannot be chosen")
    )


SHARD_PRICES = [
    [45, 40, 35, 30, 30, 25],
    [60, 55, 50, 45, 40, 35],
    [75, 70, 65, 60, 55, 50],
    [90, 80, 70, 65, 60, 55],
    [110, 100, 90, 80, 70, 65],
    [120, 110, 100, 90, 80, 70],
    [145, 130, 120, 110, 100, 90],
    [155, 140, 130, 120, 110, 100],
]


@pytest.mark.parametrize("warriors", [2, 3, 4, 6, 7, 9, 10, 12, 13, 15, 16, 20])
def test_shard_prices(warriors):
    rats = fighter("giant-rat", models=warriors - 1)
    scene = Scene(warband("skaven", funds={"shards": 36}, Rats=rats, Ann=fighter("warlock")))
    for lot, row in enumerate(SHARD_PRICES, 1):
        before = scene.value("gold")
        assert scene.play(run("sale"), enter(lot)).value("gold") - before == row[min((warriors - 1) // 3, 5)]
    assert scene.value("shards") == 0


def test_shards_found_and_the_underdogs_bonus():
    scene = Scene(warband())
    shards = {0: 0, 1: 1, 5: 1, 6: 2, 11: 2, 12: 3, 17: 3, 18: 4, 24: 4, 25: 5, 30: 5, 31: 6, 35: 6, 36: 7}
    bonus = {-80: 0, 50: 0, 51: 1, 75: 1, 76: 2, 100: 2, 101: 3, 150: 3, 151: 4, 300: 4, 301: 5}

    assert {total: scene.value(f"table('shards-found', {total})") for total in shards} == shards
    assert {gap: scene.value(f"table('underdog', {gap})") for gap in bonus} == bonus


@pytest.mark.parametrize(
    ("profile", "marks"),
    [
        ("youngblood", "2 4 6 8 11 14 17 20 24 28 32 36 41 46 51 57 63 69 76 83 90"),
        ("warrior", "2 5 9 14"),
        ("freelancer", "2 5 9 14"),
    ],
)
def test_advances_come_at_the_thresholds_and_xp_stops_at_the_last(profile, marks):
    scene, marks = Scene(warband(Ann=fighter(profile))), figures(marks)
    for xp in range(1, marks[-1] + 2):
        assert scene.play(run("experience", "Ann")).value("advances", "Ann") == sum(n <= xp for n in marks)
    assert scene.value("xp", "Ann") == marks[-1]


def test_the_scenario_table():
    names = "street-fight hidden-treasure wyrdstone-hunt occupy skirmish breakthrough surprise-attack "
    names += "chance-encounter defend-the-find"
    scenarios = Scene(warband()).ruleset.book.file.scenarios

    assert {int(each.roll): id for id, each in scenarios.items()} == dict(enumerate(names.split(), 3))


@pytest.mark.parametrize("faction", KINDS)
def test_the_size_of_a_warband(faction):
    size, more = {"witch-hunters": 12, "skaven": 20}.get(faction, 15), KINDS[faction][1]
    scene = Scene(warband(faction, funds=RICH)).play(*[command("recruit", profile=more)] * (size - 1))

    scene.play(command("recruit", profile=more, refused=f"room for {size} models"))


@pytest.mark.parametrize(
    ("gear", "scout", "room"),
    [
        ([], True, 15),
        (["halfling-cookbook"], False, 15),
        (["halfling-cookbook"] * 2, False, 15),
        (["halfling-cookbook"], True, 16),
        (["wardog"], False, 13),
    ],
)
def test_what_changes_the_room_in_a_warband(gear, scout, room):
    hired = fighter("halfling-scout" if scout else "pit-fighter")

    assert Scene(warband(Boss=fighter("mercenary-captain", *gear), Ann=hired)).value("room") == room


def test_a_warband_starts_with_three_models_and_groups_have_five():
    Scene(gang("skaven")).play(
        command("recruit", profile="assassin-adept"),
        command("recruit", profile="verminkin"),
        command("muster", refused="needs 3 models"),
        command("recruit", profile="verminkin", models=6, refused="5 models at most"),
        command("recruit", profile="giant-rat", models=6),
        command("muster"),
    )


def test_a_warband_has_six_heroes():
    Scene(warband(heroes=6, funds=RICH)).play(command("recruit", profile="champion", refused="6 heroes"))


# Faction, profile, what he has, what he is handed, and any words of the refusal
HANDED = table("""
reikland|champion|sword|axe|
reikland|champion|sword axe|dagger|2 melee weapons
possessed|mutant|extra-arm sword axe|mace|
skaven|black-skaven|sword|fighting-claws|2 melee weapons
reikland|champion|pistol bow|pistol|
reikland|champion|pistol pistol|pistol|2 different missile
reikland|champion|bow|bow|2 different missile
reikland|champion|pistol bow|crossbow|2 different missile
reikland|champion|light-armour|heavy-armour|one suit
reikland|champion|helmet|helmet|one suit
reikland|champion|shield|buckler|
reikland|champion|one-arm|sword|
reikland|champion|one-arm|halberd|one arm
reikland|champion|one-arm sword|pistol|one arm
sisters|sister-superior|sigmarite-warhammer|sigmarite-warhammer|
sisters|novice|sigmarite-warhammer|sigmarite-warhammer|Only a Matriarch
sisters|augur||helmet|no armour
reikland|freelancer||lantern|own affair
reikland|warrior||lantern|Only a hero
reikland|champion||flail|not on the list
reikland|champion|weapons-training|flail|
reikland|champion|weapons-training|steel-whip|not for
reikland|champion|weapons-expert|elf-bow|
reikland|champion|weapons-expert|blowpipe|not for
witch-hunters|flagellant|weapons-expert|bow|not on the list
possessed|the-possessed|weapons-training|sword|not on the list
reikland|warrior||gromril-sword|
reikland|warrior||ithilmar-armour|
reikland|marksman||gromril-armour|not on the list
witch-hunters|witch-hunter||black-lotus|not for
sisters|augur||dark-venom|not for
sisters|augur||tome-of-magic|not for
undead|dreg||garlic|not for
undead|dreg||blessed-water|not for
undead|dreg||halfling-cookbook|not for
undead|dreg||tears-of-shallaya|not for
possessed|mutant||tears-of-shallaya|not for
skaven|night-runner||wardog|not for
skaven|night-runner||horse|for humans
reikland|champion|horse|barding|for a warhorse
reikland|champion|warhorse|barding|
witch-hunters|witch-hunter||holy-tome|Warrior-Priest
witch-hunters|warrior-priest||holy-tome|
""")


@pytest.mark.parametrize(("faction", "profile", "has", "item", "refused"), HANDED)
def test_who_can_carry_what(faction, profile, has, item, refused):
    scene = Scene(warband(faction, item, Ann=fighter(profile, *has.split())))

    scene.play(command("move-gear", item=item, to="Ann", refused=refused))

    assert scene.changes() == ({} if refused else {item: -1, f"Ann.{item}": 1})


def test_a_wizard_in_armour_is_only_warned():
    scene = Scene(warband("undead", Ann=fighter("necromancer", "light-armour")))

    assert "cannot cast" in scene.problems(limits.IN_PLAY)
    assert not scene.problems(limits.FOR_A_BATTLE)


def test_an_addict_needs_a_dose_or_leaves():
    scene = Scene(warband(Ann=fighter("champion", "addict")))

    assert "needs a dose" in scene.problems(limits.FOR_A_BATTLE)
    assert scene.play(act("let-an-addict-go", "Ann")).changes() == {"Ann": "gone"}

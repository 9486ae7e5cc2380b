from functools import partial

from tests.rules.game_files.shipped import scenes
from tests.rules.game_files.shipped.scenes import fighter, gang, id_of

Scene = partial(scenes.Scene, "frostgrave")
Case = partial(scenes.Case, "frostgrave")

DOWN, ABSENT = {"down": 1}, {"fought": 0}


def warband(*has, school="witch", **more):
    return gang(school, *has, **{"Wizard": fighter("wizard"), **more})


def spell_id(name):
    return "shield-spell" if name == "Shield" else id_of(name)


def priced(text):
    """Each line is an id, what it costs or "-", and further figures."""
    lines = (line.split() for line in text.strip().splitlines())
    return {id: [None if each == "-" else int(each) for each in prices] for id, *prices in lines}


# In the order of their charts: to buy, to sell, and any ingredients
LESSER_POTIONS = priced("""
potion-of-healing 75 50
potion-of-strength 100 40
potion-of-toughness 50 30
elixir-of-speed 50 30
potion-of-invisibility 100 50
explosive-cocktail 100 30
potion-of-teleportation 500 100
potion-of-elemental-absorption 200 80
cordial-of-clearsight 200 80
poison 100 30
philtre-of-fury 300 120
potion-of-iron-mind 50 30
bottle-of-burrowing 200 80
philtre-of-fairy-dust 50 30
construct-oil 100 50
potion-of-fire-breath 200 80
potion-of-preservation 500 200
elixir-of-the-chameleon 400 140
""")
GREATER_POTIONS = priced("""
cordial-of-empowerment 500 200 200
shrinking-potion 500 200 200
potion-of-restoration 2000 300 750
bottle-of-dreams-and-nightmares 2000 300 500
shatterstar-draught 1500 200 600
bottle-of-darkness 1500 300 600
ethereal-vacuum 2000 200 800
potion-of-invulnerability - 400 2000
bottle-of-null - 200 1000
elixir-of-life - 1000 3000
""")
MAGIC_ARMS = priced("""
hand-weapon-1-damage 300 125
hand-weapon-1-fight 500 200
hand-weapon-2-will 300 125
two-handed-weapon-1-damage 300 125
two-handed-weapon-1-fight 500 200
two-handed-weapon-2-will 300 125
bow-1-damage 300 125
bow-1-shoot 600 250
crossbow-1-damage 300 125
crossbow-1-shoot 600 250
dagger-1-fight 400 200
dagger-1-damage 400 150
dagger-2-damage 500 200
light-armour-1-armour 600 200
heavy-armour-of-elemental-absorption 800 300
ring-of-protection-1-armour 600 250
cloak-of-protection-1-armour 600 250
cloak-of-night-elemental-absorption 500 200
staff-1-fight 300 125
shield-1-armour 700 250
""")
MAGIC_ITEMS = priced("""
staff-of-power-1 300 150
staff-of-power-2 400 200
ring-of-transference 400 150
ring-of-power-1 200 100
orb-of-power-6 500 200
staff-of-casting 500 200
boots-of-speed 300 130
ring-of-slow-fall 200 100
ring-of-will 300 150
ring-of-teleportation 400 150
gloves-of-strength 300 150
robes-of-arrow-turning 500 250
amulet-of-resistance 300 100
construct-hammer 300 100
gloves-of-casting 500 200
wand-of-light 400 200
horn-of-destruction 300 100
fate-stone 500 200
wand-of-power-1 300 150
staff-of-power-3 1200 300
""")

"""One of every kind of addition, for each game."""

from rules.engine.parsing import parse_command

_MUTANT = {"name": "Spitter", "game": "fire-trap", "points": 3, "move": 5, "armor": 1, "hits": 2}
_MUTANT |= {"weapon": "Acid", "melee": "oo W"}
_STATS = {"rac": "C", "mac": "D", "dc": "C", "dmg": 2, "hits": 3, "mp": 7, "speed": 4}

ADDITIONS = {
    "wasteland": {
        "profile": {"name": "Rookie", "faction": "swat", "cost": 300, **_STATS, "gear": ["pistol", "pistol"]},
        "gear": {"name": "Nail Gun", "kind": "gun", "shop": "armory", "cost": 120, "damage": "2", "rof": 2},
        "skill": {"name": "Parkour", "category": "dexterity", "text": "Ignores low walls."},
        "scenario": {"name": "The Last Well", "text": "Hold the well."},
    },
    "underhive": {
        "profile": {
            "name": "Rat Catcher",
            "hire": "1/2",
            "upkeep": 0,
            "armor": 1,
            "hits": 1,
            "move": 6,
            "weapons": "Net",
        },
        "gear": {"name": "Nail Gun", "kind": "pistol", "cost": "1½", "dice": "oo", "graze": "W"},
        "skill": {"name": "Parkour", "kind": "agility"},
        "card": {"name": "Stim Pack", "cost": 2, "copies": 2},
        "scenario": {"name": "The Last Well", "out_points": 2, "text": "Hold the well."},
        "mutant": _MUTANT,
    },
    "uprising": {
        "mutant": _MUTANT,
        "twist": {"name": "Smoke", "game": "plug-the-hole", "text": "Half range."},
    },
    "apocalypse-z": {
        "profile": {"name": "Bikers", "faction": "enclave", "cost": 50, "most": 3, "stats": "1 8 d6 4+ - 6+"},
        "gear": {"name": "Nail Gun", "unit": "militia-squad", "cost": 3, "range": 6, "damage": "D6"},
        "skill": {
            "name": "Stench",
            "listed": "augmentations",
            "cost": 1,
            "text": "Enemies keep their distance.",
        },
        "scenario": {
            "name": "The Last Well",
            "text": "A well.",
            "set_up": "In the middle.",
            "victory": "Hold it.",
        },
    },
    "mordheim": {
        "profile": {"name": "Rat Catcher", "like": "warrior", "cost": 20, "lowers": {"ld": 1}},
        "gear": {"name": "Boat Hook", "like": "spear", "cost": 6},
        "ability": {"name": "Parkour", "like": "leap", "raises": {"i": 1}},
        "scenario": {"name": "The Last Well", "text": "Hold the well."},
    },
    "frostgrave": {
        "profile": {"name": "Porter", "like": "thug", "cost": 15, "raises": {"h": 2}},
        "gear": {"name": "Snowshoes", "like": "boots-of-speed", "cost": 90, "raises": {"m": 1}},
        "ability": {"name": "Thaw", "like": "crumble"},
        "scenario": {"name": "The Last Well", "text": "Hold the well."},
    },
    "any-game": {
        "scenario": {"name": "The Last Well", "text": "Hold the well."},
    },
    "punkapocalyptic": {"scenario": {"name": "The Last Well", "text": "Hold the well."}},
}


def addition(ruleset, noun, **changes):
    return parse_command(ruleset, {"command": f"add-house-{noun}", **ADDITIONS[ruleset.id][noun], **changes})


def additions(ruleset):
    return [addition(ruleset, noun) for noun in ADDITIONS[ruleset.id]]

from functools import partial

from tests.rules.game_files.shipped import scenes
from tests.rules.game_files.shipped.scenes import fighter, gang

Scene = partial(scenes.Scene, "mordheim")
Case = partial(scenes.Case, "mordheim")

# Each faction's leader, and a henchman
KINDS = {
    "reikland": ("mercenary-captain", "warrior"),
    "middenheim": ("mercenary-captain", "warrior"),
    "marienburg": ("mercenary-captain", "warrior"),
    "possessed": ("magister", "brethren"),
    "witch-hunters": ("witch-hunter-captain", "zealot"),
    "sisters": ("sigmarite-matriarch", "sigmarite-sister"),
    "undead": ("vampire", "ghoul"),
    "skaven": ("assassin-adept", "verminkin"),
}
DOWN, ABSENT = {"down": 1}, {"fought": 0}


def warband(faction="reikland", *has, heroes=1, **more):
    """Its leader is Boss, and its further heroes are H2, H3 and so on."""
    leader, henchman = KINDS[faction]
    others = {f"H{n}": fighter(henchman, rank="hero") for n in range(2, heroes + 1)}
    return gang(faction, *has, **{"Boss": fighter(leader), **others, **more})

"""Telling fighters from gear in a BattleScribe tree, where a selection's `type` cannot be trusted."""

import re
from collections.abc import Iterator

from rules.rosters import cells
from rules.rosters.readers.selections import Profile, Selection

_FIGHTER = re.compile(r"(model|unit|hero|warrior|fighter|operative|character|vehicle|perfil|profile|stat)s?")
_BODY = {"m", "move", "movement", "w", "wounds", "health", "t", "toughness", "acciones", "dureza"}
_WEAPON = re.compile(r"weapon|\barmas?\b", re.IGNORECASE)
_ABILITY = re.compile(r"abilit|habilidad|skill|special rule", re.IGNORECASE)


def is_stat_profile(profile: Profile) -> bool:
    if _WEAPON.search(profile.kind) or len(profile.figures) < 2:
        return False
    return (
        bool(_FIGHTER.fullmatch(cells.fold(profile.kind)))
        or len(_BODY & {*map(cells.fold, profile.figures)}) > 1
    )


def stat_profile(selection: Selection) -> Profile | None:
    """Its own, or else the first below it."""
    return next(
        (profile for each in selection.walk() for profile in each.profiles if is_stat_profile(profile)), None
    )


def sort_out(parent: Selection) -> Iterator[tuple[Selection, bool]]:
    """Each selection that is a fighter or a unit (True), or that belongs to none (False).

    A heading such as "Warband" is neither: it is passed through, and its own cost is not in what is given.
    """
    for selection in parent.children:
        if any(map(is_stat_profile, selection.profiles)) or _is_typed_as_one(selection):
            yield selection, True
        elif stat_profile(selection) or any(map(_is_typed_as_one, selection.walk())):
            yield from sort_out(selection)
        else:
            yield selection, False


def _is_typed_as_one(selection: Selection) -> bool:
    return selection.type == "unit" or (selection.type == "model" and not _is_weapon(selection))


def _is_weapon(selection: Selection) -> bool:
    profiles = selection.profiles
    return any(_WEAPON.search(each.kind) for each in profiles) and not any(map(is_stat_profile, profiles))


def members(selection: Selection) -> Iterator[Selection]:
    """The selections that stand for a unit's models. A child's number already covers its parent's."""
    if selection.type == "model" and not _is_weapon(selection):
        yield selection
    else:
        for child in selection.children:
            yield from members(child)


def abilities(selection: Selection) -> list[str]:
    named = [*selection.rules, *(each.name for each in selection.profiles if _ABILITY.search(each.kind))]
    return list(dict.fromkeys(filter(None, named)))

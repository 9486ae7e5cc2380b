"""Telling fighters from gear in a BattleScribe tree, where a selection's `type` cannot be trusted."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules.kit.rosters import cells
from rules.kit.rosters.readers.selections import Profile, Selection

_FIGHTER = re.compile(r"(model|unit|hero|warrior|fighter|operative|character|vehicle|perfil|profile|stat)s?")
_BODY = {"m", "move", "movement", "w", "wounds", "health", "t", "toughness", "acciones", "dureza"}
_WEAPON = re.compile(r"weapon|\barmas?\b", re.IGNORECASE)
_ABILITY = re.compile(r"abilit|habilidad|skill|special rule", re.IGNORECASE)
_COUNTED = re.compile(
    r"(?:unit size:? )?([1-9]\d?) ?[x×]? (?!(?:gauge|mm|cm|pounder|pdr|cal|inch|lb)\b)(\D.*)", re.IGNORECASE
)
_PLAINLY_COUNTED = re.compile(r"\d+ ?[x×] |\d+ [^(]*(s|men)\b", re.IGNORECASE)
_ARMED = re.compile(r" (?:w/|with |con |\().*", re.IGNORECASE)
_JOINING = re.compile(r"\b(?:and|with|w|two|twin|pair|of|dual|y|con|\d+x?)\b", re.IGNORECASE)


class Member(NamedTuple):
    """So many alike of a unit's models. `profile` is their own, if they have one."""

    selection: Selection
    models: int
    title: str
    profile: Profile | None


def is_stat_profile(profile: Profile) -> bool:
    if _WEAPON.search(profile.kind) or len(profile.figures) < 2:
        return False
    return (
        bool(_FIGHTER.fullmatch(cells.fold(profile.kind)))
        or len(_BODY & {*map(cells.fold, profile.figures)}) > 1
    )


def own_profiles(selection: Selection) -> list[Profile]:
    return list(filter(is_stat_profile, selection.profiles))


def stat_profile(selection: Selection) -> Profile | None:
    """Its own, or else the first below it."""
    return next((profile for each in selection.walk() for profile in own_profiles(each)), None)


def sort_out(parent: Selection) -> Iterator[tuple[Selection, bool]]:
    """Each selection that is a fighter or a unit (True), or that belongs to none (False).

    A heading such as "Warband" is neither: it is passed through, and its own cost is not in what is given.
    """
    for selection in parent.children:
        if own_profiles(selection) or _is_typed_as_one(selection):
            yield selection, True
        elif stat_profile(selection) or any(map(_is_typed_as_one, selection.walk())):
            yield from sort_out(selection)
        else:
            yield selection, False


def _is_typed_as_one(selection: Selection) -> bool:
    return selection.type == "unit" or _is_model(selection)


def _is_model(selection: Selection) -> bool:
    is_weapon = any(_WEAPON.search(each.kind) for each in selection.profiles) and not own_profiles(selection)
    return selection.type == "model" and not is_weapon


def members(unit: Selection) -> list[Member]:
    """A unit's models, or else the selection itself. A child's number already covers its parent's."""
    found = list(_members_under(unit, unit))
    # What is typed as a model may be a whole squad, but its one companion is a mount or a weapon.
    if not found or (_is_model(unit) and sum(member.models for member in found) <= unit.number):
        return [_member(unit, counts=bool(_PLAINLY_COUNTED.match(unit.name)))]
    own = {profile.name for profile in own_profiles(unit)}
    has_company = own and all(member.profile and member.profile.name not in own for member in found)
    return [_member(unit, counts=False), *found] if has_company else found


def perhaps_models(unit: Selection) -> list[Selection]:
    """Of a unit that shows no models: what it has three or more of, and that nothing marks as gear."""
    if unit.type != "unit" or [(each.selection, each.models) for each in members(unit)] != [(unit, 1)]:
        return []
    return [each for each in unit.children if each.number > 2 and not (each.profiles or each.rules)]


def _members_under(parent: Selection, unit: Selection) -> Iterator[Member]:
    for child in parent.children:
        inner = list(_members_under(child, unit))
        if _is_model(child) or (not inner and _is_trooper(child, unit)):
            yield _member(child)
        elif own_profiles(child):  # a kind of model, whose child only counts them
            yield from (each._replace(title=child.name, profile=own_profiles(child)[0]) for each in inner)
        else:
            yield from inner


def _is_trooper(selection: Selection, unit: Selection) -> bool:
    """A model that is typed as an upgrade: it has stats, or the unit's name or one of its profiles'."""
    if own_profiles(selection):
        # One that costs nothing, beside the unit's own stats, is its mount or its damage track.
        stands_alone = any(any(each.costs.values()) for each in selection.walk()) or not own_profiles(unit)
        return selection.number > unit.number or (unit.type == "unit" and stands_alone)
    if _is_model(unit) or any(_WEAPON.search(each.kind) for each in selection.profiles):
        return False
    counted = _COUNTED.fullmatch(selection.name)
    name = _ARMED.sub("", counted[2] if counted else selection.name)
    names = dict.fromkeys([*(each.name for each in own_profiles(unit)), unit.name, "model"], True)
    return cells.match(name, names) is not None


def _member(selection: Selection, *, counts: bool = True) -> Member:
    """With `counts`, a number that its name starts with says how many models it is."""
    counted = _COUNTED.fullmatch(selection.name) if counts else None
    title, each = (counted[2], int(counted[1])) if counted else (selection.name, 1)
    return Member(selection, selection.number * each, title, stat_profile(selection))


def profile_for(member: Member, unit: Selection) -> Profile | None:
    """Its own; or of the unit's, the one with its name, or else the first."""
    listed = {profile.name: profile for profile in own_profiles(unit)}
    named = cells.match(member.title, listed) or cells.match(_ARMED.sub("", member.title), listed)
    return member.profile or named or stat_profile(unit)


def gear(holder: Selection, not_gear: Collection[Selection]) -> Iterator[Selection]:
    """What is under it, without any wrapper that only repeats the names of what it holds."""
    for child in holder.children:
        if child in not_gear:
            continue
        if child.name and not _only_wraps(child):
            yield child
        yield from gear(child, not_gear)


def _only_wraps(selection: Selection) -> bool:
    rest = cells.fold(_JOINING.sub("", selection.name))
    for child in sorted(selection.children, key=lambda each: -len(each.name)):
        if name := cells.fold(_JOINING.sub("", child.name)).removesuffix("s"):
            rest = re.sub(f"{re.escape(name)}s?", "", rest)
    return bool(selection.children) and not rest


def abilities(selection: Selection) -> list[str]:
    named = [*selection.rules, *(each.name for each in selection.profiles if _ABILITY.search(each.kind))]
    return list(dict.fromkeys(filter(None, named)))

"""What `each` goes through, and what `pick` picks from."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.offers import refusal
from rules.game_files.band import Member, band_of
from rules.game_files.book import Game
from rules.game_files.format.effects import Source
from rules.game_files.format.language import Expr
from rules.game_files.records import Fighter
from rules.game_files.roster import belongings, fighters
from rules.game_files.scope import Scope, ref_of


class Candidate(NamedTuple):
    value: str
    scope: Scope  # which is about it

    @property
    def member(self) -> Member | None:
        """If it is a fighter."""
        member = self.scope.focus.member
        return member if member and member.ref == self.value else None


def captives(game: Game, seat: int) -> list[Member]:
    """Those whom the seat holds."""
    held = (each for each in game.everything(Fighter) if each.held_by == seat)
    with game.glancing():
        return [band_of(game, each.seat).members[each.key] for each in held]


def candidates(scope: Scope, source: Source, test: Expr) -> list[Candidate]:
    found = [each for each in _all(scope, source, test) if each.scope.holds(test)]
    if source == "things":
        return [each for each in found if belongings.can_have(scope, scope.book.wares[each.value])]
    if source == "profiles":
        recruits = ((each, fighters.recruit_of(scope.band, each.value)) for each in found)
        return [
            each
            for each, one in recruits
            if not refusal(fighters.require_available, scope.game, scope.band, one)
        ]
    return found


def _tags_needed(scope: Scope, test: Expr) -> frozenset[str] | None:
    """A test that starts with `it.has(…)` or `it == x` need not be put to the whole catalogue."""
    match (
        test.tree.values[0]
        if isinstance(test.tree, ast.BoolOp) and isinstance(test.tree.op, ast.And)
        else test.tree
    ):
        case ast.Call(ast.Attribute(ast.Name("it"), "has"), tags) | ast.Compare(
            ast.Name("it"), [ast.Eq()], tags
        ):
            if all(
                isinstance(tag, ast.Constant | ast.Name) and getattr(tag, "id", "") != "it" for tag in tags
            ):
                return frozenset(str(scope.of_node(tag)) for tag in tags)
    return None


def _all(scope: Scope, source: Source, test: Expr) -> Iterator[Candidate]:
    band, book = scope.band, scope.book
    match source:
        case "fighters" | "models":
            for member in band.active:
                yield from [Candidate(member.ref, scope.on(member))] * (
                    member.fighter.models if source == "models" else 1
                )
        case "roster":
            yield from (Candidate(each.ref, scope.on(each)) for each in band.living)
        case "captives":
            yield from (Candidate(each.ref, scope.on(each)) for each in captives(scope.game, band.gang.seat))
        case "gear":
            for held in (scope.focus.member or band).held:
                if held.item:
                    yield Candidate(ref_of(held), scope.about(held))
        case "things":
            yield from (
                Candidate(each.id, scope.about(each)) for each in book.wares_with(_tags_needed(scope, test))
            )
        case "profiles" | "all-profiles":
            for id, _ in book.profiles_of(band.gang.faction):
                if thing := scope.thing(id):
                    yield Candidate(id, scope.about(thing))

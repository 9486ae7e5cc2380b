"""What each fighter has done, in figures."""

from collections.abc import Sequence

from aftermath.careers import milestones
from aftermath.careers.annals import Annals, FighterNamed, Outing
from aftermath.careers.milestones import Milestone
from campaigns.access import Access
from rules.core.values import Value


class FighterDeeds(Value, frozen=True, kw_only=True):
    """Of settled battles. `victims` and `felled` count models, and `captures` the times it was taken."""

    fighter: FighterNamed
    battles: int
    won: int
    victims: int
    felled: int
    captures: int
    advances: int


def victims_in(outings: Sequence[Outing]) -> int:
    return sum(len(each.victims) + each.appearance.monsters for each in outings)


def totals(fighter: FighterNamed, outings: Sequence[Outing], passed: Sequence[Milestone]) -> FighterDeeds:
    return FighterDeeds(
        fighter=fighter,
        battles=len(outings),
        won=sum(fighter.seat in each.battle.winners for each in outings),
        victims=victims_in(outings),
        felled=sum(each.appearance.fell for each in outings),
        captures=sum(each.kind == "capture" for each in passed),
        advances=sum(each.kind == "advance" for each in passed),
    )


def everyones_deeds(access: Access) -> list[FighterDeeds]:
    """Of every fighter that the viewer may see, living or not, by seat and key."""
    annals = Annals(access.game)
    passed = milestones.advances_and_captures(access, annals)
    return [
        totals(annals.named(fighter), annals.outings.get(who, ()), passed.get(who, ()))
        for who, fighter in annals.everyone().items()
    ]

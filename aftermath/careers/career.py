"""One fighter's story."""

from collections import Counter

from django.http import Http404

from aftermath.careers import epitaphs, milestones
from aftermath.careers.annals import Annals, BattleFought, FighterNamed, Outing
from aftermath.careers.deeds import FighterDeeds, totals
from aftermath.careers.epitaphs import Grave
from aftermath.careers.milestones import Milestone
from campaigns.access import Access
from rules.core.appearances import Who
from rules.core.values import Value


class Foe(Value, frozen=True):
    fighter: FighterNamed
    times: int


class Nemesis(Value, frozen=True):
    """Whoever has felled it most often, or of equals the latest. `repaid` is the other way round."""

    fighter: FighterNamed
    times: int
    repaid: int


class Episode(Value, frozen=True, kw_only=True):
    """A battle with what came of it, or else what happened in a turn away from any."""

    turn: int
    battle: BattleFought | None = None
    victims: list[Foe] = []
    monsters: int = 0
    fell: int = 0
    how: str = ""
    felled_by: list[Foe] = []
    milestones: list[Milestone] = []


class Career(Value, frozen=True):
    """`episodes` run from the first. Only the dead have a `grave`."""

    deeds: FighterDeeds
    nemesis: Nemesis | None
    grave: Grave | None
    episodes: list[Episode]


def career(access: Access, asked: Who) -> Career:
    annals = Annals(access.game)
    if not annals.fighter(asked) or (fighter := annals.fighter(who := annals.latest(asked))) is None:
        raise Http404("That gang has no such fighter.")
    outings, passed = annals.outings.get(who, []), milestones.of_one(access, annals, who)
    dead = fighter.status == "dead"
    return Career(
        totals(annals.named(fighter), outings, passed),
        _nemesis(annals, outings),
        epitaphs.grave(annals, fighter, epitaphs.written(access.campaign)) if dead else None,
        _episodes(annals, outings, passed),
    )


def _nemesis(annals: Annals, outings: list[Outing]) -> Nemesis | None:
    latest_first = Counter(who for each in reversed(outings) for who in each.appearance.by)
    for who, times in latest_first.most_common():
        if foe := annals.fighter(who):
            return Nemesis(annals.named(foe), times, sum(each.victims.count(who) for each in outings))
    return None


def _episodes(annals: Annals, outings: list[Outing], passed: list[Milestone]) -> list[Episode]:
    """A milestone goes with the last battle that was reported before it, if that was in the same turn."""
    placed = {
        (battle.turn, battle.reported_at, battle.key): Episode(
            turn=battle.turn,
            battle=annals.fought(battle, appearance.who.seat),
            victims=[Foe(*each) for each in annals.counted(victims)],
            monsters=appearance.monsters,
            fell=appearance.fell,
            how=appearance.how,
            felled_by=[Foe(*each) for each in annals.counted([*appearance.by])],
        )
        for battle, appearance, victims in outings
    }
    for each in passed:
        before = [place for place in placed if place[0] == each.turn and place[1] <= each.entry]
        episode = placed.setdefault(max(before, default=(each.turn, 0, 0)), Episode(turn=each.turn))
        episode.milestones.append(each)
    return [placed[place] for place in sorted(placed)]

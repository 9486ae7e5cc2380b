"""The words over a dead fighter: worked out from its career, unless its player has written some."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404
from django.utils.text import capfirst

from aftermath.careers.annals import Annals, BattleFought, FighterNamed
from aftermath.careers.deeds import victims_in
from aftermath.careers.models import LONGEST_EPITAPH, Epitaph
from campaigns.access import Access
from campaigns.ledger import locked
from campaigns.models import Campaign, Entry
from rules.core import words
from rules.core.appearances import Who
from rules.core.errors import Refused
from rules.core.records import Fighter
from rules.core.values import Value

PAGE_SIZE = 48


class Grave(Value, frozen=True, kw_only=True):
    """`written` says whether the epitaph is a player's own. `turn` is 0 if it is not known."""

    fighter: FighterNamed
    turn: int
    fate: str
    epitaph: str
    written: bool
    battle: BattleFought | None
    felled_by: FighterNamed | None


class Wall(Value, frozen=True):
    """`count` is of all the dead, and `next` the page to ask for if there are more."""

    count: int
    fallen: list[Grave]
    next: int | None


def _standing(campaign: Campaign) -> QuerySet[Epitaph]:
    """Without those whose fighter was undone."""
    undone = Entry.objects.filter(campaign=campaign.pk, number=OuterRef("joined"), undone_by__isnull=False)
    return Epitaph.objects.filter(~Exists(undone), campaign=campaign.pk)


def written(campaign: Campaign) -> dict[Who, str]:
    rows = _standing(campaign).values_list("seat", "fighter", "text")
    return {Who(seat, key): text for seat, key, text in rows}


def may_write(access: Access, seat: int) -> bool:
    return access.organizer or bool(access.member and access.member.seat_key == seat)


def write(access: Access, who: Who, text: str) -> None:
    """With no text, the one that is worked out comes back."""
    if not may_write(access, who.seat):
        raise PermissionDenied("Only its player or an organizer can write an epitaph.")
    assert access.member
    text = text.strip() and words.typed(text, "text", "An epitaph", LONGEST_EPITAPH)
    with locked(access.campaign) as ledger:
        access.refresh()
        if (fighter := access.game.peek(Fighter, who.key, who.seat)) is None:
            raise Http404("That gang has no such fighter.")
        if text and fighter.status != "dead":
            raise Refused(f"{fighter.name} is not dead.", code="stale")
        campaign = ledger.campaign
        _standing(campaign).filter(seat=who.seat, fighter=who.key).delete()
        if text:
            made = Entry.objects.concerning(campaign, *who).filter(kind=Entry.Kind.COMMAND, undone_by=None)
            Epitaph.objects.create(
                campaign=campaign,
                seat=who.seat,
                fighter=who.key,
                joined=made.values_list("number", flat=True).last() or 0,
                text=text,
                author=access.member.user,
            )
        access.campaign.touch()


def grave(annals: Annals, fighter: Fighter, own_words: dict[Who, str]) -> Grave:
    who, end = Who(fighter.seat, fighter.key), annals.end(fighter)
    blows = end.fall.appearance if end.fall else None
    # One of a group fell to a known hand only if they all did.
    sure = blows and len(set(blows.by)) == 1 and len(blows.by) == blows.fell
    culprit = annals.fighter(blows.by[0]) if blows and sure else None
    return Grave(
        fighter=annals.named(fighter),
        turn=end.turn,
        fate=capfirst(end.fate),
        epitaph=own_words.get(who) or _worked_out(annals, fighter, culprit),
        written=who in own_words,
        battle=end.fall and annals.fought(end.fall.battle, fighter.seat),
        felled_by=annals.named(culprit) if culprit else None,
    )


def _worked_out(annals: Annals, fighter: Fighter, culprit: Fighter | None) -> str:
    outings = annals.outings.get(Who(fighter.seat, fighter.key), [])
    battle, victims = annals.game.ruleset.words["battle"], victims_in(outings)
    fought = words.count(len(outings), battle)
    group = annals.fighter(Who(fighter.seat, fighter.came_from)) if fighter.came_from else None
    if not outings:
        life = f"Stood in the ranks of {group.name}." if group else "Gone before a deed was written down."
    elif victims:
        life = f"Felled {words.count(victims, 'foe')} in {fought}."
    elif len(outings) == 1:
        life = f"One {battle} was all there was."
    else:
        life = f"Stood with the {annals.game.ruleset.words['gang']} through {fought}."
    if rose := sum(each.appearance.fell > 0 for each in outings[:-1]):
        life += f" Got up again {({1: 'once', 2: 'twice'}).get(rose, f'{rose} times')}."
    if culprit is None:
        return life
    old_score = any(Who(culprit.seat, culprit.key) in each.victims for each in outings[:-1])
    return f"{life} {culprit.name} {'had an old score to settle' if old_score else 'had the last word'}."


def wall(access: Access, page: int = 1) -> Wall:
    """The latest first."""
    annals = Annals(access.game)
    dead = [each for each in annals.everyone().values() if each.status == "dead"]
    dead.sort(key=lambda each: -annals.end(each).turn)
    own_words, last = written(access.campaign), page * PAGE_SIZE
    graves = [grave(annals, each, own_words) for each in dead[last - PAGE_SIZE : last]]
    return Wall(len(dead), graves, page + 1 if len(dead) > last else None)

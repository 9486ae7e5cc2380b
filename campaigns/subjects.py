"""What a photo or a story can be about, named in a way that outlasts a league's fresh copy of each list."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import Http404

from campaigns.access import Access
from campaigns.models import Campaign, Entry
from campaigns.pages.base import page_url
from campaigns.store import Store
from rules.core.records import Battle, Fighter, Gang, Record, gang_scope
from rules.engine.game import Game
from rules.kit import battles

Tag = tuple[str, int, int]  # kind, seat and number


class Subject(NamedTuple):
    """`number` is the key that it began with, and `key` the one that it has now. A battle's `seat` is 0."""

    kind: str
    seat: int
    number: int
    key: int
    name: str
    keepers: tuple[int, ...]  # the seats that may add to it
    gang: int = 0  # the list that a fighter is on
    hidden: bool = False

    @property
    def tag(self) -> Tag:
        return self.kind, self.seat, self.number


def gang_number(game: Game, gang: Gang) -> int:
    """In a league, all of a seat's lists are one gang."""
    return 0 if "league" in game.ruleset.features else gang.key


def of_gang(game: Game, gang: Gang) -> Subject:
    return Subject(Gang.kind, gang.seat, gang_number(game, gang), gang.key, gang.name, (gang.seat,))


def of_fighter(access: Access, fighter: Fighter) -> Subject:
    seat, number = fighter.seat, access.first_key(fighter)
    return Subject(
        Fighter.kind, seat, number, fighter.key, fighter.name, (seat,), fighter.gang, fighter.hidden
    )


def of_battle(game: Game, battle: Battle) -> Subject:
    return Subject(Battle.kind, 0, battle.key, battle.key, battles.title(game, battle), battle.seats)


def find(access: Access, seat: int = 0, key: int | None = None, battle: int | None = None) -> Subject:
    """A seat's gang, its fighter with that key, or a battle, if this person may see it."""
    game = access.game
    if battle is not None:
        if fought := game.peek(Battle, battle, battle):
            return of_battle(game, fought)
    elif key is not None:
        if fighter := game.peek(Fighter, key, seat):
            return of_fighter(access, fighter)
    elif gang := game.peek_gang(seat):
        return of_gang(game, gang)
    raise Http404("There is no such thing in this campaign.")


def _exists(whole: Game, tag: Tag) -> bool:
    """In a game that has all its secrets."""
    kind, seat, number = tag
    if kind == Battle.kind:
        return whole.peek(Battle, number, number) is not None
    if kind == Gang.kind:
        return any(gang_number(whole, gang) == number for gang in whole.scan(Gang, seat))
    return any(fighter.first_key == number for fighter in whole.scan(Fighter, seat))


class Finder:
    """The subjects that one person may see: those that are in their censored game."""

    def __init__(self, access: Access) -> None:
        self.access = access
        self._fighters: dict[int, list[Subject]] = {}

    def fighters_of(self, seat: int) -> list[Subject]:
        if seat not in self._fighters:
            fighters = self.access.game.scan(Fighter, seat)
            self._fighters[seat] = [of_fighter(self.access, fighter) for fighter in fighters]
        return self._fighters[seat]

    def tagged(self, tag: Tag, gang: int) -> Subject | None:
        """As it is on the list with the key `gang`, or on a later one."""
        game, (kind, seat, number) = self.access.game, tag
        if kind == Battle.kind:
            battle = game.peek(Battle, number, number)
            return of_battle(game, battle) if battle else None
        if kind == Gang.kind:
            found = [of_gang(game, each) for each in game.scan(Gang, seat)]
        else:
            found = self.fighters_of(seat)
        same = (each for each in found if each.tag == tag and gang <= each.gang)
        return max(same, key=lambda each: (each.gang, each.key), default=None)


def home_of(access: Access, subject: Subject) -> str:
    if subject.kind == Battle.kind:
        return page_url(access, "battle", subject.key)
    gang = access.game.peek_gang(subject.seat)
    if subject.kind == Fighter.kind and gang and gang.key == subject.gang:
        return page_url(access, "fighter", subject.seat, subject.key)
    return page_url(access, "any_gang", subject.seat)


def has_secret_models(campaign: Campaign) -> bool:
    return campaign.ruleset.kinds[Fighter.kind].hidden is not Record.hidden


def tell_pages(campaign: Campaign, subject: Subject | None, kind: str = "") -> None:
    """Of a change to what is attached. A rival's page that was redrawn for no cause would betray a secret."""
    if not (subject.hidden if subject else kind == Fighter.kind and has_secret_models(campaign)):
        campaign.touch()


def detach_from_what_is_undone(entry: Entry, attached: QuerySet[Any]) -> None:
    """Only an undo frees a key, which the next gang, fighter or battle is then given."""
    if entry.kind != Entry.Kind.UNDO:
        return
    whole = Game(entry.campaign.ruleset, Store(entry.campaign))
    rows = attached.filter(campaign=entry.campaign, attached=True)
    for kind, seat, number in set(rows.values_list("kind", "seat", "number")):
        concerned = kind == Battle.kind or gang_scope(seat) in entry.writes
        if concerned and not _exists(whole, (kind, seat, number)):
            rows.filter(kind=kind, seat=seat, number=number).update(attached=False)

"""What one request may see of a campaign, and do in it. Pages and the API both start here."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Subquery
from django.http import Http404

from campaigns.ledger import ARCHIVED
from campaigns.membership import find_member
from campaigns.models import Campaign, Entry, Member
from campaigns.models.ledger import EntryQuerySet
from campaigns.news import EVERYTHING, SECRETS, Watch
from campaigns.play import Actor, play, under_way
from campaigns.prepared import prepared
from campaigns.read_cache import ReadCache
from campaigns.snapshot import snapshot
from campaigns.store import Store
from rules.core import basis
from rules.core.dice import SecretDice
from rules.core.display import Task
from rules.core.errors import Refused
from rules.core.log import Line
from rules.core.offers import Offer, refusal
from rules.core.records import ENDED, Fighter, Seat
from rules.core.values import replace
from rules.engine import foresight, run
from rules.engine.game import Game
from rules.engine.groups import Source
from rules.engine.inputs import Command
from rules.engine.parsing import parse_command
from rules.engine.secrets import Censored, Viewer, shown
from rules.kit import turns

_TO_TELL = Entry.objects.to_tell()

T = TypeVar("T")

# A higher app that knows more than the rules do, as the tracker does, adds to these.
offer_amenders: list[Callable[["Access", list[Offer]], list[Offer]]] = []
command_checks: list[Callable[["Access", Command, basis.Basis | None], None]] = []


@dataclass(frozen=True)
class Told:
    """A ledger entry, with the lines of it that a viewer may see. Only members are told its author."""

    entry: Entry
    lines: list[Line]
    signed: bool = True

    @property
    def author(self) -> str | None:
        return self.entry.author if self.signed else None


@dataclass
class Access:
    """With no member it is a spectator's. `seat` is the one being played: 0 for none."""

    campaign: Campaign
    member: Member | None = None
    seat: int = 0
    link: str = ""  # the code of the spectator link, if that is how they came

    @classmethod
    def through(cls, link: str, news: Subquery | None = None) -> "Access":
        if (campaign := Campaign.objects.with_news(news, spectator_token=link)) is None:
            raise Http404
        return cls(campaign, link=link)

    @classmethod
    def of(
        cls,
        user: AbstractBaseUser | AnonymousUser,
        campaign_id: int,
        acting_for: str | int | None = None,
        news: Subquery | None = None,
    ) -> "Access":
        """To anyone who is not in it, a campaign does not exist."""
        if not user.is_authenticated or (member := find_member(campaign_id, user.pk)) is None:
            raise Http404
        if news and (latest := Campaign.objects.with_news(news, pk=campaign_id)):
            member.campaign = latest
        access = cls(member.campaign, member, member.seat_key)
        if acting_for and str(acting_for) != str(access.seat):
            access.act_for(str(acting_for))
        return access

    def act_for(self, seat: str) -> None:
        if not self.organizer:
            raise PermissionDenied("Only an organizer can act for another player.")
        known = {str(place.key): place.key for place in self.game.scan(Seat)}
        if seat not in known:
            raise Http404("That gang is not in this campaign.")
        self.seat = known[seat]

    @property
    def organizer(self) -> bool:
        return bool(self.member and self.member.is_organizer)

    @property
    def has_pages(self) -> bool:
        """Whether there is anywhere to link to. From a file there is not."""
        return bool(self.member or self.link)

    @cached_property
    def players(self) -> dict[int, str]:
        """The account that plays each seat. Only members are told."""
        return self.kept(_players) if self.member else {}

    def kept(self, read: Callable[[Campaign], T]) -> T:
        """For what is outside the records, and changes only with a `touch()` or with news for all."""
        source = self._source
        return source.kept(read, self.campaign) if isinstance(source, ReadCache) else read(self.campaign)

    def require_organizer(self) -> None:
        if not self.organizer:
            raise PermissionDenied("Only an organizer can do that.")

    @property
    def acting(self) -> bool:
        """Whether an organizer is playing somebody else's seat."""
        return bool(self.member) and self.seat != (self.member and self.member.seat_key)

    def watch(self, topic: str = EVERYTHING) -> Watch:
        """A narrower topic is for the pages of one's own seat."""
        own = self.member.seat_key if self.member else 0
        if self.organizer and not own:
            return Watch(0, SECRETS)
        return Watch(own, topic if own and not self.acting else EVERYTHING)

    @property
    def edition(self) -> int:
        """Goes up with anything that this person may know of."""
        return self.watch().count(self.campaign)

    @cached_property
    def _source(self) -> Source:
        return Store(self.campaign)

    @contextmanager
    def looking(self) -> Iterator[None]:
        """Inside this block, `game` and every query show one moment, and no command may be given.

        Within a transaction, the campaign has to be locked.
        """
        if isinstance(self._source, ReadCache):
            yield
            return
        self.refresh()
        try:
            with snapshot():
                self._source = ReadCache(self.campaign)
                yield
        finally:
            self.refresh()

    @cached_property
    def _whole(self) -> Game:
        return Game(self.campaign.ruleset, self._source)

    @cached_property
    def viewer(self) -> Viewer:
        whole = self._whole
        own = self.member.seat_key if self.member else 0
        seats = {own} - {0}
        if self.organizer and own:
            seats |= {seat.key for seat in whole.scan(Seat) if seat.opened_turn == whole.turn}
        return Viewer(frozenset(seats), self.organizer and not own, whole.turn, whole.state.phase == ENDED)

    @cached_property
    def game(self) -> Game:
        """The state, with the secrets that this viewer does not know taken out."""
        game: Game = Game(self.campaign.ruleset, Censored(self._source, self.viewer))
        game.under_way = under_way(self.campaign)
        return game

    @cached_property
    def task(self) -> Task | None:
        return turns.task(self.game, self.seat) if self.seat else None

    def first_key(self, fighter: Fighter) -> int:
        """Of one that is in `game`. It can be a secret, so it is for finding things by and never shown."""
        return (self._whole.peek(Fighter, fighter.key, fighter.seat) or fighter).first_key

    def offers(self, *places: str, seat: int | None = None, fighter: int | None = None) -> list[Offer]:
        """With a `fighter`, those that are about another may be left out."""
        wanted: Collection[str] | None = places or None
        seat = self.seat if seat is None else seat
        self.game.about_fighter = fighter
        offers = self._amended(run.offers(self.game, seat, organizer=self.organizer, places=wanted))
        return [replace(offer, refusal=ARCHIVED) for offer in offers] if self.campaign.archived else offers

    def _amended(self, offers: Iterable[Offer]) -> list[Offer]:
        listed = list(offers)
        for amend in offer_amenders:
            listed = amend(self, listed)
        return listed

    def _check(self, command: Command, given: object, drawn_from: basis.Basis | None) -> None:
        """Stands between a command and the rules, and sees only what its sender may. `given` is as sent."""
        seat = command.given_for(self.seat, organizer=self.organizer)
        if seat and self.acting and not self.viewer.knows(seat):
            run.ready(self.game, type(command), seat)  # nobody overwrites what is hidden from them
        for check in command_checks:
            check(self, command, drawn_from)
        if drawn_from is not None:
            self.game.about_fighter = (
                key if isinstance(key := getattr(command, "fighter", None), int) else None
            )
            offers = [*run.offers_of(self.game, type(command), seat), *command.unlisted_offers(self.game)]
            basis.require_unchanged(self._amended(offers), given, drawn_from)

    def preview(self, data: Any) -> str:
        """What would follow from a command, in words, or a refusal. Nothing is changed or rolled."""
        data, drawn_from = basis.split(data)
        command = parse_command(self.game.ruleset, data)
        Actor(self.member, self.seat).check_may_give(command)
        seat = command.given_for(self.seat, organizer=self.organizer)
        run.ready(self.game, type(command), seat)
        self._check(command, data, drawn_from)
        return foresight.preview(self.game, command, seat)

    def give(self, data: Any, key: str) -> Entry:
        """Read a command and play it. Afterwards `game` shows what it did."""
        data, drawn_from = basis.split(data)
        command = parse_command(self.campaign.ruleset, data)

        def guard(store: Store) -> Source:
            self.refresh()
            self._source = source = ReadCache(store.campaign, store)
            self._check(command, data, drawn_from)
            return source

        try:
            return play(self.campaign, command, Actor(self.member, self.seat), key, guard).entry
        except Refused as refused:
            if self._gives_away(command, refused):
                raise Refused("One of this player's secrets stands in the way. Open them to see.") from None
            raise
        finally:
            self.refresh()

    def _gives_away(self, command: Command, refused: Refused) -> bool:
        """Whether an organizer acting for a rival could not have foreseen a refusal from what they know."""
        self.refresh()
        if not self.acting or command.who == "organizer" or refused.code in ("stale", "key-reused"):
            return False
        if self.viewer.knows(self.seat):
            return False
        trial = Game(self.campaign.ruleset, self.game.source, SecretDice(b""))
        return refusal(run.run, trial, command, self.seat) != refused.message

    def refresh(self) -> None:
        for name in ("_source", "_whole", "viewer", "game", "task", "players"):
            vars(self).pop(name, None)

    @property
    def entries(self) -> EntryQuerySet:
        """The ledger, newest first, without the entries that are private to others."""
        return _entries(self.campaign.pk, self._secrets_known)

    @property
    def _secrets_known(self) -> frozenset[int] | None:
        return None if self.viewer.referee else self.viewer.seats

    def latest(self, count: int, concerning: int = 0) -> list[Entry]:
        """The newest of `entries`, or of those that touched one seat's gang."""
        return _latest(self.campaign.pk, self._secrets_known, count, concerning)

    def tell(self, entries: Iterable[Entry]) -> list[Told]:
        told = ((entry, [line for line in entry.log if shown(line, self.viewer)]) for entry in entries)
        return [Told(entry, lines, signed=bool(self.member)) for entry, lines in told if lines]


def _entries(campaign: int, seats: frozenset[int] | None) -> EntryQuerySet:
    entries = _TO_TELL.filter(campaign=campaign)
    return entries if seats is None else entries.known_to(seats)


@prepared
def _latest(campaign: int, seats: frozenset[int] | None, count: int, concerning: int) -> EntryQuerySet:
    entries = _entries(campaign, seats)
    return (entries.concerning(campaign, concerning) if concerning else entries.defer("reads", "writes"))[
        :count
    ]


def _players(campaign: Campaign) -> dict[int, str]:
    members = Member.objects.filter(campaign=campaign.pk).values_list("seat__key", "user__username")
    return {seat: username for seat, username in members if seat and username}

"""What one request may see of a campaign, and do in it. Pages and the API both start here."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Entry, Member
from campaigns.models.ledger import EntryQuerySet
from campaigns.play import Actor, play
from campaigns.store import Store
from rules.dice import SecretDice
from rules.engine import run
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.engine.parsing import parse_command
from rules.errors import Refused
from rules.forms import Offer, refusal
from rules.log import Line
from rules.records import ENDED, Seat
from rules.secrets import Censored, Viewer, shown


@dataclass(frozen=True)
class Told:
    """A ledger entry, with the lines of it that a viewer may see."""

    entry: Entry
    lines: list[Line]


@dataclass
class Access:
    """With no member it is a spectator's. `seat` is the one being played: 0 for none."""

    campaign: Campaign
    member: Member | None = None
    seat: int = 0

    @classmethod
    def of(
        cls, user: AbstractBaseUser | AnonymousUser, campaign_id: int, acting_for: str | int | None = None
    ) -> "Access":
        """To anyone who is not in it, a campaign does not exist."""
        if not user.is_authenticated:
            raise Http404
        members = Member.objects.select_related("campaign", "seat")
        member = get_object_or_404(members, campaign__pk=campaign_id, user=user.pk)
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
    def acting(self) -> bool:
        """Whether an organizer is playing somebody else's seat."""
        return bool(self.member) and self.seat != (self.member and self.member.seat_key)

    @cached_property
    def _store(self) -> Store:
        return Store(self.campaign)

    @cached_property
    def viewer(self) -> Viewer:
        whole = Game(self.campaign.ruleset, self._store)
        own = self.member.seat_key if self.member else 0
        seats = {own} - {0}
        if self.organizer and own:
            seats |= {seat.key for seat in whole.scan(Seat) if seat.opened_turn == whole.turn}
        return Viewer(frozenset(seats), self.organizer and not own, whole.turn, whole.state.phase == ENDED)

    @cached_property
    def game(self) -> Game:
        """The state, with the secrets that this viewer does not know taken out."""
        return Game(self.campaign.ruleset, Censored(self._store, self.viewer))

    def offers(self, *places: str, seat: int | None = None) -> list[Offer]:
        wanted: Collection[str] | None = places or None
        return list(
            run.offers(
                self.game, self.seat if seat is None else seat, organizer=self.organizer, places=wanted
            )
        )

    def give(self, data: Any, key: str) -> Entry:
        """Read a command and play it. Afterwards `game` shows what it did."""
        command = parse_command(self.campaign.ruleset, data)
        try:
            return play(self.campaign, command, Actor(self.member, self.seat), key).entry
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
        for name in ("_store", "viewer", "game"):
            vars(self).pop(name, None)

    @property
    def entries(self) -> EntryQuerySet:
        """The ledger, newest first, without what is never served."""
        entries = (
            Entry.objects.filter(campaign=self.campaign)
            .select_related("member__user", "turn")
            .order_by("-number")
        )
        return entries.defer("command", "changes", "turn__secret", "turn__standings")

    def tell(self, entries: Iterable[Entry]) -> list[Told]:
        told = (Told(entry, [line for line in entry.log if shown(line, self.viewer)]) for entry in entries)
        return [each for each in told if each.lines]

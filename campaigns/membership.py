"""Starting a campaign, and who is in it."""

import uuid
from typing import Any

from django.core import signing
from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.http import Http404

from accounts.models import User
from campaigns.games import catalogue, editions
from campaigns.ledger import Ledger, locked, open_turn
from campaigns.models import Campaign, Member, Seat
from campaigns.models.campaigns import link_token
from campaigns.play import Actor, play
from campaigns.prepared import prepared
from campaigns.store import Store
from rules.core import records
from rules.core.errors import Refused
from rules.core.log import Line
from rules.core.records import ENDED
from rules.engine.game import Game
from rules.engine.ruleset import Ruleset
from rules.games import registry
from rules.kit.schedule import OPEN, SWITCH
from rules.kit.seats import MOST_SEATS, AddSeat, RemoveSeat, is_vacated
from rules.kit.settings import ChangeSettings

member_leaving = Signal()  # with `member`, who still has their user and role, inside the transaction


@transaction.atomic
def create_campaign(
    name: str, game: Ruleset | str, organizer: User | None, *, seed: int | None = None
) -> Campaign:
    """`game` is a ruleset, or the id of a shipped one."""
    ruleset = registry.ruleset(game) if isinstance(game, str) else game
    campaign = Campaign.objects.create(
        name=name, ruleset_id=ruleset.id, edition_id=editions.store(ruleset), seed=seed
    )
    open_turn(campaign, serial=1, number=0)
    if organizer:
        campaign.members.create(user=organizer, is_organizer=True)
    return campaign


def check_schedule(ruleset: Ruleset, schedule: str) -> None:
    if schedule == OPEN and SWITCH not in ruleset.switches:
        raise Refused(
            f"{ruleset.name} is played in {ruleset.words['turn']}s, and has no open play.", field="schedule"
        )


@transaction.atomic
def start(organizer: User, name: str, ruleset: Ruleset, plays: bool, schedule: str = "") -> Campaign:
    """With no `schedule`, it has the game's usual one."""
    check_schedule(ruleset, schedule)
    campaign = create_campaign(name, ruleset, organizer)
    if schedule not in ("", catalogue.usual_schedule(ruleset)):
        play(campaign, ChangeSettings(switches={SWITCH: schedule}), Actor(campaign.members.get()), "schedule")
    if plays:
        join(campaign, organizer)
    return campaign


def add_seat(campaign: Campaign, by: Member | None, key: str) -> Seat:
    """A seat with no player yet. Until somebody claims it, the organizers run it."""
    entry = play(campaign, AddSeat(), Actor(by, trusted=True), key).entry
    return Seat.objects.get(campaign=campaign, key=entry.changes[0]["key"])


def log(ledger: Ledger, by: Member | None, what: str, text: str, seat: int = 0) -> None:
    """A line for everyone, which cannot be undone. It must name no account, since those can be deleted."""
    ledger.append([], [Line(text, seat)], member=by, key=f"{what}-{uuid.uuid4()}", command={"command": what})


def _called(ledger: Ledger, member: Member) -> str:
    if not member.seat:
        return "An organizer who does not play" if member.is_organizer else "A member who does not play"
    if gang := Game(ledger.campaign.ruleset, ledger.store).peek_gang(member.seat_key):
        return f"The player of {gang.name}"
    return f"The player in seat {member.seat_key}"


def check_may_join(campaign: Campaign, user: User | None, claiming: int = 0) -> None:
    """Refuse now what `join` would. With no user, it is asked for somebody who has yet to sign up."""
    member = campaign.members.filter(user=user).first() if user else None
    own = member.seat_key if member else 0
    if own and claiming in (0, own):
        return
    game = Game(campaign.ruleset, Store(campaign))
    if campaign.archived:
        raise Refused("This campaign is archived, so nobody can join it.")
    if user and campaign.members.filter(kept_out=user).exists():
        raise Refused("You were removed from this campaign. One of its organizers can let you back in.")
    if claiming:
        _unclaimed(campaign, claiming)
        if is_vacated(game.seat(claiming)):
            raise Refused("That seat has been removed.")
        if gang := game.peek_gang(own):
            raise Refused(f"You play {gang.name} in this campaign already, so you cannot claim another.")
    elif game.state.phase == ENDED:
        raise Refused("This campaign has ended, so nobody can join it.")
    elif len(game.scan(records.Seat)) >= MOST_SEATS:
        raise Refused(f"This campaign is full: it has room for {MOST_SEATS} players.")


def join(campaign: Campaign, user: User, *, claiming: int = 0) -> Member:
    """Give a user a new seat, or the unclaimed one with the key `claiming`. Joining twice is harmless.

    A claim takes the place of a seat in which they have founded nothing.
    """
    with locked(campaign) as ledger:
        check_may_join(ledger.campaign, user, claiming)
        member, is_new = campaign.members.get_or_create(user=user)
        if not (own := member.seat_key):
            _seat(ledger, member, claiming, has_seen_secrets=not is_new and ledger.campaign.version > 0)
        elif claiming not in (0, own):
            _seat(ledger, member, claiming, has_seen_secrets=False)
            if Game(campaign.ruleset, ledger.store).state.phase != ENDED:
                remove_seat(campaign, own, member, f"vacate-{ledger.next_number}")
        return member


def remove_seat(campaign: Campaign, seat: int, by: Member | None, key: str) -> None:
    """One with neither a player nor a gang."""
    with locked(campaign):
        if holder := campaign.members.filter(seat__key=seat).first():
            raise Refused(f"That is the seat of {holder}. Remove them first, under Manage.")
        play(campaign, RemoveSeat(seat), Actor(by, trusted=True), key)


def _seat(ledger: Ledger, member: Member, claiming: int, *, has_seen_secrets: bool) -> None:
    campaign = ledger.campaign
    member.seat = (
        _unclaimed(campaign, claiming)
        if claiming
        else add_seat(campaign, member, f"join-{ledger.next_number}")
    )
    member.save(update_fields=["seat"])
    referee = "An organizer" if member.is_organizer else "A former organizer"
    who = f"{referee}, who could see every secret," if has_seen_secrets else "A new player"
    if claiming:
        gang = Game(campaign.ruleset, ledger.store).peek_gang(claiming)
        log(ledger, member, "claim", f"{who} claims {gang.name if gang else f'seat {claiming}'}.", claiming)
    elif has_seen_secrets:
        log(ledger, member, "take-seat", f"{who} starts to play.", member.seat_key)


def invite_makes_accounts(code: str) -> bool:
    """It makes no more of them than a campaign has seats."""
    works = Campaign.objects.reachable().filter(invite_token=code, archived=False).exists()
    return works and User.objects.filter(invite=code).count() < MOST_SEATS


def claim_code(campaign: Campaign, seat: int) -> str:
    """With the invite, it hands over this seat."""
    return _claims(campaign).sign(str(seat))


def claimed_seat(campaign: Campaign, code: str) -> int:
    try:
        return int(_claims(campaign).unsign(code))
    except signing.BadSignature:
        raise Http404("That claim is not for this invite.") from None


def _claims(campaign: Campaign) -> signing.Signer:
    return signing.Signer(salt=f"claim {campaign.invite_token}", sep=".")


def _unclaimed(campaign: Campaign, key: int) -> Seat:
    seat = Seat.objects.filter(campaign=campaign, key=key, member=None).first()
    if seat is None:
        raise Refused("Somebody has claimed that gang already.")
    return seat


def set_organizer(member: Member, is_organizer: bool, by: Member | None = None) -> None:
    with locked(member.campaign, even_if_archived=True) as ledger:
        _read_again(member)
        if member.is_organizer == is_organizer:
            return
        if is_organizer:
            change = "is made an organizer"
        else:
            _keep_an_organizer(member)
            change = "steps down" if member == by else "is stood down"
            change += " as an organizer" if member.seat else ""
        log(ledger, by, "set-organizer", f"{_called(ledger, member)} {change}.", member.seat_key)
        member.is_organizer = is_organizer
        member.save(update_fields=["is_organizer"])


@transaction.atomic
def hand_over(campaign: Campaign, user: User, *, alone: bool = False) -> None:
    """For the site's owner. With `alone`, the other organizers are stood down."""
    with locked(campaign, even_if_archived=True) as ledger:
        campaign.members.filter(kept_out=user).update(kept_out=None)
        member, _ = campaign.members.get_or_create(user=user)
        if not member.is_organizer:
            log(
                ledger,
                member,
                "hand-over",
                "A new organizer, named by the site's owner, takes the campaign on.",
            )
            member.is_organizer = True
            member.save(update_fields=["is_organizer"])
    if alone:
        for other in campaign.members.filter(is_organizer=True, user__isnull=False).exclude(pk=member.pk):
            set_organizer(other, False)


def remove(member: Member, by: Member | None = None, *, replace_spectator_link: bool = False) -> None:
    """Shut somebody out. The invite is replaced too, or a new account would be their way back."""
    with locked(member.campaign, even_if_archived=True) as ledger:
        _read_again(member)
        _keep_an_organizer(member)
        campaign = ledger.campaign
        if member != by:
            member.kept_out, campaign.invite_token = member.user, link_token()
        if replace_spectator_link and campaign.spectator_token:
            campaign.spectator_token = link_token()
        campaign.save(update_fields=["invite_token", "spectator_token"])
        depart(ledger, member, by)


def depart(ledger: Ledger, member: Member, by: Member | None) -> None:
    """Their gang stays, run by the organizers, and their entries stay under no name."""
    how = "leaves" if member == by else "is removed from"
    log(ledger, by, "remove-member", f"{_called(ledger, member)} {how} the campaign.", member.seat_key)
    member_leaving.send(Member, member=member)
    member.former_seat_id = member.seat_id
    member.user, member.seat, member.is_organizer = None, None, False
    member.save(update_fields=["user", "seat", "former_seat", "is_organizer", "kept_out"])


def kept_out(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.filter(kept_out__isnull=False).select_related("kept_out").order_by("pk")


def let_back_in(removed: Member) -> None:
    """They still need an invite."""
    removed.kept_out = None
    removed.save(update_fields=["kept_out"])


def _read_again(member: Member) -> None:
    """Under the lock, since another organizer may have been quicker."""
    member.refresh_from_db(fields=["user", "seat", "is_organizer"])
    if member.user is None:
        raise Refused("They are no longer in the campaign.", code="stale")


def _keep_an_organizer(without: Member) -> None:
    others = without.campaign.members.filter(is_organizer=True, user__is_active=True).exclude(pk=without.pk)
    if without.is_organizer and not others.exists():
        raise Refused("A campaign needs an organizer. Appoint another first.")


@prepared
def _with_membership(campaign: int, user: int) -> QuerySet[Campaign]:
    own = {"member_id": "pk", "organizes": "is_organizer", "seat_id": "seat", "seat_key": "seat__key"}
    found = Campaign.objects.reachable().filter(pk=campaign, members__user=user)
    return found.annotate(**{name: F(f"members__{path}") for name, path in own.items()})


def find_member(campaign_id: int, user_id: int) -> Member | None:
    """With its campaign and its seat's key, in the one query that every page starts with."""
    row: Any = next(iter(_with_membership(campaign_id, user_id)), None)
    if row is None:
        return None
    known = ["id", "campaign_id", "user_id", "seat_id", "is_organizer"]
    member = Member.from_db(
        row._state.db, known, [row.member_id, row.pk, user_id, row.seat_id, bool(row.organizes)]
    )
    member.campaign = row
    if row.seat_id:
        member.seat = Seat.from_db(row._state.db, ["id", "key"], [row.seat_id, row.seat_key])
    return member

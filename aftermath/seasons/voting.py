"""Awards that members vote on, for pages and the API alike."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Count, F, QuerySet
from django.dispatch import receiver
from django.http import Http404

from aftermath.careers.annals import gang_named
from aftermath.seasons.honours import Award, Winner
from aftermath.seasons.models import LONGEST_NAME, Ballot, Vote
from campaigns import membership
from campaigns.access import Access
from campaigns.ledger import Ledger, entry_made, locked
from campaigns.models import Campaign, Entry
from rules.core import words
from rules.core.errors import Refused
from rules.core.values import Value
from rules.engine.game import Game

USUAL = ("Best painted", "Best sport", "Best story")
MOST_BALLOTS = 20


class OpenBallot(Value, frozen=True):
    """`cast` counts the votes so far, and `yours` is the seat that you have voted for."""

    id: int
    name: str
    cast: int
    yours: int | None


def _counting(campaign: Campaign) -> QuerySet[Vote]:
    """Those of people who are still members."""
    return Vote.objects.filter(
        ballot__campaign=campaign.pk, user__memberships__campaign=F("ballot__campaign")
    )


def open_ballots(access: Access) -> list[OpenBallot]:
    ballots, votes = (
        Ballot.objects.filter(campaign=access.campaign.pk, tally__isnull=True),
        _counting(access.campaign),
    )
    cast = dict(votes.values_list("ballot").annotate(Count("pk")))
    own = (
        dict(votes.filter(user=access.member.user_id).values_list("ballot", "seat")) if access.member else {}
    )
    return [OpenBallot(each.pk, each.name, cast.get(each.pk, 0), own.get(each.pk)) for each in ballots]


def results(campaign: Campaign, game: Game) -> list[Award]:
    closed = Ballot.objects.filter(campaign=campaign.pk, tally__isnull=False)
    return [award for ballot in closed for award in _award(ballot, game)]


def _award(ballot: Ballot, game: Game) -> Iterator[Award]:
    votes = {seat: count for seat, count in sorted(ballot.votes_by_seat.items()) if game.peek_gang(seat)}
    if best := max(votes.values(), default=0):
        winners = [Winner(gang_named(game.gang(seat))) for seat, count in votes.items() if count == best]
        why = f"{best} of {words.count(sum(votes.values()), 'vote')}{' each' * (len(winners) > 1)}"
        yield Award(ballot.name, why, winners, voted=True)


@contextmanager
def _changing(access: Access) -> Iterator[Ledger]:
    with locked(access.campaign) as ledger:
        access.refresh()
        if access.game.state.sequel:
            raise Refused("The next season has started, so this one's awards are final.", code="stale")
        yield ledger
        ledger.campaign.touch()


def _find(campaign: Campaign, ballot: int) -> Ballot:
    if (found := Ballot.objects.filter(campaign=campaign, pk=ballot).first()) is None:
        raise Http404("There is no such award.")
    return found


def _find_open(campaign: Campaign, ballot: int) -> Ballot:
    if (found := _find(campaign, ballot)).closed:
        raise Refused(f"The voting for {found.name} has closed.", code="stale")
    return found


def add(access: Access, name: str) -> Ballot:
    access.require_organizer()
    name = words.typed(name, "name", longest=LONGEST_NAME)
    with _changing(access) as ledger:
        names = [
            each.casefold()
            for each in Ballot.objects.filter(campaign=ledger.campaign).values_list("name", flat=True)
        ]
        if name.casefold() in names:
            raise Refused(f"There is an award called {name} already.", field="name")
        if len(names) >= MOST_BALLOTS:
            raise Refused(f"A season can have {MOST_BALLOTS} awards to vote on.", field="name")
        return Ballot.objects.create(campaign=ledger.campaign, name=name)


def remove(access: Access, ballot: int) -> None:
    access.require_organizer()
    with _changing(access) as ledger:
        found = _find(ledger.campaign, ballot)
        if found.closed or found.votes.exists():
            membership.log(ledger, access.member, "award", f"An organizer withdraws the award {found.name}.")
        found.delete()


def vote(access: Access, ballot: int, seat: int | None) -> None:
    """Always as oneself, whomever an organizer is acting for. With no seat, the vote is taken back."""
    assert access.member
    with _changing(access) as ledger:
        found, user = _find_open(ledger.campaign, ballot), access.member.user_id
        word = access.game.ruleset.words["gang"]
        if seat is None:
            found.votes.filter(user=user).delete()
        elif access.game.peek_gang(seat) is None:
            raise Refused(f"Pick a {word} that is listed.", field="seat")
        elif seat == access.member.seat_key:
            raise Refused(f"Vote for somebody else's {word}.", field="seat")
        else:
            found.votes.update_or_create(user_id=user, defaults={"seat": seat})


def close(access: Access, ballot: int) -> None:
    access.require_organizer()
    with _changing(access) as ledger:
        found = _find_open(ledger.campaign, ballot)
        if not _counting(ledger.campaign).filter(ballot=found).exists():
            raise Refused("Nobody has voted yet.")
        _count(found)
        for award in _award(found, access.game):
            names = words.listing(each.gang.name for each in award.winners)
            membership.log(ledger, access.member, "award", f"{award.name}: {names}, with {award.why}.")


def close_all(campaign: Campaign) -> None:
    """The campaign has to be locked."""
    for ballot in Ballot.objects.filter(campaign=campaign, tally__isnull=True):
        _count(ballot)


def _count(ballot: Ballot) -> None:
    ballot.tally = Counter(_counting(ballot.campaign).filter(ballot=ballot).values_list("seat", flat=True))
    ballot.save(update_fields=["tally"])
    ballot.votes.all().delete()


@receiver(entry_made)
def open_the_usual(entry: Entry, **signal: object) -> None:
    """At the end of a season that has none."""
    ends = any(line.get("event") == "campaign-ended" for line in entry.lines)
    if ends and not Ballot.objects.filter(campaign=entry.campaign).exists():
        Ballot.objects.bulk_create(Ballot(campaign=entry.campaign, name=name) for name in USUAL)

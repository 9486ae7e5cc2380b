"""A season's awards, the hall of fame, and starting the next season."""

from typing import Annotated

from django.urls import path
from msgspec import Meta

from aftermath.api.endpoints import CampaignEndpoint, Key, operation
from aftermath.api.routes.campaigns import CampaignState, Name, Naming, state
from aftermath.seasons import hall, voting
from aftermath.seasons.hall import HallOfFame
from aftermath.seasons.honours import Award
from aftermath.seasons.starting import start_next_season
from aftermath.seasons.voting import OpenBallot
from campaigns.access import Access
from rules.core.values import Value
from rules.kit import seasons
from rules.kit.seasons import Heir

CAMPAIGN, WATCH = "campaigns/<number:campaign>/", "watch/<slug:link>/"


class SeasonAwards(Value, frozen=True):
    """Until the campaign ends, those that are worked out are as things stand."""

    awards: list[Award]
    ballots: list[OpenBallot]


class Choice(Value, frozen=True):
    seat: Annotated[Key | None, Meta(description="Another's gang. Null takes your vote back.")]


class Succession(Value, frozen=True):
    """`name` is empty until the next season is started. `campaign` is its id, if you are in it."""

    name: str
    heirs: list[Heir]
    campaign: int | None


class NewSeason(Value, frozen=True):
    name: Name
    veterans: Annotated[Key, Meta(description="How many of its survivors each gang may bring back.")] = 0


class Awards(CampaignEndpoint):
    @operation()
    def get(self) -> SeasonAwards:
        """Read the awards, and those that are being voted on"""
        with (public := Access(self.campaign)).looking():
            return SeasonAwards(hall.Season(public).awards(), voting.open_ballots(self.access))


class Ballots(CampaignEndpoint):
    @operation(who="organizer", status=201, example={"name": "Best terrain"})
    def post(self, body: Naming) -> OpenBallot:
        """Open the voting for an award"""
        ballot = voting.add(self.access, body.name)
        return OpenBallot(ballot.pk, ballot.name, 0, None)


class OneBallot(CampaignEndpoint):
    @operation(who="organizer")
    def delete(self, ballot: int) -> None:
        """Withdraw an award, with its votes"""
        voting.remove(self.access, ballot)


class OwnVote(CampaignEndpoint):
    @operation(example={"seat": 2})
    def put(self, ballot: int, body: Choice) -> None:
        """Vote"""
        voting.vote(self.access, ballot, body.seat)


class Counting(CampaignEndpoint):
    @operation(who="organizer")
    def post(self, ballot: int) -> None:
        """Close the voting, and announce the winner"""
        voting.close(self.access, ballot)


class Hall(CampaignEndpoint):
    @operation()
    def get(self) -> HallOfFame:
        """Read the hall of fame"""
        return hall.hall_of_fame(self.access)


class NextSeason(CampaignEndpoint):
    whole_account = True

    @operation()
    def get(self) -> Succession:
        """Read who goes on to the next season, and with what"""
        game, following = self.access.game, hall.next_season(self.access)
        return Succession(game.state.sequel, seasons.heirs(game), following.pk if following else None)

    @operation(who="organizer", status=201, example={"name": "The second year", "veterans": 3})
    def post(self, body: NewSeason) -> CampaignState:
        """Start the next season, with the same people, settings and house rules

        It counts any votes that are open. Players bring veterans back with the command `bring-back`.
        """
        return state(Access.of(self.user, start_next_season(self.member, body.name, body.veterans).pk))


urlpatterns = [
    path(CAMPAIGN + "awards/", Awards.as_view(), name="awards"),
    path(CAMPAIGN + "ballots/", Ballots.as_view(), name="ballots"),
    path(CAMPAIGN + "ballots/<number:ballot>/", OneBallot.as_view(), name="ballot"),
    path(CAMPAIGN + "ballots/<number:ballot>/vote/", OwnVote.as_view(), name="vote"),
    path(CAMPAIGN + "ballots/<number:ballot>/count/", Counting.as_view(), name="count"),
    path(CAMPAIGN + "hall-of-fame/", Hall.as_view(), name="hall-of-fame"),
    path(CAMPAIGN + "sequel/", NextSeason.as_view(), name="sequel"),
    path(WATCH + "awards/", Awards.as_view(), name="watch-awards"),
    path(WATCH + "hall-of-fame/", Hall.as_view(), name="watch-hall-of-fame"),
]

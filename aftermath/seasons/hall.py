"""A season's honours, and the hall of fame that holds those of all its seasons. Neither has any secret."""

from collections import Counter
from functools import cached_property

from accounts.models import User
from aftermath.careers.annals import gang_named
from aftermath.careers.deeds import FighterDeeds, everyones_deeds
from aftermath.seasons import awards, voting
from aftermath.seasons.honours import Award, Honours, Legend, Placing
from aftermath.seasons.models import PastSeason
from campaigns.access import Access
from campaigns.models import Campaign
from rules.core.records import ENDED, Fighter, Service
from rules.core.values import Value
from rules.kit import turns

MOST_LEGENDS = 10


class Season:
    """As a spectator sees it. Make it inside `public.looking()`, or under the lock."""

    def __init__(self, public: Access) -> None:
        self.public, self.game = public, public.game

    @cached_property
    def earlier(self) -> list[PastSeason]:
        return list(PastSeason.objects.filter(campaign=self.public.campaign.pk))

    @property
    def number(self) -> int:
        return len(self.earlier) + 1

    @cached_property
    def deeds(self) -> list[FighterDeeds]:
        return everyones_deeds(self.public)

    def awards(self) -> list[Award]:
        return [*awards.worked_out(self.game, self.deeds), *voting.results(self.public.campaign, self.game)]

    @cached_property
    def _deeds_by_first_key(self) -> dict[tuple[int, int], FighterDeeds]:
        return {(each.fighter.seat, self.public.first_key(self._record(each))): each for each in self.deeds}

    def _record(self, deeds: FighterDeeds) -> Fighter:
        fighter = self.game.peek(Fighter, deeds.fighter.key, deeds.fighter.seat)
        assert fighter
        return fighter

    def service_of(self, fighter: Fighter, first_key: int) -> Service:
        """With this season."""
        before = fighter.service or Service(f"{self.number}-{fighter.seat}-{first_key}", 0, 0, 0)
        deeds = self._deeds_by_first_key.get((fighter.seat, first_key))
        battles, victims = (deeds.battles, deeds.victims) if deeds else (0, 0)
        return Service(
            before.debut, before.seasons + bool(battles), before.battles + battles, before.victims + victims
        )

    def legends(self) -> dict[str, Legend]:
        found = {}
        for (_, first_key), deeds in self._deeds_by_first_key.items():
            named, service = deeds.fighter, self.service_of(self._record(deeds), first_key)
            if service.battles:
                figures = service.seasons, service.battles, service.victims
                found[service.debut] = Legend(
                    named.name, named.title, named.gang, named.status == "dead", *figures
                )
        return _greatest(found)

    def honours(self) -> Honours:
        game = self.game
        placings = [
            Placing(row.rank, gang_named(game.gang(row.seat)), row.record) for row in turns.standings(game)
        ]
        return Honours(self.public.campaign.name, placings, self.awards(), self.legends())


def _greatest(legends: dict[str, Legend]) -> dict[str, Legend]:
    ranked = sorted(legends.items(), key=lambda each: (-each[1].victims, -each[1].battles, each[0]))
    return dict(ranked[:MOST_LEGENDS])


class SeasonTold(Value, frozen=True):
    """`players` names the account behind each seat, for members alone."""

    number: int
    name: str
    standings: list[Placing]
    awards: list[Award]
    players: dict[int, str]


class Laureate(Value, frozen=True):
    player: str
    titles: int
    awards: int


class HallOfFame(Value, frozen=True):
    """`seasons` have ended, and the latest is first. `fighters` take in the one that is being played too."""

    seasons: list[SeasonTold]
    players: list[Laureate]
    fighters: list[Legend]


def hall_of_fame(access: Access) -> HallOfFame:
    with (public := Access(access.campaign)).looking():
        season = Season(public)
        ended = season.game.state.phase == ENDED
        present = season.honours() if ended else Honours("", [], [], season.legends())
        past = [(each.honours, each.players) for each in season.earlier]
    accounts = {pk for _, players in past for pk in players.values()} if access.member else ()
    names = dict(User.objects.filter(pk__in=accounts).values_list("pk", "username"))
    named = [
        (honours, {int(seat): names[pk] for seat, pk in players.items() if pk in names})
        for honours, players in past
    ]
    seasons = [
        SeasonTold(number, honours.name, honours.standings, honours.awards, players)
        for number, (honours, players) in enumerate(named + [(present, access.players)] * ended, 1)
    ]
    # A veteran's later figures take in its earlier ones.
    legends = {
        debut: each for honours in (*(h for h, _ in past), present) for debut, each in honours.legends.items()
    }
    return HallOfFame(seasons[::-1], _laureates(seasons), list(_greatest(legends).values()))


def _laureates(seasons: list[SeasonTold]) -> list[Laureate]:
    titles, others = Counter[str](), Counter[str]()
    for season in seasons:
        for award in season.awards:
            players = {season.players.get(winner.gang.seat) for winner in award.winners}
            (titles if award.name == awards.CHAMPION and not award.voted else others).update(
                filter(None, players)
            )
    found = [Laureate(player, titles[player], others[player]) for player in sorted(titles + others)]
    return sorted(found, key=lambda each: (-each.titles, -each.awards))


def next_season(access: Access) -> Campaign | None:
    """If this member is in it."""
    if not (access.member and access.game.state.sequel):
        return None
    following = Campaign.objects.reachable().filter(past_seasons__source=access.campaign.pk)
    return following.filter(members__user=access.member.user_id).order_by("pk").first()

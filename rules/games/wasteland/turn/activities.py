"""Each fighter's one activity a turn: stay, train, research, produce, work a site or go to town."""

from collections.abc import Iterator
from itertools import chain

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option, refusal
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command, Step
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas, sites
from rules.games.wasteland.records import Fighter, Visit
from rules.games.wasteland.roster import recruiting, statuses
from rules.games.wasteland.roster.presence import present
from rules.games.wasteland.strongholds import laboratory, plans
from rules.games.wasteland.trade import black_market, events, visits
from rules.games.wasteland.turn import timing
from rules.kit import money

STAY, BODIES = "stay", "bodies"
PRACTICE = {"range": "Rifle Range practice", "mats": "Judo practice"}
AT_HOME, IN_TOWN = "At home", "In town"


def idle(game: Game, seat: int) -> list[Fighter]:
    """Those who can still be given an activity this turn."""
    busy = {visit.fighter for visit in game.of(Visit, seat)}
    return [fighter for fighter in present(game, seat) if fighter.key not in busy]


class Choices:
    """What a gang's fighters can do this turn."""

    def __init__(self, game: Game, seat: int) -> None:
        self.game, self.gang, self.book = game, game.gang(seat), game.book
        self.rooms = [room for block in areas.holdings(game, seat) for room in plans.facilities(game, block)]
        self.jobs = list(sites.jobs(game, seat))
        self.designs = [design for design in self.gang.designs if design in self.book.makeable]
        self.leader = recruiting.leader(game, seat)

    def of(self, fighter: Fighter) -> dict[str, Option]:
        return {option.value: option for option in self.all_of(fighter)}

    def all_of(self, fighter: Fighter) -> Iterator[Option]:
        return chain(self.at_home(fighter), self.jobs, self.in_town(fighter), self.in_the_laboratory(fighter))

    def find(self, fighter: Fighter, activity: str) -> Option | None:
        if activity in visits.SITES:
            visits.require_welcome(self.game, fighter, activity)
            return self.at_site(fighter, activity)
        return next((option for option in self.all_of(fighter) if option.value == activity), None)

    def at_site(self, fighter: Fighter, site: str) -> Option:
        odds = events.odds_of_trouble(events.needed(self.game, fighter, site))
        return Option(site, self.book.shops[site].name, odds, heading=IN_TOWN)

    def at_home(self, fighter: Fighter) -> Iterator[Option]:
        yield Option(STAY, "Stay home", heading=AT_HOME)
        trained = "Has practised already, and the bonus is waiting." if fighter.has(statuses.TRAINED) else ""
        for room, label in PRACTICE.items():
            if room in self.rooms:
                yield Option(
                    room, label, "+1 to the next advancement roll.", refusal=trained, heading=AT_HOME
                )
        if fighter == self.leader and "headquarters" in self.rooms:
            yield Option(
                "conference", "Battle conference", "+1 initiative in the next battle.", heading=AT_HOME
            )
        for design in self.designs:
            price = money.show(self.game, laboratory.production_cost(self.game, design, 1))
            yield Option(
                f"produce:{design}",
                f"Produce: {self.book.gear[design].name}",
                "Up to 1d6.",
                price,
                heading=AT_HOME,
            )

    def in_town(self, fighter: Fighter) -> Iterator[Option]:
        for site in visits.SITES:
            if not refusal(visits.require_welcome, self.game, fighter, site):
                yield self.at_site(fighter, site)
                if site == visits.BLACK_MARKET and (bodies := len(self.gang.bodies)):
                    label = f"Sell {words.count(bodies, 'body', 'bodies')} at the Black Market"
                    yield Option(
                        BODIES,
                        label,
                        f"{black_market.A_BODY} each, with a 67% chance of being caught",
                        heading=IN_TOWN,
                    )

    def in_the_laboratory(self, fighter: Fighter) -> Iterator[Option]:
        if "laboratory" in self.rooms and laboratory.research_skill(fighter):
            for gear in self.book.makeable:
                if gear not in self.gang.designs:
                    needed = f"Needs {laboratory.threshold(self.game, fighter.seat, gear)} or more on a d6."
                    yield Option(
                        f"research:{gear}",
                        f"Research: {self.book.gear[gear].name}",
                        needed,
                        heading="Laboratory",
                    )

    def require_capacity(self, activities: list[str]) -> None:
        """`activities` are all of this turn's, with those given earlier."""
        if sum(each.startswith("research:") for each in activities) > self.rooms.count("laboratory"):
            raise Refused("A Laboratory has room for one researcher.")
        if activities.count(BODIES) > 1:
            raise Refused("One fighter takes all the bodies.")
        for job in self.jobs:
            if job.value.startswith(sites.ONE_FIGHTER_A_TURN) and activities.count(job.value) > 1:
                raise Refused(f"“{job.label}” is a job for one fighter a turn.")


class SendFighters(Command, frozen=True):
    """`activities` go by fighter. Those left out stay home, and can be sent later in the turn."""

    label = "Send them"
    place = "town"

    activities: dict[str, str] = {}

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_build_step(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        choices, fields = Choices(game, seat), []
        for fighter in idle(game, seat):
            options = choices.of(fighter)
            last = options.get(fighter.activity)
            usual = last.value if last and not last.refusal else STAY
            fields.append(
                Field(
                    f"activities.{fighter.key}",
                    fighter.name,
                    "choice",
                    tuple(options.values()),
                    usual,
                    help=fighter.title,
                )
            )
        if any(field.options[1:] for field in fields):
            yield cls.offer(fields=tuple(fields))

    def errands(self, game: Game, seat: int) -> list[tuple[Fighter, Option]]:
        free, choices, errands = (
            {str(fighter.key): fighter for fighter in idle(game, seat)},
            Choices(game, seat),
            [],
        )
        for key, activity in sorted(self.activities.items()):
            field = f"activities.{key}"
            if key not in free:
                raise Refused(
                    "A fighter has one activity a turn, and has to be with the gang for it.", field=field
                )
            if (option := choices.find(free[key], activity)) is None:
                raise Refused(f"That is not one of the things that {free[key].name} can do.", field=field)
            if option.refusal:
                raise Refused(f"{free[key].name}: {option.refusal}", field=field)
            errands.append((free[key], option))
        choices.require_capacity(
            [*(visit.activity for visit in game.of(Visit, seat)), *self.activities.values()]
        )
        return sorted(errands, key=lambda errand: errand[0].key)

    def check(self, game: Game, seat: int) -> None:
        errands = self.errands(game, seat)
        if all(option.value == STAY == fighter.activity for fighter, option in errands):
            raise Refused("Everyone is staying home. Give somebody an activity, or end your turn.")
        if leaving := {fighter.key for fighter, option in errands if option.heading == IN_TOWN}:
            visits.require_guard(game, seat, leaving)

    def apply(self, game: Game, seat: int) -> None:
        errands = self.errands(game, seat)
        sent = [f"{fighter.name}: {option.label}." for fighter, option in errands if option.value != STAY]
        game.say(
            f"{game.name(seat)} hands out the turn's work. {' '.join(sent) or 'Everyone stays home.'}", seat
        )
        for fighter, option in errands:
            fighter = game.put(replace(fighter, activity=option.value))
            if option.value != STAY:
                game.enqueue(gang_scope(seat), *_begin(game, fighter, option))


def _begin(game: Game, fighter: Fighter, option: Option) -> list[Step]:
    kind, _, target = option.value.partition(":")
    if kind in visits.SITES:
        return events.arrive(game, visits.go_to_town(game, fighter, kind))
    if kind == BODIES:
        return [
            black_market.SellBodies(
                fighter.seat, fighter.key, visits.go_to_town(game, fighter, visits.BLACK_MARKET).key
            )
        ]
    where = fighter.seat, fighter.key, visits.begin(game, fighter, option.value, option.label).key
    if kind == "research":
        return [laboratory.CheckResearchSkill(*where, target)]
    if kind == "produce":
        return [laboratory.RollProduction(*where, target)]
    if target:
        return [sites.WorkSite(*where, kind, target)]
    status, room = (statuses.TRAINED, kind) if kind in PRACTICE else (kind, "headquarters")
    with visits.telling(game, fighter.seat, where[-1]):
        statuses.give(game, fighter, status, game.book.upgrades[room].name)
    return []

"""Campaigns of a given size in the database. Bots play them in memory, which is far quicker."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice

from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts.models import User
from campaigns.ledger import locked
from campaigns.membership import create_campaign, join
from campaigns.models import Campaign, Entry, Mention, Seat
from campaigns.store import as_images
from rules.core.offers import refusal
from rules.core.values import plain, replace
from rules.engine import queues
from rules.engine.game import Game
from rules.engine.groups import Change
from rules.engine.inputs import Command
from rules.engine.ruleset import Ruleset
from rules.engine.run import Outcome
from rules.game_files.roster.building import Recruit
from rules.game_files.roster.trade import Buy
from rules.games import registry
from rules.games.wasteland.records import Fighter
from rules.games.wasteland.roster import recruiting
from rules.games.wasteland.roster.presence import living
from rules.kit import money, roster, seats, turns
from rules.simulation import MemoryTable, Simulation, seeded_secret

WASTELAND = registry.ruleset("wasteland")
TURNS_PLAYED, USUAL_ROWS = 3, 12


class RecordingTable(MemoryTable):
    def __init__(self, ruleset: Ruleset, seed: int) -> None:
        super().__init__(ruleset, seed)
        self.history: list[Outcome] = []
        self.given: list[tuple[int, Command]] = []

    def play(self, command: Command, seat: int = 0) -> list[Outcome]:
        self.given.append((seat, command))
        first = len(self.history)
        self.history[first:] = outcomes = super().play(command, seat)
        return outcomes


def first_seat_is_building(game: Game) -> bool:
    task = turns.task(game, 1) if game.turn > TURNS_PLAYED else None
    return bool(task and task.screen == "now")


def signed_in(user: User) -> Client:
    client = Client()
    client.force_login(user)
    return client


@dataclass
class Scene:
    campaign: Campaign
    organizer: User
    players: list[User]

    def url(self, name: str, *arguments: object) -> str:
        return reverse(name, args=[self.campaign.pk, *arguments])


def build(
    gangs: int,
    fighters: int,
    *,
    entries: int = 0,
    seed: int = 1,
    until: Callable[[Game], bool] = first_seat_is_building,
) -> Scene:
    """With `entries`, the ledger is padded to that length with copies of the bots' own."""
    table = RecordingTable(WASTELAND, seed)
    simulation = Simulation(table, seed)
    simulation.seat_bots(gangs)
    next(game for game in simulation.moves() if until(game))
    game = Game(WASTELAND, table.memory)
    _fill_rosters(game, fighters)
    return saved(table, game, entries)


def from_file(ruleset: str, gangs: int = 8, seed: int = 1) -> Scene:
    """A few battles in, while the first seat can shop. Its gang has `USUAL_ROWS`, or all that it may."""
    table = RecordingTable(registry.ruleset(ruleset), seed)
    simulation = Simulation(table, seed)
    simulation.seat_bots(gangs)
    next(game for game in simulation.moves() if game.turn > TURNS_PLAYED and on_sale(game))
    game = Game(table.ruleset, table.memory)
    money.earn(game, 1, 2_000, "A gift.")
    for number, profile in enumerate(_cheapest_first(game) * USUAL_ROWS):
        recruit = Recruit(profile, f"Recruit {number}")
        if len(roster.living(game, 1, Fighter)) < USUAL_ROWS and not refusal(recruit.check, game, 1):
            recruit.apply(game, 1)
            queues.settle(game)
    return saved(table, game)


def _cheapest_first(game: Game) -> list[str]:
    profiles = game.book.profiles_of(game.gang(1).faction)
    return [id for _, id in sorted((each.cost.constant or 0, id) for id, each in profiles if each.cost)][:4]


def on_sale(game: Game) -> list[str]:
    """The fields of the first seat's basket."""
    if refusal(Buy.ready, game, 1):
        return []
    return [field.name for offer in Buy.offers(game, 1) for shelf in offer.groups for field in shelf.more]


def saved(table: RecordingTable, game: Game, entries: int = 0) -> Scene:
    campaign = create_campaign("Measured", game.ruleset.id, None)
    records = [record for kind in game.ruleset.kinds.values() for record in game.everything(kind)]
    with locked(campaign) as ledger:
        ledger.store.write(as_images(Change(record.identity, None, record) for record in records))
        ledger.turn.number, ledger.turn.counter = game.turn, table.dice.counter
        ledger.turn.secret = seeded_secret(table.seed, table.secrets_used).hex()
        ledger.turn.save()
        outcomes = islice(cycle(table.history), max(entries, len(table.history)))
        made = Entry.objects.bulk_create(
            (
                Entry(
                    campaign=campaign,
                    number=number,
                    turn=ledger.turn,
                    key=str(number),
                    command={},
                    lines=plain(outcome.lines),
                    reads=sorted(outcome.reads),
                    writes=sorted(outcome.writes),
                    changes=[],
                )
                for number, outcome in enumerate(outcomes, 1)
            ),
            batch_size=2_000,
        )
        Mention.index(made)
        ledger.campaign.version = len(made)
        ledger.campaign.private_entries = {
            "0": len(table.history) - table.tick
        }  # prompts are named by the rest
        ledger.campaign.save()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return Scene(campaign, _member(campaign, None), [_member(campaign, seat) for seat in _seats(campaign)])


def newcomer(scene: Scene) -> Client:
    join(scene.campaign, user := User.objects.create_user(f"newcomer-{User.objects.count()}"))
    return signed_in(user)


def cheapest_profile(game: Game, seat: int) -> str:
    return min(game.book.factions[game.gang(seat).faction].profiles, key=lambda each: each.cost).id


def _fill_rosters(game: Game, size: int) -> None:
    game.put(replace(game.state, settings={"force-maximum": 1_000_000}))
    for seat in (place.key for place in seats.in_play(game)):
        money.earn(game, seat, 500_000, "A gift.")
        while len(living(game, seat)) < size:
            recruiting.enlist(game, seat, recruiting.profile_of(game, seat, cheapest_profile(game, seat)))
        for fighter in roster.active(game, seat, Fighter)[size:]:
            roster.remove(game, fighter, "retired", "retired")


def _seats(campaign: Campaign) -> list[Seat]:
    return list(Seat.objects.filter(campaign=campaign).order_by("key"))


def _member(campaign: Campaign, seat: Seat | None) -> User:
    user = User.objects.create_user(f"{campaign.pk}-{seat.key if seat else 'organizer'}")
    campaign.members.create(user=user, seat=seat, is_organizer=seat is None)
    return user

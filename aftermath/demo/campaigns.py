"""One campaign of each game, played by bots until it is the demo player's move, and one that has ended."""

from collections.abc import Callable

from django.db import transaction

from accounts.models import User
from aftermath.demo import colour
from campaigns.access import Access
from campaigns.membership import create_campaign
from campaigns.models import Campaign, Seat
from campaigns.models.campaigns import link_token
from campaigns.simulation import DatabaseTable
from rules.engine.game import Game
from rules.engine.ruleset import Ruleset
from rules.games import registry
from rules.kit import battles
from rules.kit.ending import EndCampaign
from rules.simulation import Simulation

SEED = 5
SIZES = {True: (5, 4), False: (4, 2)}  # gangs and turns, by whether there is a map to fill
MOST_EXTRA_TURNS = 4
LAST_SEASON, LAST_SEASONS_TURNS = "The winter war", 4


def ensure_demo() -> None:
    """Fill the demo's database, once."""
    organizer, _ = User.objects.get_or_create(username="organizer", defaults={"is_owner": True})
    player, _ = User.objects.get_or_create(username="player", defaults={"starts_campaigns": True})
    made = set(Campaign.objects.reachable().values_list("ruleset_id", flat=True))
    if not made:
        trading = next(each for each in registry.rulesets() if "market" in each.features)
        _play(LAST_SEASON, trading, organizer, player, _end_the_season)
    for ruleset in reversed(registry.rulesets()):
        if ruleset.id not in made:
            _play(f"{ruleset.name} at the club", ruleset, organizer, player, _reach_a_battle)


def _reach_a_battle(simulation: Simulation, turns: int) -> None:
    def has_a_battle(game: Game) -> bool:
        return any(battle.status == "open" for battle in battles.current(game, colour.PLAYER_SEAT))

    for game in simulation.moves():
        if game.turn >= turns and (has_a_battle(game) or game.turn >= turns + MOST_EXTRA_TURNS):
            break


def _end_the_season(simulation: Simulation, turns: int) -> None:
    for game in simulation.moves():
        if game.turn >= LAST_SEASONS_TURNS and not battles.unsettled(game):
            break
    simulation.give(EndCampaign())


@transaction.atomic
def _play(
    name: str, ruleset: Ruleset, organizer: User, player: User, how: Callable[[Simulation, int], None]
) -> None:
    gangs, turns = SIZES["map" in ruleset.features]
    campaign = create_campaign(name, ruleset.id, organizer, seed=SEED)
    simulation = Simulation(table := DatabaseTable(campaign), SEED)
    simulation.seat_bots(gangs)
    how(simulation, turns)
    table.hand_over()
    campaign.change(spectator_token=link_token())
    campaign.members.create(user=player, seat=Seat.objects.get(campaign=campaign, key=colour.PLAYER_SEAT))
    colour.add_to(Access(campaign, campaign.members.get(user=organizer)))

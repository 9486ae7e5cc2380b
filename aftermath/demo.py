"""The demo: one campaign of each game, played by bots until it is the demo player's move."""

from django.db import transaction

from accounts.models import User
from campaigns.membership import create_campaign
from campaigns.models import Campaign, Seat
from campaigns.models.campaigns import link_token
from campaigns.simulation import DatabaseTable
from rules.engine.ruleset import Ruleset
from rules.games import registry
from rules.kit import battles
from rules.simulation import Simulation

SEED = 5
PLAYER_SEAT = 1
SIZES = {True: (5, 4), False: (4, 2)}  # gangs and turns, by whether there is a map to fill
MOST_EXTRA_TURNS = 4


def ensure_demo() -> None:
    """Fill the demo's database, once."""
    organizer, _ = User.objects.get_or_create(username="organizer", defaults={"is_owner": True})
    player, _ = User.objects.get_or_create(username="player", defaults={"starts_campaigns": True})
    for ruleset in reversed(registry.rulesets()):
        if not Campaign.objects.reachable().filter(ruleset_id=ruleset.id).exists():
            _play_campaign(ruleset, organizer, player)


@transaction.atomic
def _play_campaign(ruleset: Ruleset, organizer: User, player: User) -> None:
    gangs, turns = SIZES["map" in ruleset.features]
    campaign = create_campaign(f"{ruleset.name} at the club", ruleset.id, organizer, seed=SEED)
    simulation = Simulation(table := DatabaseTable(campaign), SEED)
    simulation.seat_bots(gangs)
    for game in simulation.moves():
        has_a_battle = any(battle.status == "open" for battle in battles.current(game, PLAYER_SEAT))
        if game.turn >= turns and (has_a_battle or game.turn >= turns + MOST_EXTRA_TURNS):
            break
    table.hand_over()
    campaign.spectator_token = link_token()
    campaign.save(update_fields=["spectator_token"])
    campaign.members.create(user=player, seat=Seat.objects.get(campaign=campaign, key=PLAYER_SEAT))

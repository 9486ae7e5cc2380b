"""The demo: one campaign of each game, played by bots until it is the demo player's move."""

from django.db import transaction

from accounts.models import User
from aftermath.photos import drawing, images, keeping, subjects
from campaigns.access import Access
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
    _draw_portraits(Access(campaign, campaign.members.get(user=organizer)))


def _draw_portraits(access: Access) -> None:
    """Of every gang and its first fighter, and of all the player's own."""

    def draw(subject: subjects.Subject, names: list[str], colours: int) -> None:
        keeping.store(access.campaign, subject, images.encode(drawing.miniatures(names, colours)), None)

    game = access.game
    for gang in game.gangs():
        cards = game.ruleset.sheet(game, gang.seat).cards
        draw(subjects.of_gang(game, gang), [card.name for card in cards[:3]] or [gang.name], gang.colours)
        for card in cards if gang.seat == PLAYER_SEAT else cards[:1]:
            draw(subjects.find(access, gang.seat, card.key), [card.name], gang.colours)

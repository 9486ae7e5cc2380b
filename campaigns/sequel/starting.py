"""Starting a finished campaign's sequel, with the same people, settings and house rules."""

import secrets

from django.db import transaction

from campaigns import membership
from campaigns.models import Campaign, Member
from campaigns.play import Actor, play
from campaigns.store import Store
from rules.core.values import replace
from rules.engine.game import Game
from rules.kit.features.sequel import Sequel
from rules.kit.house_rules.sharing import LoadHouseRules, saved
from rules.kit.settings import ChangeSettings


@transaction.atomic
def start_sequel(organizer: Member, rules: Sequel, name: str) -> Campaign:
    """Seats are numbered in the order of choosing. One that had no player has none in the sequel either."""
    assert organizer.user
    organizer.user.check_may_start_campaigns()
    finished = organizer.campaign
    # A fresh key, so that a second tap is refused by the rules instead of passing as a repeat.
    play(finished, rules.hand_on(name), Actor(organizer, trusted=True), secrets.token_hex())
    past = Game(finished.ruleset, Store(finished))
    sequel = membership.create_campaign(rules.name(past), finished.ruleset, None)

    members = {
        member: sequel.members.create(user=member.user, is_organizer=member.is_organizer)
        for member in finished.members.filter(user__isnull=False).select_related("user", "seat")
    }
    founder, players = members[organizer], {old.seat_key: new for old, new in members.items()}
    heirs = []
    for heir in rules.heirs(past):
        seat = membership.add_seat(sequel, founder, f"heir-{heir.seat}")
        heirs.append(replace(heir, seat=seat.key))
        if player := players.get(heir.seat):
            player.seat = seat
            player.save(update_fields=["seat"])
    sequel.members.filter(seat=None, is_organizer=False).delete()  # they had dropped out

    actor, switches = Actor(founder, trusted=True), finished.ruleset.switches
    changed = {key: value for key, value in past.state.settings.items() if value != switches[key].default}
    if changed or not past.state.table_dice:
        play(sequel, ChangeSettings(past.state.table_dice, changed), actor, "settings")
    if house_rules := tuple(saved(past).rules):
        play(sequel, LoadHouseRules(finished.ruleset_id, rules=house_rules), actor, "house-rules")
    play(sequel, rules.inheritance(tuple(heirs)), actor, "inheritance")
    return sequel

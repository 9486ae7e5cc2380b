"""Starting the next season, with the same people, settings and house rules."""

import secrets
from collections.abc import Mapping

from django.db import transaction

from aftermath.notices.next_season import carry_over
from aftermath.seasons import voting
from aftermath.seasons.hall import Season
from aftermath.seasons.models import PastSeason
from campaigns import membership
from campaigns.access import Access
from campaigns.models import Campaign, Member
from campaigns.models.campaigns import link_token
from campaigns.play import Actor, play
from campaigns.store import Store
from rules.core.values import plain, replace
from rules.engine.game import Game
from rules.kit import seasons, takeover, veterans
from rules.kit.house_rules import variants
from rules.kit.house_rules.sharing import LoadHouseRules, saved
from rules.kit.seasons import Inheritance
from rules.kit.settings import ChangeSettings


@transaction.atomic
def start_next_season(organizer: Member, name: str, most_veterans: int = 0) -> Campaign:
    """Seats are numbered afresh. One that had no player has none in the next season either."""
    assert organizer.user
    organizer.user.check_may_start_campaigns()
    takeover.within(most_veterans, 0, veterans.MOST, "The number of veterans", "veterans")
    finished = organizer.campaign
    # A fresh key, so that a second tap is refused by the rules instead of passing as a repeat.
    play(finished, seasons.HandOn(name), Actor(organizer, trusted=True), secrets.token_hex())
    voting.close_all(finished)
    past, season = Game(finished.ruleset, Store(finished)), Season(Access(finished))
    following = membership.create_campaign(past.state.sequel, variants.printed(past.ruleset), None)
    if finished.spectator_token:
        following.change(spectator_token=link_token(), invite_on_tv=finished.invite_on_tv)

    members, seats = _seat_everyone(organizer, following, past)
    actor = Actor(members[organizer.pk], trusted=True)
    _keep_the_rules(past, following, actor)
    if forebears := {new: gang for old, new in seats.items() if (gang := seasons.forebear(past, old))}:
        play(following, seasons.RecallGangs(forebears), actor, "forebears")
    if past.ruleset.has(Inheritance):
        heirs = tuple(replace(heir, seat=seats[heir.seat]) for heir in seasons.heirs(past))
        play(following, past.ruleset.part(Inheritance).hand_over(heirs), actor, "inheritance")
    if most_veterans:
        waiting = tuple(
            veterans.as_veteran(past, fighter, season.service_of(fighter, fighter.first_key), new_seat)
            for old_seat, new_seat in seats.items()
            for fighter in veterans.survivors(past, old_seat)
        )
        play(following, veterans.WelcomeVeterans(most_veterans, waiting), actor, "veterans")
    _remember(season, following)
    carry_over(finished, following, members)
    return following


def _seat_everyone(
    organizer: Member, following: Campaign, past: Game
) -> tuple[Mapping[int, Member], Mapping[int, int]]:
    """Gives the new members by their old ids, and the new seats by their old keys."""
    going_on = [heir.seat for heir in seasons.heirs(past)]
    everyone = list(organizer.campaign.members.select_related("seat").order_by("pk"))
    members = {
        old.pk: following.members.create(user_id=old.user_id, is_organizer=old.is_organizer)
        for old in everyone
        if old.user_id and (old.is_organizer or old.seat_key in going_on)
    }
    for old in everyone:
        if old.kept_out_id:
            following.members.create(kept_out_id=old.kept_out_id)
    players, seats = {old.seat_key: members.get(old.pk) for old in everyone}, {}
    for key in going_on:
        seat = membership.add_seat(following, members[organizer.pk], f"heir-{key}")
        seats[key] = seat.key
        if player := players.get(key):
            player.seat = seat
            player.save(update_fields=["seat"])
    return members, seats


def _keep_the_rules(past: Game, following: Campaign, actor: Actor) -> None:
    switches = following.ruleset.switches
    settings = past.state.settings.items()
    changed = {key: value for key, value in settings if key in switches and value != switches[key].default}
    if changed or not past.state.table_dice:
        play(following, ChangeSettings(past.state.table_dice, changed), actor, "settings")
    if house_rules := tuple(saved(past).rules):
        play(following, LoadHouseRules(following.ruleset_id, rules=house_rules), actor, "house-rules")


def _remember(season: Season, following: Campaign) -> None:
    finished = season.public.campaign
    players = dict(
        finished.members.filter(seat__isnull=False, user__isnull=False).values_list("seat__key", "user")
    )
    latest = PastSeason(
        number=season.number, stored=plain(season.honours()), source=finished, players=players
    )
    for row in (*season.earlier, latest):
        row.pk, row.campaign = None, following
    PastSeason.objects.bulk_create([*season.earlier, latest])

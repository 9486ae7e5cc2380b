"""The next season, its veterans, and the hall of fame."""

from collections import Counter

import pytest

from aftermath.notices.models import Noticeboard, Subscription, Webhook
from campaigns import closing, membership, undo
from campaigns.access import Access
from campaigns.audit import audit
from campaigns.models import Campaign
from campaigns.simulation import DatabaseTable
from rules.core.errors import Refused
from rules.core.records import Battle, Fighter
from rules.core.values import replace
from rules.engine import invariants
from rules.games import registry
from rules.games.punkapocalyptic.records import Bullets
from rules.kit import roster, veterans
from rules.kit.ending import EndCampaign
from rules.kit.house_rules.edits import notes
from rules.kit.settings import ChangeSettings
from rules.simulation import Simulation
from tests.aftermath.api.club import Club
from tests.aftermath.exports.files import exported, imported
from tests.aftermath.photos.pictures import add, seen_by
from tests.rules.kit.house_rules.examples import additions

pytestmark = pytest.mark.django_db


def settled(game):
    return sum(each.status == "settled" for each in game.everything(Battle))


def finish(club, battles=2):
    club.play_until(
        lambda game: settled(game) >= battles and not any(each.battles for each in map(game.seat, (1, 2)))
    )
    club.give("organizer", EndCampaign())
    return club


def go_on(club, name="Dust II", **options):
    """The club's people move to the next season, and the last one is given."""
    last, club.campaign = (
        club.campaign,
        Campaign.objects.get(pk=club.organizer.post("sequel/", {"name": name, **options})["id"]),
    )
    for caller in (club.organizer, club.player, club.rival):
        caller.campaign = club.campaign
    club.table = DatabaseTable(club.campaign)
    club.bots = Simulation(club.table, 1)
    return last


def found_again(club, last, seat=1):
    faction = Access(last).game.gang(seat).faction
    (club.player, club.rival)[seat - 1].give("found-gang", name=f"Again {seat}", faction=faction)


def on_offer(caller):
    offers = [each for each in caller.get("commands/")["results"] if each["command"] == "bring-back"]
    return offers[0]["fields"][0]["options"] if offers else []


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_every_game_goes_on_with_its_people_its_rules_and_a_veteran(ruleset):
    club = Club(ruleset)
    for rule in additions(club.campaign.ruleset):
        club.give("organizer", rule)
    club.give("organizer", ChangeSettings(table_dice=False))
    before = finish(club).look()
    survivors = {each.first_key: each for each in veterans.survivors(before, 1)}

    last = go_on(club, veterans=1)

    game = club.look()
    assert [club.member(name).seat_key for name in ("organizer", "player", "rival")] == [0, 1, 2]
    assert (notes(game.ruleset), game.state.table_dice) == (notes(before.ruleset), False)
    assert "last season's veterans" in club.page("player", "gang")
    found_again(club, last)
    options = [each for each in on_offer(club.player) if not each.get("refusal")]
    old = max((survivors[int(each["value"])] for each in options), key=lambda each: len(each.modifiers))
    assert "Bring back a veteran" in club.page("player", "gang")

    club.player.give("bring-back", veteran=old.first_key)

    [back] = roster.living(club.look(), 1, Fighter)
    lasting = [each.name for each in old.modifiers if each.lasting and each.id != "out-of-it"]
    assert (back.name, back.profile, [each.name for each in back.modifiers]) == (
        old.name,
        old.profile,
        lasting,
    )
    assert (bool(back.service), on_offer(club.player)) == (True, [])
    assert not list(invariants.of_state(club.look()))
    assert club.bots.play_turns(2).violations == []
    assert club.look().turn >= 2
    assert audit(club.campaign) == audit(last) == []
    imported(exported(club))


@pytest.mark.parametrize("ruleset", ["wasteland", "underhive", "mordheim", "frostgrave", "any-game"])
def test_sending_a_veteran_back_refunds_just_what_was_paid_and_frees_its_place(ruleset):
    club = finish(Club(ruleset), battles=4)
    found_again(club, go_on(club, veterans=1))
    funds, options = +Counter(club.look().gang(1).funds), on_offer(club.player)
    for option in (each for each in options if not each.get("refusal")):
        club.player.give("bring-back", veteran=int(option["value"]))
        other = next(each for each in options if each != option)
        assert (
            "The limit is 1 veteran"
            in club.player.send(
                "POST", "commands/", {"command": "bring-back", "veteran": int(other["value"])}
            ).json()["message"]
        )
        while living := roster.living(club.look(), 1, Fighter):
            club.player.give("dismiss", fighter=living[0].key)
        assert (+Counter(club.look().gang(1).funds), on_offer(club.player)) == (funds, options)


def test_a_veteran_serves_only_its_own_faction_and_no_rival_sees_it():
    club = finish(Club("wasteland"))
    last = go_on(club, veterans=3)
    other = next(each for each in club.look().book.factions if each != Access(last).game.gang(1).faction)
    club.player.give("found-gang", name="Others", faction=other)
    assert all(each["refusal"].startswith("Only for") for each in on_offer(club.player))
    assert club.player.error(
        "POST", "commands/", {"command": "bring-back", "veteran": int(on_offer(club.player)[0]["value"])}
    )
    assert not club.access("rival").game.scan(veterans.Veteran, 1)


def test_a_veteran_has_its_portrait_and_notes_again():
    club = finish(Club("underhive"))
    old = veterans.survivors(club.look(), 1)[0]
    add(club, "player", seat=1, key=old.key)
    club.player.put(f"gangs/1/fighters/{old.key}/notes/", text="Hates rats.")
    found_again(club, go_on(club, veterans=1))
    for notes_then in ("Hates rats.", "Hates bats."):
        club.player.give("bring-back", veteran=old.key)
        assert list(seen_by(club, "player").values()) == [old.name]
        assert [each["text"] for each in club.player.get("stories/")["stories"]] == [notes_then]
        key = roster.living(club.look(), 1, Fighter)[0].key
        club.player.put(f"gangs/1/fighters/{key}/notes/", text="Hates bats.")
        club.player.give("dismiss", fighter=key)


def test_a_recruits_price_does_not_buy_a_copy_of_a_veteran():
    def groups(game):
        return [each for each in veterans.survivors(game, 1) if each.rank == "henchman" and each.models < 5]

    club = finish(Club("mordheim").play_until(lambda game: game.turn and groups(game)), battles=0)
    group = groups(club.look())[0]
    found_again(club, go_on(club, veterans=1))
    club.player.give("bring-back", veteran=group.key)
    reinforcing = {"command": "reinforce", "fighter": roster.living(club.look(), 1, Fighter)[0].key}
    assert (
        "Veterans take in no recruits" in club.player.send("POST", "commands/", reinforcing).json()["message"]
    )


def test_a_models_bullets_are_in_the_price_that_is_shown():
    club = finish(Club("punkapocalyptic"), battles=1)
    model = veterans.survivors(club.look(), 1)[0]
    club.arrange(lambda game: game.put(replace(model, cost=40, bullets=Bullets(1, 10))))
    found_again(club, go_on(club, veterans=1))
    assert on_offer(club.player)[0]["price"] == "50 pts"


def test_a_seat_is_known_by_its_last_gang_and_starts_on_its_name_and_colours():
    club = Club("underhive").start()
    club.player.give("rename-gang", name="Rust Dogs", colours=8, emblem=3)
    club.rival.give("rename-gang", name="Others", colours=0)
    club.give("organizer", EndCampaign())
    last = go_on(club)
    assert "Rust Dogs</bdi> last season" in club.page("organizer", "manage")
    assert 'value="Rust Dogs"' in club.page("player", "gang")
    for seat in (1, 2):
        found_again(club, last, seat)
    assert [gang.heraldry for gang in club.look().gangs()] == [(8, 3), (0, 0)]


def test_notifications_and_who_is_kept_out_carry_over_and_the_links_are_new():
    club = finish(Club("uprising"), battles=1)
    club.organizer.post("links/spectator/")
    club.organizer.put("notices/schedule/", time_zone="Europe/London")
    club.organizer.post("webhooks/", {"url": "https://league.example/hook"})
    club.player.call("PATCH", "notices/subscription/", {"discord_id": "123456789012345678"})
    membership.remove(club.member("rival"), club.member("organizer"))
    club.look()

    last = go_on(club)

    assert Noticeboard.objects.get(campaign=club.campaign).time_zone == "Europe/London"
    assert Webhook.objects.get(campaign=club.campaign).added_by == club.member("organizer")
    assert Subscription.objects.get(campaign=club.campaign).discord_id == "123456789012345678"
    assert club.campaign.spectator_token not in (None, last.spectator_token)
    with pytest.raises(Refused, match="You were removed"):
        membership.join(club.campaign, club.users["rival"])


def test_it_makes_the_ending_final_and_too_many_veterans_make_nothing():
    club = finish(Club("uprising"), battles=1)
    ending, organizer = club.campaign.entries.latest("number"), club.member("organizer")
    assert club.organizer.error("POST", "sequel/", {"name": "II", "veterans": 201}) == (422, "refused")
    assert Campaign.objects.count() == 1
    last = go_on(club)
    with pytest.raises(Refused):
        undo.undo(last, organizer, ending.reference, "undo", previewed=last.public_version)


def test_the_hall_of_fame_spans_the_seasons_and_outlasts_the_first():
    club = finish(Club("mordheim"), battles=3)
    club.player.put(f"ballots/{club.player.get('awards/')['ballots'][0]['id']}/vote/", seat=2)
    own = [each for each in club.player.get("careers/") if each["fighter"]["seat"] == 1]
    alive = {each.key for each in veterans.survivors(club.look(), 1) if each.models == 1}
    hero = max((each for each in own if each["fighter"]["key"] in alive), key=lambda each: each["victims"])
    first = go_on(club, veterans=1)
    found_again(club, first)
    club.player.give("bring-back", veteran=hero["fighter"]["key"])
    key = roster.living(club.look(), 1, Fighter)[0].key
    finish(club, battles=1)
    again = club.player.get(f"gangs/1/fighters/{key}/career/")["deeds"]
    closing.erase(first)
    go_on(club, "Dust III")

    hall = club.rival.get("hall-of-fame/")

    assert [(each["number"], each["name"]) for each in hall["seasons"]] == [(2, "Dust II"), (1, "Dust")]
    assert hall["seasons"][1]["awards"][-1]["name"] == "Best painted"
    assert hall["seasons"][1]["players"] == {"1": "player", "2": "rival"}
    assert sum(each["titles"] for each in hall["players"]) >= 2
    [legend] = (
        each
        for each in hall["fighters"]
        if each["name"] == hero["fighter"]["name"] and each["gang"]["seat"] == 1
    )
    assert (legend["seasons"], legend["victims"]) == (2, hero["victims"] + again["victims"])
    assert "Season 2" in club.page("player", "hall_of_fame")

    link = club.organizer.post("links/spectator/")["spectator"]["code"]
    watched = club.anonymous.get(f"/watch/{link}/hall-of-fame/")
    assert (watched["players"], watched["seasons"][0]["players"]) == ([], {})
    club.rival.campaign = copy = imported(exported(club)).campaign
    copy.members.create(user=club.users["rival"])
    assert club.rival.get("hall-of-fame/")["fighters"] == hall["fighters"]

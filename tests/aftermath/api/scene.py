"""A campaign in which every route has something to act on."""

from aftermath.api.models import Token
from rules.core.prompts import RollPrompt
from rules.core.records import Fighter
from rules.engine import queues
from rules.kit import battles
from tests.aftermath.api.club import Club
from tests.aftermath.notices.subscriber import Subscriber
from tests.aftermath.photos.pictures import picture
from tests.campaigns.games.files import upload


def set_scene():
    """Seat 1 has a roll to make, an entry that it can undo, and a battle that seat 2 is not in."""

    def is_to_roll(game):
        asked = queues.open_prompts(game, 1)
        return game.turn and asked and isinstance(asked[0].prompt, RollPrompt)

    club = Club(gangs=3).play_until(is_to_roll)
    club.organizer.give("add-battle", attacker=1, defender=3)
    webhook = club.organizer.post("webhooks/", {"url": "https://league.example/hook"})
    club.organizer.post(f"webhooks/{webhook['id']}/test/")
    links = club.organizer.post("links/spectator/")
    entry = club.player.give("rename-gang", name="Rust Dogs")["entry"]
    roster = club.player.post("/rosters/", {"ruleset": "wasteland", "roster": {"faction": "swat"}})["id"]
    deleted = club.organizer.post("/campaigns/", {"name": "Old", "ruleset": "wasteland"})["id"]
    club.organizer.call("DELETE", f"/campaigns/{deleted}/?confirm=Old")
    club.player.put("gangs/1/story/", text="We came for the water.")
    ballot = club.organizer.post("ballots/", {"name": "Best painted"})["id"]
    club.player.put(f"ballots/{ballot}/vote/", seat=2)
    game = club.look()
    return club, {
        "campaign": club.campaign.pk,
        "ruleset": club.campaign.ruleset_id,
        "invite": links["invite"]["code"],
        "link": links["spectator"]["code"],
        "webhook": webhook["id"],
        "seat": 1,
        "roster": roster,
        "share": club.player.call("PUT", f"/rosters/{roster}/link/")["link"],
        "fighter": game.scan(Fighter, 1)[0].key,
        "photo": club.player.post("gangs/1/photos/", picture())["id"],
        "story": club.player.get("stories/")["stories"][0]["id"],
        "shown": club.player.call("PUT", "gangs/1/link/")["url"].split("/")[-2],
        "ballot": ballot,
        "owner": 1,
        "game": upload(club.users["player"]).key,
        "member": club.member("rival").pk,
        "removed": club.campaign.members.create(kept_out=club.user("removed")).pk,
        "deleted": deleted,
        "token": Token.objects.get(user=club.users["player"]).pk,
        "device": club.player.post("/me/devices/", Subscriber(None, "league.example").subscription)["id"],
        "entry": entry["number"],
        "prompt": queues.open_prompts(game, 1)[0].prompt_id,
        "battle": battles.unsettled(game, 1)[-1].key,
    }

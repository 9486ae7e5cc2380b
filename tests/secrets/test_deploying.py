"""A late model that is deployed while its player has another battle to come."""

from rules.games.punkapocalyptic.gangs import AddLine, TypedModel
from rules.games.punkapocalyptic.records import Battle
from rules.games.punkapocalyptic.reveals import Deploy, in_reserve
from rules.kit.league import lists, rounds
from rules.kit.settings import ChangeSettings
from rules.kit.unplayed import ResolveUnplayed
from tests.aftermath.api.club import Club
from tests.secrets.crawling import addresses, reading


def test_the_opponents_tracker_has_it_and_no_spectators_page_changes(db, settings):
    settings.API_REQUESTS_A_MINUTE = 0
    club = Club("punkapocalyptic")
    club.give("organizer", ChangeSettings(switches={"described-only": True}))
    for name in ("player", "rival"):
        club.give(name, lists.FoundGang(name))
        club.give(name, AddLine(TypedModel(name="Boss", cost=50)))
        club.give(name, AddLine(TypedModel(name=f"Lurker of {name}", cost=50, deploys_late=True)))
        club.give(name, lists.Muster())
    for command in (rounds.StartCampaign(), ResolveUnplayed(battle=1, how="postpone")):
        club.give("organizer", command)
        club.run_jobs()
    club.give("player", lists.Muster())
    club.organizer.post("links/spectator/")

    def watched():
        club.campaign.refresh_from_db()
        urls = addresses(club.campaign, code=["none"], key=[1, 1001, 1002], number=[1], entry=[1])
        return {url: reading(club.client("anonymous").get(url)) for url in urls if "/watch/" in url}

    before, game = watched(), club.look()
    club.give("player", Deploy(1, in_reserve(game, game.peek(Battle, 1, 1), 1)[0].key))

    assert watched() == before
    assert sum(lines[0] == "200" for lines in before.values()) > 10
    assert "Lurker of player" in club.rival.send("GET", "battles/1/tracker/").text
    assert "Lurker of player" in club.page("rival", "tracker", 1)

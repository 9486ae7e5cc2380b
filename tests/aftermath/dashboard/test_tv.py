import pytest
from django.test import Client

from aftermath.dashboard.tv import SIDES_A_CARD
from campaigns import undo
from rules.core.records import Battle, Fighter
from rules.kit import battles
from rules.kit.matches import Matches
from tests.aftermath.dashboard.scenes import full_hall, tap, watch_url, watched
from tests.club import Club
from tests.queries import queries


def tv(**headers):
    return Client().get(watch_url("tv"), headers=headers)


def poll(since):
    return tv(**{"X-Version": since.context["edition"]})


def manage(club, action, **fields):
    assert club.post("organizer", club.url("manage"), _action=action, **fields).status_code == 200
    club.campaign.refresh_from_db()


def test_an_idle_poll_is_one_query_and_a_tap_at_any_table_is_news(db):
    club, shown = full_hall("underhive", gangs=4), tv()
    assert poll(shown).status_code == 204
    assert queries(lambda: poll(shown)) == 1
    for battle in battles.current(club.look()):
        tap(club, battle, "one-id-for-both")
        shown = poll(shown)
    assert [(card.battle.table, card.progress) for card in shown.context["cards"][:2]] == [
        (1, "Turn 3"),
        (2, "Turn 3"),
    ]


def test_a_draw_takes_as_many_queries_for_eight_tables_as_for_two(db):
    counts = []
    for gangs in (4, 16):
        club = full_hall("apocalypse-z", gangs)
        tv()
        counts.append(queries(tv))
        club.campaign.forbid_spectators()
    assert counts[0] == counts[1] <= 8


def test_the_join_code_shows_only_while_it_is_on_and_follows_the_invite(db):
    club = watched(Club())
    shown = tv()
    assert "QR code" not in shown.text
    for action in ("show_invite_on_tv", "new_invite"):
        manage(club, action)
        shown = poll(shown)
        assert "QR code" in shown.text
        assert shown.context["invite_url"].endswith(f"/join/{club.campaign.invite_token}/")
    manage(club, "hide_invite_on_tv")
    assert "QR code" not in poll(shown).text

    manage(club, "show_invite_on_tv")
    manage(club, "forbid_spectators")
    assert poll(shown).status_code == 404
    watched(club)
    assert "QR code" not in tv().text


@pytest.mark.parametrize("ruleset", ["wasteland", "punkapocalyptic"])
def test_a_reported_result_takes_the_place_of_the_score(db, ruleset):
    club = watched(Club(ruleset)).play_until(
        lambda game: any(each.status == "reported" and each.winners for each in battles.current(game))
    )
    battle, card = battles.current(club.look())[0], tv().context["cards"][0]
    assert card.progress == "reported"
    assert [team.gangs[0].seat for team in card.teams if team.scores] == list(battle.winners)


def test_a_death_is_the_latest_news_until_it_is_undone(db):
    def dead(game):
        return [fighter for fighter in game.everything(Fighter) if fighter.status == "dead"]

    def deaths():
        return [line for line in tv().context["fates"] if line.event == "fighter-died"]

    club = watched(Club("underhive", gangs=4)).play_until(dead)
    names = {fighter.name for fighter in dead(club.look())}
    assert {line.text.partition(":")[0] for line in deaths()} == names
    entry = club.campaign.entries.filter(lines__icontains="fighter-died").get()
    last = club.campaign.entries.latest("number")
    undo.undo(club.campaign, club.member("organizer"), entry.reference, "undo", previewed=last.reference)
    assert deaths() == []


def test_a_league_has_its_results_for_news(db):
    club = watched(Club("punkapocalyptic")).play_until(lambda game: game.turn == 3)
    assert [battle.key for battle in tv().context["results"]] == [2, 1]
    assert club.look().peek(Battle, 2, 2).outcome in tv().text


def test_a_team_shares_a_score(db):
    club = watched(Club("apocalypse-z", gangs=4)).play_until(
        lambda game: game.turn > 1 and battles.current(game)
    )
    club.arrange(lambda game: game.ruleset.part(Matches).arrange(game, ((1, 2), (3, 4))))
    tap(club, battles.current(club.look())[-1], "the-first-tap")
    teams = tv().context["cards"][-1].teams
    assert sorted(([gang.seat for gang in team.gangs], len(team.scores)) for team in teams) == [
        ([1, 2], 1),
        ([3, 4], 1),
    ]


def test_a_battle_too_large_for_the_screen_is_split(db):
    full_hall("uprising", gangs=SIDES_A_CARD + 2)
    assert [len(card.teams) for card in tv().context["cards"]] == [SIDES_A_CARD, 2]

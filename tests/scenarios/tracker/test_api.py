from rules.kit import battles
from tests.aftermath.api.club import Club


def test_a_battle_is_briefed_tracked_and_reported_through_the_api(db):
    club = Club().start()
    club.organizer.give("add-battle", attacker=1, defender=2, scenario="patrol")
    battle = f"battles/{battles.last_key(club.look())}/"

    drawing = club.player.get(f"{battle}briefing/")["drawing"]
    assert [shape["label"] for shape in drawing["shapes"] if shape["kind"] == "marker"] == ["A", "B", "C"]

    rows = [row for panel in club.player.get(f"{battle}tracker/")["panels"] for row in panel["rows"]]
    claims = next(row["controls"] for row in rows if row["title"] == "Patrol markers")
    taps = [
        {"id": f"claim-{number:03}", "control": each["id"], "value": "on"}
        for number, each in enumerate(claims)
    ]
    club.player.post(f"{battle}tracker/", {"taps": taps[:2]})
    tracker = club.player.post(f"{battle}tracker/", {"taps": taps})

    assert (len(tracker["history"]), tracker["ending"]) == (3, "Every marker is claimed.")
    club.rival.post("commands/", tracker["report"])
    assert club.player.get(battle)["winners"] == [1]
    assert club.player.error("POST", f"{battle}tracker/", {"taps": [{"control": "turn"}]}) == (400, "invalid")

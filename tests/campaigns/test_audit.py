import json

import pytest
from django.core.management import CommandError, call_command

from campaigns.audit import audit
from campaigns.models import Campaign, Entry
from factions.models import Gang, Item
from rules.games import registry
from tests.club import Club


@pytest.fixture
def played(db):
    return Club().play_until(lambda game: game.turn == 2)


def test_it_finds_a_changed_row(played, capsys):
    Gang.objects.filter(seat__key=1).update(funds={"points": 99_999})
    with pytest.raises(CommandError, match="1 problem"):
        call_command("audit")
    assert "of seat 1 differs from the ledger in: funds." in capsys.readouterr().out


def test_it_finds_a_missing_row(played):
    Item.objects.first().delete()
    [problem] = audit(played.campaign)
    assert "has no row" in problem


def rolled_entry():
    return next(entry for entry in Entry.objects.order_by("number") if any(line.rolls for line in entry.log))


def test_it_finds_a_changed_die(played):
    entry = rolled_entry()
    faces = next(line for line in entry.lines if "rolls" in line)["rolls"][0]["faces"]
    faces[0] = faces[0] % 6 + 1
    entry.save()
    assert audit(played.campaign) == [
        f"A roll in entry {entry.number} is not the one that its turn's secret gives."
    ]


def test_it_finds_a_roll_that_was_hidden(played):
    entry = rolled_entry()
    next(line for line in entry.lines if "rolls" in line)["rolls"].pop()
    entry.save()
    [problem] = audit(played.campaign)
    assert "that were drawn" in problem


def test_an_unknown_campaign_is_named(db):
    with pytest.raises(CommandError, match="no campaign 404"):
        call_command("audit", "404")


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_a_saved_simulation_has_the_digest_of_one_in_memory(db, capsys, ruleset):
    results = []
    for save in ([], ["--save"]):
        call_command(
            "simulate", f"--ruleset={ruleset}", "--gangs=3", "--turns=5", "--seed=2", "--json", *save
        )
        results.append(json.loads(capsys.readouterr().out))
    in_memory, saved = results

    assert saved == {**in_memory, "campaign": Campaign.objects.get().pk}
    assert in_memory["campaign"] is None
    assert saved["violations"] == []
    assert saved["battles"] > 0
    assert Campaign.objects.get().seed is None


def test_the_ruleset_command_prints_the_agreed_shape(capsys):
    call_command("ruleset", "wasteland")
    book = json.loads(capsys.readouterr().out)

    assert sum(len(faction["profiles"]) for faction in book["factions"]) == 61
    assert {"from": 66, "to": 66, "income": 600, "subway": True}.items() <= book["charts"]["area"]["rows"][
        -1
    ].items()
    assert book["charts"]["wounds-melee"]["dice"] == "2d6"
    assert book["tables"]["income"][-1] == [350, 750, 1000, 1400, 1600, 1800, 2100]
    assert {"id": "pistol", "name": "Pistol", "cost": 25} in book["prices"]["armory"]
    assert all(ruling["id"] and ruling["text"] for ruling in book["rulings"])

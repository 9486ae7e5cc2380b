"""BattleScribe data on the page, in the API and on the command line."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaigns.models import UploadedGame
from rules.game_files.format.loading import load
from rules.game_files.ruleset import by_digest
from tests.aftermath.api.club import Club
from tests.rules.game_files.catalogues.data import DUST, zipped

ZIP = zipped(DUST)


@pytest.fixture
def club(db, settings):
    settings.API_REQUESTS_A_MINUTE = 0
    return Club("punkapocalyptic")


def send(client, data=ZIP):
    return client.post(
        reverse("catalogue_game"), {"_action": "upload", "file": SimpleUploadedFile("d.zip", data)}
    )


def saved():
    return by_digest(UploadedGame.objects.get().latest_id).book.file


def test_what_is_saved_is_what_was_previewed(club):
    client = club.client("organizer")
    first = send(client).url
    assert "Limp" in client.get(first).text
    assert not UploadedGame.objects.exists()
    second = client.post(first, {"_action": "reread", "cost_type": "fame"}).url
    form = {"_action": "save", "name": "Dust", "funds": "40"}
    assert client.post(first, form).status_code == 409
    assert club.client("rival").post(second, form).status_code == 409
    assert "whole number" in client.post(second, form | {"funds": "lots"}).text
    for _ in range(2):
        assert client.post(second, form).url.endswith(f"?ruleset={UploadedGame.objects.get().key}")
    assert (saved().currencies["money"].name, saved().currencies["money"].start) == ("Fame", 40)


def test_a_refusal_is_shown_and_the_right_to_start_campaigns_is_needed(club, monkeypatch):
    assert "not a zip" in send(club.client("organizer"), b"Hello").text
    monkeypatch.setattr(type(club.users["rival"]), "may_start_campaigns", False)
    assert send(club.client("rival")).status_code == 403


def test_the_api_previews_and_saves(club):
    def post(path):
        headers = {"Authorization": f"Bearer {club.organizer.token}"}
        return club.organizer.client.post(
            f"/api/v1/catalogues/{path}", ZIP, "application/zip", headers=headers
        )

    assert post("preview/").json()["factions"] == {"Crows": 1, "Rats": 2}
    assert post("?cost_type=gold").status_code == 400
    assert not UploadedGame.objects.exists()
    assert post("?funds=99").json()["id"] == UploadedGame.objects.get().key
    assert saved().currencies["money"].start == 99


def test_the_command_writes_a_file_or_says_why_not(db, tmp_path):
    source, out, said = tmp_path / "dust.zip", tmp_path / "dust.yaml", io.StringIO()
    with pytest.raises(CommandError, match="No such file") as raised:
        call_command("game", "from-catalogue", str(source), str(out))
    assert (raised.value.returncode, out.exists()) == (2, False)
    source.write_bytes(ZIP)
    call_command("game", "from-catalogue", str(source), str(out), "--funds", "99", stdout=said)
    assert "Limp" in said.getvalue()
    assert load(out.read_bytes()).currencies["money"].start == 99

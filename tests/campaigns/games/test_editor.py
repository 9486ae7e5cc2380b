import pytest
from django.urls import reverse

from campaigns import jobs
from campaigns.games.editor import drafts, trials
from campaigns.models import GameDraft, Trial
from rules.game_files.editing import sections, trial
from rules.game_files.editing.places import address
from rules.game_files.format import loading, writing
from tests.campaigns.games.files import DEARER, upload
from tests.club import Club


class Desk:
    def __init__(self, club, source="any-game", name="Rust"):
        self.club, self.user = club, club.users["organizer"]
        self.draft = drafts.start(self.user, source, name)

    def url(self, route="game_draft_part", **query):
        return reverse(route, args=[self.draft.pk], query=query or None)

    def get(self, route="game_draft_part", **query):
        return self.club.client("organizer").get(self.url(route, **query))

    def send(self, url, action, **fields):
        fields = {"_basis_version": self.draft.version, "_action": action} | fields
        response = self.club.post("organizer", url, **fields)
        self.draft.refresh_from_db()
        return response

    def add(self, at, **fields):
        return self.send(self.url(at=at, new=""), "add", _kind="plain", **fields)

    def publish(self, replacing=""):
        return self.send(self.url("game_draft"), "publish", replacing=replacing)

    @property
    def file(self):
        return loading.load(drafts.source(self.draft.text))


@pytest.fixture
def club(db):
    return Club()


@pytest.fixture
def desk(club):
    return Desk(club)


def test_a_second_tap_or_an_old_form_changes_nothing(desk):
    assert desk.add("gear", name="Axe").status_code == 200
    assert desk.add("gear", name="Axe", _basis_version=1).status_code == 409
    assert desk.send(desk.url(at="gear/axe"), "save", name="Old", _basis_version=1).status_code == 409
    assert [each.name for each in desk.file.gear.values()] == ["Gear", "Axe"]


def test_of_two_saves_at_once_the_second_is_refused(desk):
    twin = GameDraft.objects.get()
    drafts.save(desk.draft, desk.draft.text.replace("Rust", "Dust"))
    with pytest.raises(drafts.Stale):
        drafts.save(twin, twin.text.replace("Rust", "Must"))


def test_profiles_are_previewed_and_pasted(desk):
    desk.send(desk.url(at="stats"), "name_stats", names="Move, Fight")
    preview = desk.send(desk.url("game_draft_pasted"), "paste_profiles", pasted="Hand 5 3 20")
    assert "Fight&nbsp;3" in preview.text
    desk.send(desk.url(at="profiles"), "paste_profiles", pasted="Hand 5 3 20")
    assert desk.file.profiles["hand"].stats == (5, 3)


def test_a_fresh_copy_of_a_published_game_does_not_claim_to_be_changed(desk):
    desk.publish()
    copy = Desk(desk.club, drafts.published_game(desk.draft).key, name="")
    assert "Changed since" not in copy.get("game_draft").text


def test_a_removal_can_be_undone(desk):
    before = desk.draft.text
    desk.send(desk.url(at="stats"), "rearrange", drop="stats/ws")
    assert "ws" not in desk.file.stats
    desk.send(desk.url(at="stats"), "undo")
    assert desk.draft.text == before


def test_a_form_for_a_part_that_has_gone_leads_to_its_list(desk):
    response = desk.send(desk.url(at="gear/axe"), "save", name="Axe")
    assert response["HX-Redirect"] == desk.url(at="gear")


@pytest.mark.parametrize(
    "at", ["name", "stats/ws/name", "ranking/-1", "ranking/x", "rulings/0", "resale", "/"]
)
def test_a_path_with_no_form_has_no_page(desk, at):
    assert desk.get(at=at).status_code in (302, 404)
    assert desk.send(desk.url(at=at), "remove").status_code in (200, 404)
    assert desk.draft.version == 1


@pytest.mark.parametrize("source", ["any-game", "mordheim"])
def test_every_section_is_drawn(club, source):
    desk = Desk(club, source)
    for section in (*sections.MAIN, *sections.MORE):
        if section.one or section.path in ((), ("words",)):
            assert desk.get(at=address(section.path)).status_code == 200
        if section.one:
            assert desk.get(at=address(section.path), new="").status_code == 200


def test_only_a_game_that_one_may_use_can_be_copied(club):
    theirs = upload(club.users["player"]).key
    for source in (theirs, "wasteland"):
        assert (
            club.post("organizer", reverse("game_drafts"), _action="start", source=source).status_code == 422
        )
    assert not GameDraft.objects.exists()


def test_a_faulty_draft_is_kept_but_not_published(desk):
    desk.add("charts", name="Injury")
    assert b"No row is hit" in desk.get("game_draft").content
    assert desk.publish().status_code == 422
    assert not desk.user.games.exists()


def test_what_is_published_is_what_downloads_and_it_loads_unchanged(desk):
    desk.add("gear", name="no: {1}", cost="5", text="Two\r\nlines")
    desk.publish()
    source = desk.get("game_draft_file").content
    assert bytes(desk.user.games.get(game_id="rust").latest.source) == source
    assert writing.written(loading.load(source)) == source


def test_publishing_does_not_replace_an_edition_unseen(club):
    first = upload(club.users["organizer"])
    desk = Desk(club, first.key, "")
    second = upload(desk.user, DEARER)
    assert desk.publish(first.latest_id).status_code == 409
    assert b"did not start from" in desk.get("game_draft").content
    desk.publish(second.latest_id)
    assert desk.user.games.get().latest_id == desk.draft.follows != second.latest_id


def test_an_example_that_a_change_breaks_leads_to_its_page(club):
    desk = Desk(club, upload(club.users["organizer"]).key)
    desk.send(desk.url(at="abilities/limp"), "save", **{"changes.move": "-2"})
    assert b'?at=examples/0"' in desk.publish().content
    desk.send(desk.url(at="examples/0"), "remove")
    assert desk.publish().status_code == 200


def run_jobs():
    while waiting := jobs.due().filter(kind=trials.KIND).first():
        jobs.run(waiting.pk)


def test_a_trial_is_played_once_a_campaign_at_a_time(desk, monkeypatch):
    monkeypatch.setattr(trial, "CAMPAIGNS", 2)
    for _ in range(2):
        desk.send(desk.url("game_draft_trial"), "try")
    jobs.run(jobs.due().get(kind=trials.KIND).pk)
    assert b"1 of 2 campaigns" in desk.get("game_draft_trial", progress="").content
    run_jobs()
    assert len(Trial.objects.get(finished=True).campaigns) == 2
    assert desk.get("game_draft_trial").content.count(b"<polyline") == 3


def test_a_trial_stops_when_its_time_is_up(desk, monkeypatch):
    monkeypatch.setattr(trial, "SECONDS_EACH", 0)
    monkeypatch.setattr(trial, "SECONDS_IN_ALL", 0)
    trials.start(desk.draft)
    run_jobs()
    assert len(Trial.objects.get(finished=True).campaigns) == 1
    assert b"takes too long" in desk.get("game_draft_trial").content

"""The preview keeps what it knows until the roster is saved, as a draft or in a campaign."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from factions.models.drafts import Draft
from rules.kit.features.rosters import rostering
from rules.kit.rosters import cells
from rules.kit.rosters.entering import present_roster
from tests.club import Club
from tests.forms import forms_in, words_of
from tests.rules.kit.rosters.files import PUNK, as_ros, fighter, force, pick, tree


class Importer:
    def __init__(self, into_a_campaign, game=PUNK):
        self.club, self.game = Club(game), game
        self.client = self.club.client("player")
        self.url = self.club.url("enter_roster") if into_a_campaign else reverse("import_draft")

    def upload(self, content):
        file = SimpleUploadedFile("Rats", content if isinstance(content, bytes) else content.encode())
        self.page = self.client.post(self.url, {"_action": "read", "ruleset": self.game, "file": file})
        return self

    def send(self, action="save", **typed):
        [form] = (each for each in forms_in(self.page, self.client, self.url) if each["lines"])
        self.page = form.type({name.strip("_").replace("_", "-"): v for name, v in typed.items()}).send(
            _action=action
        )
        return self

    @property
    def words(self):
        return words_of(self.page)

    @property
    def saved(self):
        draft = Draft.objects.first()
        roster = draft.open().roster if draft else present_roster(self.club.look(), 1)
        return [(line.name, cells.written(line.gear), line.cost) for line in roster.lines]


@pytest.fixture(params=[False, True], ids=["draft", "campaign"])
def importer(request, db):
    return Importer(request.param)


def test_the_files_total_is_checked_after_a_line_has_been_corrected(importer):
    importer.upload("Name,Qty,Points\nBoss,1,9O\nGrunt,3,90\nTotal,4,180\n").send(_0_cost=90)

    assert importer.saved == []
    assert "The file gives its total as 180. Its lines come to 360" in importer.words
    assert len(importer.send().saved) == 4  # once it has been seen


@pytest.mark.parametrize(("mending", "cost"), [({"_0_cost": 125}, "125"), ({"_0_right": "on"}, "1")])
def test_a_doubtful_line_goes_in_only_once_it_is_corrected_or_vouched_for(importer, mending, cost):
    importer.upload("Name,Gear,Cost\nBoss,Pistol,1,250\nGrunt,Club,30\n").send("check").send(_0_name="Chief")
    assert (importer.saved, "“250” is in no column" in importer.words) == ([], True)

    assert importer.send(**mending).saved == [("Chief", "Pistol", cost), ("Grunt", "Club", "30")]


def test_a_warning_outlasts_checking_again(importer):
    importer.upload("Name;Cost\r\nMichał Żuk;90\r\nWiesława;20\r\n".encode("cp1250")).send("check")

    assert "The file is not Unicode" in importer.words


def test_the_player_picks_one_of_two_rosters(importer):
    importer.upload("Roster,Name,Cost\nRats,Boss,90\nKings,Chief,100\n")
    _, kings, _ = re.findall(r'name="table" value="([^"]*)"', importer.page.text)

    forms = forms_in(importer.page, importer.client, importer.url)
    form = next(each for each in forms if each["_action"] == "read")
    importer.page = form.send(table=html.unescape(kings))

    assert importer.send().saved == [("Chief", "", "100")]


def test_a_tap_turns_gear_into_models_and_a_line_into_gear_and_the_total_stays(importer):
    boss = fighter("Boss", 40, pick("Dog", 30, number=2), pick("3 Balas", 6))
    importer.upload(as_ros(tree(force(boss, fighter("Banner", 10)), total=86)))
    assert "Bullets: 3" in importer.words

    importer.send("check", sort="1 gear").send("check", sort="0 models 0").send("check", sort="0 supplies")

    assert importer.send().saved == [
        ("Boss", "Banner + Bullets ×3", "56"),
        ("Dog", "", "15"),
        ("Dog 2", "", "15"),
    ]


def test_a_guessed_faction_is_not_taken_for_an_answer(db):
    importer = Importer(False, "wasteland")
    factions = rostering(importer.club.campaign.ruleset).factions(importer.club.look())
    costs = {(name, cost) for faction in factions for name, cost in faction.profiles.items()}
    shared = next(name for name, _ in sorted(costs) if sum(other == name for other, _ in costs) > 1)

    importer.upload(f"Profile\n{shared}\n").send()

    assert (importer.saved, "Name the faction" in importer.words) == ([], True)


def test_an_export_brings_its_limit_to_a_draft(db):
    importer = Importer(False).upload("Name,Cost,Limit\nBoss,700,750\n").send()

    assert (importer.saved, Draft.objects.get().open().limit) == ([("Boss", "", "700")], 750)

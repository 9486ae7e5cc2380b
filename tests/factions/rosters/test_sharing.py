"""A draft, as those who have its link see it."""

import pytest
from django.test import Client
from django.urls import reverse

from factions.rosters import saving
from rules.games import registry
from rules.kit.rosters.drafts import Workbench
from tests.club import Club

pytestmark = pytest.mark.django_db


def test_a_shared_list_says_that_it_is_not_legal():
    bench = Workbench.blank(registry.ruleset("apocalypse-z"), None)
    bench.give({"command": "found-gang", "name": "Reds", "faction": "enclave"})
    draft = saving.create(Club.user("player"), bench, "a")
    saving.share(draft, on=True)
    said = Client().get(reverse("shared_draft", args=[draft.share_token])).text
    assert "Not legal yet" in said
    assert "needs at least" in said

import random
import uuid

import pytest
from django.core.exceptions import PermissionDenied

from campaigns import undo
from campaigns.audit import audit
from campaigns.ledger import locked
from campaigns.models import Entry
from rules import registry
from rules.common import money
from rules.common.corrections import CorrectMoney
from rules.engine import queues
from rules.engine.memory import digest
from rules.errors import Refused
from rules.prompts import RollPrompt
from rules.wasteland.recruiting import Recruit
from tests.club import Club


def take_back(club, name, entry, *, with_dependents=False):
    previewed = undo.with_dependents(entry)[-1].number if with_dependents else None
    return undo.undo(club.campaign, club.member(name), entry.number, uuid.uuid4().hex, previewed=previewed)


def rolling(game):
    return any(isinstance(queue.prompt, RollPrompt) for queue in queues.open_prompts(game, 1))


def roll(club):
    prompt = queues.open_prompts(club.look(), 1)[0].prompt_id
    return club.access("player").give({"command": "answer-prompt", "prompt": prompt}, uuid.uuid4().hex)


def test_a_player_undoes_a_purchase_whatever_a_rival_has_bought_since(club):
    hire = club.give("player", Recruit("cadet"))
    club.give("rival", Recruit("goose"))

    take_back(club, "player", hire)

    game = club.look()
    assert (money.balance(game, 1), money.balance(game, 2)) == (10_000, 9_135)
    assert game.ruleset.sheet(game, 1).cards == ()
    assert audit(club.campaign) == []


def test_a_player_undoes_the_latest_first(club):
    first, second = club.give("player", Recruit("cadet")), club.give("player", Recruit("sniper"))
    assert undo.own_undoable(club.member("player"), club.access("player").entries) == {second.number}
    with pytest.raises(Refused, match="depends on that"):
        take_back(club, "player", first)

    take_back(club, "player", second)
    take_back(club, "player", first)
    assert money.balance(club.look(), 1) == 10_000


def test_nothing_is_undone_twice(club):
    hire = club.give("player", Recruit("cadet"))
    undoing = take_back(club, "player", hire)
    with pytest.raises(Refused, match="undone already"):
        take_back(club, "player", hire)
    with pytest.raises(Refused, match="cannot be undone"):
        take_back(club, "organizer", undoing)


def test_a_player_cannot_undo_a_rival_or_a_correction(club):
    for entry in (
        club.give("rival", Recruit("goose")),
        club.give("organizer", CorrectMoney("A fine", -5), 1),
    ):
        with pytest.raises(PermissionDenied):
            take_back(club, "player", entry)


def test_an_organizer_undoes_no_more_than_the_preview_showed(club):
    first, second = club.give("player", Recruit("cadet")), club.give("player", Recruit("cadet"))
    club.give("player", Recruit("cadet"))
    with pytest.raises(Refused, match="than you were shown"):
        undo.undo(club.campaign, club.member("organizer"), first.number, "key", previewed=second.number)


def test_undo_stops_at_a_checkpoint(club):
    hire = club.give("player", Recruit("cadet"))
    with locked(club.campaign) as ledger:
        ledger.checkpoint("Upgraded.")
    with pytest.raises(Refused, match="Undo stops"):
        take_back(club, "organizer", hire)
    assert audit(club.campaign) == []


def test_only_an_organizer_undoes_a_roll_and_its_dice_are_never_drawn_again(db):
    club = Club().play_until(rolling)
    first = roll(club)
    with pytest.raises(Refused, match="rolled dice"):
        take_back(club, "player", first)

    take_back(club, "organizer", first)
    second = roll(club)

    drawn = [entry.log[0].rolls[0] for entry in (first, second)]
    assert drawn[1].counter >= drawn[0].counter + len(drawn[0].faces)
    rival = club.access("rival")
    assert first in [told.entry for told in rival.tell(rival.entries)]
    assert audit(club.campaign) == []


def test_a_reopened_turn_gets_a_new_secret_and_waits(db):
    club = Club().play_until(lambda game: game.turn == 2)
    closing = club.campaign.entries.latest("number")

    take_back(club, "organizer", closing)

    turns = list(club.campaign.turns.all())
    assert [(turn.number, turn.closed) for turn in turns] == [(0, True), (1, True), (2, True), (1, False)]
    assert len({turn.secret for turn in turns}) == 4
    assert not club.campaign.jobs.due()


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_undoing_everything_since_restores_the_exact_state(db, ruleset):
    club = Club(ruleset, gangs=3).play_until(lambda game: game.turn == 1)
    version, before = club.campaign.version, digest(club.look())
    club.play_until(lambda game: game.turn == 3)

    since = club.campaign.entries.filter(number__gt=version, kind=Entry.Kind.COMMAND, undone_by=None)
    chance = random.Random(1)
    while left := list(since.order_by("number")):
        take_back(club, "organizer", chance.choice(left[-20:]), with_dependents=True)

    assert digest(club.look()) == before
    assert audit(club.campaign) == []

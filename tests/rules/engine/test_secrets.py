import pytest

from rules.core.errors import Refused
from rules.core.log import Line
from rules.core.records import Item
from rules.engine.game import Game
from rules.engine.secrets import Censored, Viewer, shown
from rules.games.wasteland.map.orders import GiveOrder
from rules.kit.seats import OpenSecrets
from tests.rules.games.wasteland.scenes import BLUES, REDS, Scene

OWNER, RIVAL = Viewer(frozenset({REDS}), turn=1), Viewer(frozenset({BLUES}), turn=1)
SPECTATOR, REFEREE = Viewer(turn=1), Viewer(referee=True, turn=1)
WHO_KNOWS = [(OWNER, True), (REFEREE, True), (RIVAL, False), (SPECTATOR, False)]


@pytest.mark.parametrize(("viewer", "knows"), WHO_KNOWS)
def test_an_order_is_seen_by_its_gang_and_a_referee_alone(viewer, knows):
    scene = Scene()
    [outcome] = scene.play(GiveOrder("explore", "A2"), REDS)

    game = Game(scene.ruleset, Censored(scene.memory, viewer))
    visible = [line.text for line in outcome.lines if shown(line, viewer)]

    assert ("A2" in repr(game.seat(REDS))) is knows
    assert ("A2" in repr(list(scene.ruleset.reminders(game, REDS)))) is knows
    assert any("A2" in text for text in visible) is knows
    assert game.seat(REDS).ordered  # that there is an order is no secret


@pytest.mark.parametrize(
    ("public_from", "viewer", "seen"),
    [
        (2, Viewer(turn=1), False),
        (2, Viewer(turn=2), True),
        (2, Viewer(turn=1, ended=True), True),
        (None, Viewer(turn=99, ended=True), False),
    ],
)
def test_a_secret_line_becomes_public_only_when_it_says(public_from, viewer, seen):
    line = Line("Psst", REDS, secret=True, public_from=public_from)

    assert shown(line, viewer) == (line if seen else None)


class Stash(Item, frozen=True, kw_only=True):
    @property
    def hidden(self):
        return True


@pytest.mark.parametrize(("viewer", "knows"), WHO_KNOWS)
def test_a_hidden_record_does_not_exist_for_others(viewer, knows):
    stash = Stash(seat=REDS, key=9, gang=1, gear="knife", name="Knife")

    assert shown(stash, viewer) == (stash if knows else None)


def test_opening_secrets_is_public_and_lasts_a_turn():
    scene = Scene()

    [outcome] = scene.play(OpenSecrets(), REDS)

    assert outcome.revealed
    assert [shown(line, RIVAL).text for line in outcome.lines] == ["An organizer opens the secrets of Reds."]
    with pytest.raises(Refused, match="open already"):
        scene.play(OpenSecrets(), REDS)
    scene.next_turn()
    assert not scene.offers(REDS, "open-secrets", organizer=True)[0].refusal

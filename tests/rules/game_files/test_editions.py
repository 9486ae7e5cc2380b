import pytest

from rules.game_files import ruleset
from rules.game_files.editions import TakeUpEdition
from rules.game_files.roster.trade import Buy
from rules.kit.house_rules import variants
from rules.kit.house_rules.prices import SetHousePrice
from rules.kit.matches import AddBattle
from tests.rules.game_files.files import Scene, source


@pytest.fixture
def edition(monkeypatch):
    """Stores the scene's file with some changes, and gives the command that takes that up."""
    stored = {}
    monkeypatch.setattr(ruleset, "libraries", [stored.get])

    def store(scene, changes):
        data = source(scene.source.decode(), {"examples": None}, changes)
        stored[ruleset.digest_of(data)] = data
        return TakeUpEdition(ruleset.digest_of(data))

    return store


def test_a_file_is_loaded_once():
    assert ruleset.from_file(source()) is ruleset.from_file(source())


def test_new_prices_hold_and_fighters_keep_their_stats(edition):
    scene = Scene()
    command = edition(scene, "{gear: {sword: {cost: 15}, axe: {}}, profiles: {boss: {stats: [5, 4]}}}")
    assert command.preview(scene.look(), 0) == (
        "Profiles: Changed: Boss (stats 4 4 → 5 4). Gear: New: Axe. Changed: Sword (cost 10 → 15)."
    )
    assert scene.value("'sword'.price") == 10
    scene.play(command)
    scene.play(Buy({"sword": 1}), 1)
    assert scene.values("gold; move", "Ann") == [35, 4]
    assert "on that edition already" in scene.refusal(command)


def test_a_new_stat_comes_from_the_profile(edition):
    scene = Scene()
    lines = {id: {"stats": [1, 1, 7]} for id in ("boss", "scout", "grunt")}
    scene.play(edition(scene, {"stats": {"wits": {}}, "profiles": lines}))
    assert scene.values("move; wits", "Ann") == [4, 7]


@pytest.mark.parametrize(
    ("changes", "lacks"),
    [
        ("{gear: {sword: null}, lists: {armoury: {prices: null}}}", "Side 1 has Sword"),
        ("profiles: {grunt: null}", "Side 1 has Grunt"),
        ("factions: {blues: null}", "Side 2 has Blues"),
        ("currencies: {gold: null}", "Side 1 has gold"),
    ],
)
def test_it_is_refused_while_a_gang_has_what_it_lacks(edition, changes, lacks):
    scene = Scene()
    assert lacks in scene.refusal(edition(scene, changes))


def test_it_waits_for_a_procedure(edition):
    scene = Scene("[{roll: d6}]").run()
    command = edition(scene, "summary: New")
    assert "open rolls and choices of Side 1" in scene.refusal(command)
    scene.roll(1, 1)
    scene.play(command)


def test_it_waits_for_a_battle(edition):
    scene = Scene()
    scene.play(AddBattle((1,), (2,)))
    assert "is over" in scene.refusal(edition(scene, "summary: New"))


def test_only_a_stored_edition_of_the_same_game_is_taken_up(edition):
    scene = Scene()
    assert "no such edition" in scene.refusal(edition(scene, "id: other"))
    ruleset.from_file(unstored := source("summary: Loaded, but not stored"))
    assert "no such edition" in scene.refusal(TakeUpEdition(ruleset.digest_of(unstored)))


def test_house_rules_are_kept_or_set_aside(edition):
    scene = Scene()
    scene.play(SetHousePrice("gear/sword", 12))
    scene.play(SetHousePrice("holdings/mine", 5))
    scene.play(edition(scene, "{gear: {sword: {cost: 15}}, holdings: {mine: null}}"))
    assert scene.value("'sword'.price") == 12
    assert len(variants.of(scene.look().ruleset).lapsed) == 1

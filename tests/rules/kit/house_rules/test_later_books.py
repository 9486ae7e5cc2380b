"""House rules that were made for a book whose ids have changed since."""

import pytest

from rules.core.records import HouseRule
from rules.core.values import plain, replace
from rules.games import registry
from rules.kit.house_rules import sharing, variants
from rules.kit.house_rules.edits import notes
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.simulation import Simulation
from tests.rules.kit.house_rules.examples import addition, additions
from tests.rules.monkey import show_every_page
from tests.rules.table import Table

STALE = [
    ("wasteland", {"command": "set-house-price", "item": "armory/gone", "price": "5"}),
    ("wasteland", {"command": "set-house-row", "chart": "gone", "low": 1, "high": 1, "name": "Luck"}),
    ("wasteland", ("profile", {"faction": "gone"})),
    ("wasteland", ("profile", {"gear": ["gone"]})),
    ("wasteland", ("profile", {"skills": ["gone"]})),
    ("wasteland", ("gear", {"shop": "gone"})),
    ("wasteland", ("gear", {"ammo": "gone"})),
    ("underhive", ("skill", {"kind": "gone"})),
    ("underhive", ("mutant", {"game": "gone"})),
    ("uprising", ("twist", {"game": "gone"})),
    ("apocalypse-z", ("profile", {"faction": "gone"})),
    ("apocalypse-z", ("profile", {"weapons": ["gone"]})),
    ("apocalypse-z", ("gear", {"unit": "gone"})),
    ("apocalypse-z", ("skill", {"listed": "gone"})),
    (
        "punkapocalyptic",
        {
            "command": "set-house-row",
            "chart": registry.ruleset("punkapocalyptic").book.table.id,
            "low": 1,
            "high": 1,
            "name": "Luck",
            "does": {"scenario": "gone"},
        },
    ),
]


@pytest.mark.parametrize(("ruleset", "stale"), STALE)
def test_a_rule_that_names_what_the_book_lacks_is_set_aside_and_the_rest_stand(ruleset, stale):
    bots = Simulation(table := Table(ruleset), 1)
    for rule in (good := additions(table.ruleset)):
        table.play(rule)
    if isinstance(stale, tuple):
        stale = plain(addition(table.ruleset, stale[0], **stale[1], name="Old"))
    game, key = table.look(), len(good) + 1
    game.put(replace(game.state, house_rules=(*game.state.house_rules, HouseRule(key, stale))))
    table.memory.keep(game)

    *standing, set_aside = notes(table.look().ruleset)
    assert [note.name.partition(": ")[2] for note in standing] == [rule.name for rule in good]
    assert set_aside.name.startswith("Set aside: ")
    assert "gone" in set_aside.text
    assert len(sharing.saved(table.look()).rules) == len(good)
    bots.seat_bots(2)
    assert bots.play_turns(1).violations == []
    show_every_page(table, 1)

    table.play(WithdrawHouseRule(key))
    assert variants.of(table.look().ruleset).lapsed == {}
    assert notes(table.look().ruleset) == standing

"""Gang fights. Each gang has Boss (5 hits), Big (2), the Gangers One and Two, and the Juve Kid."""

import pytest

from rules.games.underhive.battle.fights import SetUpUprising
from rules.games.underhive.book.schema import EquipmentCard
from rules.games.underhive.records import Conduct, Showing
from rules.games.uprising.games import Deeds
from tests.rules.games.underhive.scenes import Scene
from tests.rules.kit.tabletop.phones import Phones


class Fight(Phones):
    def __init__(self, *factions, scene=None, **terms):
        scene = scene or Scene.started(*factions)
        scene.set_up(tuple(gang.seat for gang in scene.look().gangs()), **terms)
        super().__init__(scene)

    def on(self, seat, name, control, value, **more):
        self.tap(f"{self.scene.ref(seat, name)}.{control}", value, **more)


def test_the_bail_total_grows_by_the_book_and_warns_at_the_bail_value():
    fight, totals = Fight(bail=3), []
    for name, control, value in [
        ("Kid", "fate", "wounded"),
        ("Boss", "hits", -1),
        ("Boss", "hits", -1),
        ("Big", "hits", -1),
        ("Kid", "fate", "killed"),
        ("One", "fate", "wounded"),
        ("One", "fate", "knocked-out"),
    ]:
        fight.on(1, name, control, value)
        totals.append(fight.scores()[0].removesuffix("/3"))
    assert totals == ["0", "0", "½", "1", "1½", "2", "2½"]
    assert (fight.warnings(), fight.view().ending) == ([], "")

    fight.on(1, "Two", "fate", "wounded")

    assert fight.warnings() == ["Ash must bail"]
    assert fight.view().ending == "Only one gang is holding on."


@pytest.mark.parametrize(
    ("bailed", "winners", "over"),
    [((), (), False), ((1,), (2, 3), False), ((1, 3), (2,), True), ((1, 2, 3), (), True)],
)
def test_whoever_does_not_bail_wins(bailed, winners, over):
    fight = Fight("delaque", "cawdor", "escher", bail=1)
    for seat in bailed:
        fight.on(seat, "One", "fate", "killed")

    assert bool(fight.view().ending) == over
    assert fight.end().winners == winners
    assert [shape.label for shape in fight.briefing().drawing.shapes] == ["Ash", "Bolt", "Crow"]


def test_the_report_has_captives_loot_gear_and_cards():
    scene = Scene.started()
    gun, heavy = scene.give(1, "lasgun", "One"), scene.give(1, "heavy-stub", "Big")
    fight = Fight(scene=scene)
    fight.on(1, "One", "fate", "knocked-out")
    fight.on(1, "One", "by", scene.ref(2, "Boss"))
    fight.on(1, "One", "carried", 2)
    fight.on(1, "One", f"looted-{gun}", 2)
    fight.on(1, "Boss", "hits", -1)
    fight.tap(f"gang-1.used-{heavy}", "on")
    fight.tap("gang-1.card", answers={"name": "Medi-pack", "value": "1,5"})
    fight.tap("gang-1.left", "on")
    assert "number" in fight.refusal("gang-1.card", answers={"name": "Junk", "value": "lots"})

    battle = fight.end()

    captive = Showing("knocked-out", by=scene.ref(2, "Boss"), carried_off=2, looted={str(gun): 2})
    assert battle.report.members[scene.ref(1, "One")] == captive
    assert battle.report.members[scene.ref(1, "Boss")] == Showing(hits=4)
    assert battle.report.gangs["1"] == Conduct(
        True, (heavy,), cards={"tap-1": EquipmentCard("Medi-pack", "1½")}
    )
    assert battle.winners == (2,)


def test_gangs_against_the_uprising_keep_both_sets_of_books():
    scene = Scene.started()
    scene.play(SetUpUprising(gangs=(1,)))
    phones = Phones(scene)
    phones.tap(f"{scene.ref(1, 'Two')}.fate", "killed")
    for number in (1, 2, 3):
        phones.tap(f"entry-{number}.shut", 1)

    assert phones.scores() == ["3/3", "0", "10", "1/3"]
    assert "Bail value 3" in phones.notes("Special rules")
    battle = phones.end()
    assert (battle.winners, battle.report.deeds) == ((1,), {"1": Deeds(shut=3)})

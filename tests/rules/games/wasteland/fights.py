"""A wasteland battle on the tracker, in which the Reds attack the Blues."""

from rules.core.values import replace
from rules.games.wasteland.battle import scenarios
from tests.rules.games.wasteland.scenes import BLUES, REDS, Scene
from tests.rules.kit.tabletop.phones import Phones


class Fight(Phones):
    def __init__(self, scenario, *rosters, **fields):
        scene = Scene(*rosters)
        battle = scene.arrange(lambda game: scenarios.set_battle(game, REDS, BLUES, scenario))
        scene.put(replace(battle, **fields))
        super().__init__(scene)

    def on(self, name, control, value="", **more):
        return self.tap(f"{self.scene.ref(name)}.{control}", value, **more)

    def fates(self, **names):
        for fate, listed in names.items():
            for name in listed.split():
                self.on(name, "fate", fate)

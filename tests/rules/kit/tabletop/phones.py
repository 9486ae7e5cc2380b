"""The latest battle of a campaign in memory, tapped as its players' phones would."""

from rules.core.records import Battle
from rules.engine.game import Game
from rules.engine.parsing import parse_command
from rules.engine.secrets import Censored, Viewer
from rules.kit import battles
from rules.kit.tabletop.table import Table
from rules.kit.tabletop.taps import Sent


def any_tap(control, chance):
    values = {"counter": ["1", "-1", "-1"], "toggle": ["on", "on", "off"]}.get(control.kind)
    answers = {
        field.name: chance.choice(field.options).value if field.options else field.low or 1
        for field in control.fields
    }
    return chance.choice(values or [option.value for option in control.options] or [""]), answers


class Phones:
    def __init__(self, scene):
        self.scene = scene
        self.key = battles.last_key(scene.look())
        self.taps = []

    def table(self, seat=1):
        viewer = Viewer(frozenset({seat}))
        game = Game(self.scene.ruleset, Censored(self.scene.memory, viewer))
        return Table(game, self.key, self.taps, viewer)

    def send(self, control, value="", *, by=1, roll=(), answers=None, **more):
        """Gives the tap as it is kept, whatever came of it. `roll` loads the app's dice."""

        def play(command, _):
            return tuple(each for line in self.scene.play(command, by)[0].lines for each in line.rolls)

        self.scene.load_dice(*roll)
        answers = {name: str(answer) for name, answer in (answers or {}).items()}
        sent = Sent(
            **{"id": f"tap-{len(self.taps):04}", **more}, control=control, value=str(value), answers=answers
        )
        if tap := self.table(by).receive(sent, by, play):
            self.taps.append(tap)
        return tap

    def tap(self, control, value="", *, times=1, **more):
        """A tap that has to count, and to use up the dice that it is given. Gives its words."""
        for _ in range(times):
            tap = self.send(control, value, **more)
            assert (tap.status, tap.why, self.scene.loaded) == ("counted", "", [])
        return tap.said

    def refusal(self, control, value="", **more):
        tap = self.send(control, value, **more)
        assert tap.status == "refused"
        return tap.why

    def view(self, seat=1):
        return self.table(seat).view()

    def briefing(self, seat=1):
        return self.table(seat).tracker.briefing()

    def notes(self, title, seat=1):
        sections = self.briefing(seat).sections
        return {
            note.name: note.text for section in sections if section.title == title for note in section.notes
        }

    def rows(self, seat=1):
        view = self.view(seat)
        return {row.key: row for row in (*view.set_up, *(row for panel in view.panels for row in panel.rows))}

    def controls(self, seat=1):
        return {each.id: each for row in self.rows(seat).values() for each in row.every_control}

    def value(self, control, seat=1):
        return self.controls(seat)[control].value

    def badges(self, row):
        return [badge.name for badge in self.rows()[row].badges]

    def scores(self):
        return [score.value for score in self.view().scores]

    def warnings(self):
        return [note.name for note in self.view().warnings]

    def end(self):
        """Give the tracker's report, as JSON, and return the battle as reported."""
        self.scene.play(parse_command(self.scene.ruleset, self.view().report), 1)
        return self.scene.look().peek(Battle, self.key, self.key)

"""Playing a few steps of a shipped game file, and telling all that they changed on the roster."""

from collections import Counter
from functools import cache, cached_property

from rules.core.data import FIXTURES
from rules.engine import queues
from rules.game_files.band import band_of
from rules.game_files.examples import Rehearsal
from rules.game_files.format.document import Example, ExampleFighter, ExampleGang, ExampleStep
from rules.game_files.format.language import Expr
from rules.game_files.roster import limits
from rules.game_files.ruleset import from_file
from rules.game_files.scope import Scope
from rules.kit import battles


@cache
def shipped(game):
    return from_file((FIXTURES / "games" / f"{game}.yaml").read_bytes())


def id_of(name):
    return name.strip().lower().replace("'", "").replace(" ", "-")


def ids(names):
    return [id_of(name) for name in names.split(",") if name.strip()]


def table(text):
    return [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]


def figures(text):
    return [int(figure) for figure in text.split()]


def fighter(profile, *has, rank="", models=1, last=None, **counters):
    return ExampleFighter(
        profile=profile, has=has, rank=rank, models=models, last=last or {}, counters=counters
    )


def gang(faction, *has, funds=None, counters=None, last=None, **fighters):
    return ExampleGang(
        faction=faction,
        has=has,
        funds=funds or {},
        counters=counters or {},
        last=last or {},
        fighters=fighters,
    )


def run(procedure, subject=""):
    return ExampleStep(run=procedure, subject=subject)


def command(name, /, *, refused="", by="gang", **fields):
    return ExampleStep(command={"command": name, **fields}, refused=refused, side=by)


def act(action, subject="", **options):
    return command("act", action=action, **({"fighter": subject} if subject else {}), **options)


def enter(number):
    return ExampleStep(enter=number)


def share(**shares):
    return ExampleStep(share=shares)


class Scene(Rehearsal):
    """A step is an `ExampleStep`, the face of a die, a tuple of faces, or the name of an option."""

    def __init__(self, game, side, rival=None, settings=None):
        example = Example(name="Test", gang=side, rival=rival, settings=settings or {}, steps=())
        super().__init__(shipped(game), example)
        self.before = self.roster()

    def play(self, *steps):
        for step in steps:
            if isinstance(step, str):
                step = ExampleStep(choose=step)
            elif isinstance(step, int | tuple):
                step = ExampleStep(dice=step if isinstance(step, tuple) else (step,))
            self.take(step)
        return self

    def record(self, fighters, **report):
        """A battle that was played first: one side reports it, and the other agrees."""
        game = self.play(command("start-battle", against=[2])).game()
        (battle,) = battles.unsettled(game, 1)
        told = {self.member(game, name, 1).ref[1:]: each for name, each in fighters.items()}
        return self.play(
            command("report-battle", battle=battle.key, fighters=told, **report),
            command("confirm-report", battle=battle.key, by="rival"),
        )

    def value(self, source, subject="", seat=1):
        game = self.game()
        member = self.member(game, subject, seat) if subject else None
        return Scope.of(game, member.fighter.seat if member else seat).on(member).value(Expr(source))

    def stats(self, subject):
        return [self.value(stat, subject) for stat in self.ruleset.book.file.stats]

    def options(self):
        return [each.label for each in self.waiting(self.game()).prompt.options if not each.refusal]

    def problems(self, holding=limits.ALWAYS):
        game = self.game()
        return " ".join(limits.problems(game, band_of(game, 1), holding))

    def roster(self):
        game = self.game()
        band, scope = band_of(game, 1), Scope.of(game, 1)

        def had(counters, held):
            found = Counter({id: n for id, n in counters.items() if game.book.counters[id].shown})
            for ware, number, _ in held:
                found[ware.id] += number * (not ware.type.hidden)
            return found

        own = had(band.gang.counters, band.held)
        own.update(band.gang.funds)
        lines = {}
        for member in band.living:
            lines[member.fighter.key] = member.fighter, (line := had(member.fighter.counters, member.held))
            line.update({stat: scope.stat(member, stat) for stat in game.book.file.stats})
            line.update(models=member.fighter.models, captive=bool(member.fighter.held_by))
        return own, lines

    def changes(self):
        """Of the first gang: {"gold": 5, "Ann.xp": 1, "Bob": "gone", "new zombie": 1}."""
        assert not [queue.prompt.title for queue in queues.open_prompts(self.game())]
        (found, lines), (own_before, lines_before) = self.roster(), self.before
        found.subtract(own_before)
        for key, (one, line) in lines.items():
            if key in lines_before:
                line.subtract(lines_before[key][1])
                found.update({f"{one.name}.{id}": change for id, change in line.items()})
            else:
                found[f"new {one.profile}"] += one.models
        gone = {one.name: "gone" for key, (one, _) in lines_before.items() if key not in lines}
        return {id: change for id, change in found.items() if change} | gone


class Case:
    """Steps, and all that they should change. It is played once, however many tests ask."""

    def __init__(self, game, side, steps, expected, rival=None):
        self.game, self.side, self.steps, self.rival = game, side, steps, rival
        self.expected = {id: change for id, change in expected.items() if change}

    def __str__(self):
        told = (each.run if isinstance(each, ExampleStep) else str(each) for each in self.steps)
        return " ".join([self.side.faction, *filter(None, told)])

    @cached_property
    def scene(self):
        return Scene(self.game, self.side, self.rival).play(*self.steps)


def rows_missed(game, cases):
    rows = {(id, row.low) for id, chart in shipped(game).book.charts.items() for row in chart.rows}
    return rows.difference(*(case.scene.rows_reached for case in cases))

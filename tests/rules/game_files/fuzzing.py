"""Mutating game files, and playing those that still load.

For a long run: python -m tests.rules.game_files.fuzzing SECONDS [FIRST_SEED]
"""

import contextlib
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from functools import cache, partial
from random import Random
from typing import get_args

import msgspec
from msgspec import inspect

from rules.core.errors import Refused
from rules.core.records import Battle, Fighter, Item
from rules.engine import invariants, queues, run
from rules.game_files import examples, trying
from rules.game_files.evaluator import OutOfTime, time_limit
from rules.game_files.format import checking, effects, language
from rules.game_files.format.catalogue import wares
from rules.game_files.format.faults import Faulty
from rules.game_files.format.loading import load
from rules.game_files.procedures import running
from rules.game_files.ruleset import from_file
from rules.kit import bots
from rules.kit.answers import AnswerPrompt
from rules.kit.tabletop.tracker import Tabletop
from rules.simulation import MemoryTable, Simulation
from tests.rules.game_files.files import SIDES, Scene, dumped, parsed, real_files, source

SNIPPETS = [
    *(each.encode() for each in "\0\t\r\n{}[],:#&*!|>'\"%@-? \u2028\ufeff…"),
    *(b"\xff", b"\n---\n", b"&a ", b"*a", b"<<: ", b"!%C0%80 ", b"!!python/name:os.system ", b'"\\0"'),
    *(b'"\\ud800"', b"9" * 30, b"-1", b"d66", b"? [a]: ", b"[" * 50, b"null", b"{fighter}", b"'\\0'"),
]
NUMBERS = [0, 0, 1, 1, 2, 3, 6, 20, 99, 100, 1_000, 1_000_000]
OPERATORS = ["+", "-", "*", "*", "/", "%", "<", "==", "!=", ">=", "and", "or"]
DICE = ["d3", "2d6", "d66", "d100", "9d20", "d6x9999", "999999+d6", "d6-9"]
ODD_TEXTS = ["", " ", "done", "@1-1", "#9", "$1", "…", "<b>", "x" * 60, "ß İ", "a\nb", "%s", "0", "none"]


def with_bytes_changed(data, chance):
    changed = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 5])):
        at, other = chance.randrange(len(changed)), chance.randrange(len(changed))
        new = chance.choice([b"", chance.choice(SNIPPETS), chance.randbytes(1), changed[other : other + 30]])
        changed[at : at + chance.choice([0, 1, 1, 8])] = new
    return bytes(changed)


class Inventor:
    """Makes up parts of the right shape, from the names that a file has."""

    def __init__(self, file, chance):
        self.chance = chance
        names = checking._Names(file, wares(file))
        self.known = {what: sorted(ids) for what, ids in names.known.items()}
        self.variables = ["va", "vb"]
        for what in ("thing", "tag", "profile"):
            self.known[f"{what} or variable"] = (
                chance.choices(self.known[what], k=6) + self.variables + ["it"]
            )
        self.known["chart or dice"] += DICE
        own = {name for _, meaning, name in names.definitions() if meaning not in ("formula", "variable")}
        plain = [name for name, each in names.formulas.items() if not each.parameters]
        self.names = [*sorted(language.BUILT_IN), *chance.choices([*sorted(own), *plain], k=25), "va", "vb"]

    def id(self, what):
        return self.chance.choice(self.known[what] or ["none"])

    def expression(self, depth=2):
        pick = self.chance.choice

        def inner():
            return self.expression(depth - 1)

        def subject():
            return pick(["", "", f"{pick([*language.SUBJECTS, *self.variables, 'profile'])}."])

        simple = [
            lambda: str(pick(NUMBERS)),
            lambda: subject() + pick(self.names),
            lambda: pick(language.SUBJECTS),
            lambda: f"{subject()}{pick(['has', 'number', 'owns'])}('{self.id('tag')}')",
            lambda: repr(self.id("id")),
        ]
        nested = [
            lambda: f"({inner()} {pick(OPERATORS)} {inner()})",
            lambda: f"({pick(['-', 'not '])}{inner()})",
            lambda: f"({inner()} if {inner()} else {inner()})",
            lambda: f"{subject()}{pick(['count', 'sum', 'most', 'min', 'max'])}({inner()})",
            lambda: f"{subject()}{pick(['total', 'highest'])}('{self.id('tag')}', {inner()})",
            lambda: f"{subject()}{pick(['own', 'maximum'])}('{self.id('stat')}')",
            lambda: f"table({pick([repr(self.id('table')), 'va'])}, {inner()}, {inner()})".replace(
                "'none'", "va"
            ),
            lambda: f"row({pick([*map(repr, self.known['chart']), 'va'])}, {inner()})",
            lambda: f"({inner()}).{pick(self.names)}",
        ]
        return pick(simple + nested * (depth > 0))()

    def part(self, kind, depth=2):
        chance, pick = self.chance, self.chance.choice
        match kind:
            case inspect.Metadata(extra={"names": what}):
                return self.id(what)
            case inspect.Metadata(extra={"defines": what}):
                return pick(self.variables) if what == "variable" else f"new-{what}"
            case inspect.Metadata():
                return self.part(kind.type, depth)
            case inspect.CustomType() if kind.cls is effects.Effect:
                return self.part(inspect.type_info(pick([*effects.WORDS.values()])), depth - 1)
            case inspect.CustomType() if kind.cls is language.Text:
                return pick(ODD_TEXTS) + f"{{{self.expression(1)}}}" * chance.randrange(2)
            case inspect.CustomType():
                dice = kind.cls is language.Amount and chance.random() < 0.3
                return pick(DICE) if dice else pick([self.expression(), self.expression(0), pick(NUMBERS)])
            case inspect.StructType():
                fields = (each for each in kind.fields if each.required or chance.random() < 0.3)
                return {each.encode_name: self.part(each.type, depth) for each in fields}
            case inspect.VarTupleType():
                return [self.part(kind.item_type, depth) for _ in range(chance.randint(1, 3) * (depth > 0))]
            case inspect.DictType():
                return {self.part(kind.key_type): self.part(kind.value_type, depth)}
            case inspect.UnionType():
                return self.part(pick([each for each in kind.types if each != inspect.NoneType()]), depth)
            case inspect.LiteralType():
                return pick(kind.values)
            case inspect.BoolType():
                return chance.random() < 0.5
            case inspect.IntType():
                return max(kind.ge or 0, min(pick(NUMBERS) * pick([1, 1, -1]), kind.le or 10**9))
            case inspect.StrType() if kind.pattern:
                return pick(["done", "new-one", "a", "0", "none"])
        return pick(ODD_TEXTS)


def _places(value, kind):
    """Each container in a document, with a key that it has or could have, and the type that goes there."""
    match kind:
        case inspect.Metadata():
            yield from _places(value, kind.type)
        case inspect.UnionType():
            yield from _places(value, kind.types[0])
        case inspect.CustomType() if kind.cls is effects.Effect and isinstance(value, dict):
            word = next(key for key in value if key in effects.WORDS)
            yield from _places(value, _info(effects.WORDS[word]))
        case inspect.StructType() if isinstance(value, dict):
            for field in kind.fields:
                yield value, field.encode_name, field.type
                yield from _places(value.get(field.encode_name), field.type)
        case inspect.DictType() if isinstance(value, dict):
            for key, each in value.items():
                yield value, key, kind.value_type
                yield from _places(each, kind.value_type)
        case inspect.VarTupleType() if isinstance(value, list):
            for index, each in enumerate(value):
                yield value, index, kind.item_type
                yield from _places(each, kind.item_type)


_info = cache(inspect.type_info)


def with_parts_changed(data, chance, changes=6):
    """Only the changes that leave it loadable are kept."""
    file = load(data)
    inventor, block = Inventor(file, chance), _info(effects.Block)
    document = parsed(data)
    procedures = document.setdefault("procedures", {})
    procedures["invented"] = [{"let": {"va": "fighter", "vb": "rival"}}]
    data = dumped(document)
    for _ in range(changes):
        document = parsed(data)
        if chance.random() < 0.4:  # where bots are sure to meet it
            made = [{"run": "invented"}, *inventor.part(block, 3)]
            made = chance.choice([made, [{"each": "true", "do": made}]])
            hook = chance.choice(["after-battle", "after-battle", "before-battle", "joins", "after-loss", ""])
            if hook:
                document["procedures"][hook] = [*made, *document["procedures"].get(hook, [])]
            else:
                using = chance.choice(["gang", "fighter", "captive"])
                document.setdefault("actions", {})[f"made-{using}"] = {"with": using, "do": made}
        else:
            places = list(_places(document, _info(type(file))))
            top = chance.choice([key for container, key, _ in places if container is document])
            kind = next(kind for container, key, kind in places if container is document and key == top)
            container, key, kind = chance.choice([(document, top, kind), *_places(document.get(top), kind)])
            if chance.random() < 0.15:
                with contextlib.suppress(KeyError):
                    del container[key]
            else:
                container[key] = inventor.part(kind)
            document.setdefault("procedures", {}).setdefault("invented", [])
        with contextlib.suppress(Faulty):
            load(changed := dumped(document))
            data = changed
    return data


def require_storable(*things):
    """PostgreSQL takes no NUL, and the encoder no half of a surrogate pair."""
    assert b"\\u0000" not in msgspec.json.encode(things).replace(b"\\\\", b"")


def draw(table):
    ruleset, game = table.ruleset, table.look()
    for gang in game.gangs():
        with contextlib.suppress(Refused):
            game = table.look()
            require_storable(ruleset.sheet(game, gang.seat), list(ruleset.reminders(game, gang.seat)))
            require_storable(list(run.offers(game, gang.seat, organizer=True)), ruleset.task(game, gang.seat))
    with contextlib.suppress(Refused):
        require_storable(ruleset.standings(game := table.look()))
        for battle in game.everything(Battle):
            if battle.status == "open":
                tracker = ruleset.part(Tabletop).tracker(game, battle)
                require_storable(tracker.briefing(), list(tracker.panels()), list(tracker.scores()))
                require_storable(tracker.ending(), tracker.report())
    for each in game.everything(Item):
        assert 0 < each.count < 2**63
        assert 0 <= each.paid < 2**63
    for each in game.everything(Fighter):
        assert abs(each.cost) < 2**63
        assert 0 < each.models < 2**15
    require_storable(game.gangs(), game.everything(Fighter), game.everything(Item))
    assert not list(invariants.of_state(game))


def play(data, seed, inputs=150):
    """Gives how many inputs the bots managed. Anything that it raises is a fault in Aftermath."""
    ruleset = from_file(data)
    simulation = Simulation(table := MemoryTable(ruleset, seed), seed)
    with contextlib.suppress(Refused, OutOfTime), time_limit(3):
        require_storable(list(examples.failures(ruleset)), ruleset.reference(), ruleset.describe())
        simulation.seat_bots(2)
        for _ in simulation.moves():
            if simulation.inputs % 17 == 0:
                draw(table)
            if simulation.inputs > inputs:
                break
        draw(table)
    assert not [each for each in simulation.violations if "was refused" not in each]
    return simulation.inputs


def rehearse(seed):
    """Many made-up effects in one scene, which reaches more of each word than whole campaigns do."""
    chance = Random(seed)
    inventor = Inventor(load(source()), chance)
    procedures = {}
    for number in range(8):
        values = {name: chance.choice([*language.SUBJECTS, inventor.expression(0)]) for name in ("va", "vb")}
        made = [{"let": values}, *inventor.part(_info(effects.Block), 3)]
        among = {"each": "true", "from": chance.choice(get_args(effects.Source)), "do": made}
        with contextlib.suppress(Faulty):
            load(source({"procedures": (more := {f"made-{number}": chance.choice([made, [among]])})}))
            procedures |= more
    scene = Scene(parts={"procedures": procedures})
    for id in chance.choices([*procedures], k=3 * len(procedures)):
        scene.drop_queues()
        with contextlib.suppress(Refused, OutOfTime), time_limit(1):
            everyone = [f"@{each.seat}-{each.key}" for each in scene.look().everything(Fighter)]
            scene.arrange(
                partial(running.start, seat=1, procedure=id, fighter=chance.choice(["", *everyone]))
            )
            for _ in range(30):
                for queue in queues.open_prompts(scene.look())[:1]:
                    scene.play(AnswerPrompt(queue.prompt_id, bots.answer(queue.prompt, chance)), queue.seat)
    draw(scene)
    require_storable(scene.lines)
    return len(procedures)


def give_commands(seed):
    """An example can give any command, with fields of any shape."""
    chance, pick = Random(seed), Random(-seed).choice
    words = [
        "Ann",
        "Grunts",
        "sword",
        "grunt",
        "fate",
        "gear/sword",
        "reds",
        "1",
        "2",
        "-1",
        "9" * 30,
        *ODD_TEXTS,
    ]
    written = []
    for tag, command in from_file(source()).commands.items():
        shapes = [*words, *words, [pick(words)], {pick(words): pick(words)}, [[]], [1], {"sword": 1}]
        given = {name: pick(shapes) for name in command.__struct_encode_fields__ if chance.random() < 0.8}
        step = {"command": {"command": pick([tag] * 9 + shapes[-5:]), **given}}
        written.append(parsed(SIDES) | {"steps": [step]})
    require_storable(list(examples.failures(from_file(source({"examples": written})))))
    return len(written)


def seeds():
    return {"base": source({"examples": [parsed(SIDES)]}), **real_files()}


def try_bytes(data, seed):
    try:
        load(changed := with_bytes_changed(data, Random(seed)))
    except Faulty as faulty:
        require_storable(faulty.faults)
        return None
    return changed


def _hung(*_):
    raise TimeoutError


def main(seconds, seed):
    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
    signal.signal(signal.SIGVTALRM, _hung)
    files, counts, crashes, end = seeds(), Counter(), Counter(), time.monotonic() + seconds
    while time.monotonic() < end:
        seed += 1
        name = Random(seed).choices([*files], [len(each) ** -0.8 for each in files.values()])[0]
        signal.setitimer(signal.ITIMER_VIRTUAL, 30)
        try:
            for each in range(20):
                counts["files with bytes changed"] += 1
                if changed := try_bytes(files[name], seed * 20 + each):
                    counts["of which loaded"] += 1
                    counts["inputs"] += play(changed, seed, 10)
            changed = with_parts_changed(files[name], Random(seed), 12)
            counts["files with parts changed"] += 1
            counts["inputs"] += play(changed, seed)
            counts["procedures rehearsed"] += sum(rehearse(seed * 3 + each) for each in range(3))
            counts["commands in examples"] += give_commands(seed)
            if seed % 10 == 0:
                counts["checked in full"] += 1
                require_storable(trying.check(changed))
        except Exception as error:
            crashes[place := (type(error), *traceback.extract_tb(error.__traceback__)[-1][:2])] += 1
            if crashes[place] == 1:
                print(
                    f"\nSeed {seed}, {name}:",
                    "".join(traceback.format_exception(error, limit=-5)),
                    flush=True,
                )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(dict(counts), f"{crashes.total()} crashes, {peak} MB at most, up to seed {seed}")


if __name__ == "__main__":
    main(float(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)

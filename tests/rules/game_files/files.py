"""Game files for tests: a small base with parts laid over it, and a scene in which effects are run."""

import re
from pathlib import Path

import pytest
import yaml

from rules.core.data import FIXTURES, SafeLoader
from rules.core.values import replace
from rules.engine import invariants, queues
from rules.game_files.band import band_of
from rules.game_files.examples import Rehearsal
from rules.game_files.format.faults import Faulty
from rules.game_files.format.language import Expr, Text
from rules.game_files.format.loading import load
from rules.game_files.procedures import running
from rules.game_files.ruleset import from_file
from rules.game_files.scope import Scope
from rules.simulation import MemoryTable
from tests.rules.table import Table

DOCS = Path(__file__).parents[3] / "docs"

BASE = """\
format: 1
id: test
name: Test
stats: {move: {}, fight: {least: 1, most: 6}}
currencies: {gold: {start: 100, unit: gc}, gems: {}}
counters: {xp: {}, fame: {of: gang}}
factions: {reds: {tags: [warm], figures: {luck: 2}}, blues: {}}
ranks: {hero: {}, mob: {group: 4}}
profiles:
  boss: {rank: hero, cost: 30, leads: true, stats: [4, 4], lists: [armoury], figures: {size: 3}}
  scout: {rank: hero, cost: 20, most: 2, stats: [6, 2], tags: [quick], has: [knife]}
  grunt: {rank: mob, cost: 10, stats: [4, 3]}
types: {weapon: {}, skill: {tone: good}}
gear:
  knife: {type: weapon, cost: 2}
  sword: {type: weapon, cost: 10, changes: {fight: 1}, figures: {rarity: 7}}
  relic: {cost: 20+2d6, figures: {rarity: 11}}
abilities:
  dodge: {type: skill}
  sprint: {type: skill, changes: {move: 2}}
  limp: {repeats: true, changes: {move: -1}}
holdings:
  mine: {cost: 50}
lists:
  armoury: {has: [knife], prices: {sword: 8}}
shops: {market: {sells: [gear, holdings]}}
charts:
  fate:
    rows:
      1-2: {name: Poor, do: [{pay: 5}]}
      3-5: {name: Fair}
      6: {name: Rich, do: [{gain: 20}]}
"""

# Ann, Bob and three Grunts, against Zed.
SIDES = """\
name: Scene
steps: []
gang:
  faction: reds
  funds: {gold: 50}
  fighters:
    Ann: {profile: boss, has: [sword]}
    Bob: {profile: scout}
    Grunts: {profile: grunt, models: 3}
rival:
  faction: blues
  funds: {gold: 30}
  fighters:
    Zed: {profile: boss}
"""


def tutorial():
    text = (DOCS / "game-tutorial.md").read_text(encoding="utf-8")
    return "".join(re.findall(r"```yaml\n(.*?)```", text, re.DOTALL)).encode()


def real_files():
    return {
        "tutorial": tutorial(),
        **{each.stem: each.read_bytes() for each in sorted(FIXTURES.glob("games/*.yaml"))},
    }


class _Loader(SafeLoader):
    """As in YAML 1.2, `off` and `no` are text."""

    yaml_implicit_resolvers = {
        first: resolvers
        for first, resolvers in SafeLoader.yaml_implicit_resolvers.items()
        if first not in [*"oOyYN"]
    } | {"n": [each for each in SafeLoader.yaml_implicit_resolvers["n"] if each[0].endswith("null")]}


def parsed(text):
    return yaml.load(text, _Loader)


def dumped(document):
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(document, Dumper=dumper, sort_keys=False, allow_unicode=True).encode()


def merged(under, over):
    """Mappings are merged, a null removes its key, and anything else replaces what was there."""
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    both = {**under, **{key: merged(under.get(key), value) for key, value in over.items()}}
    return {key: value for key, value in both.items() if value is not None}


def source(*overrides):
    """Each is YAML, or what that parses to."""
    document = parsed(BASE)
    for each in overrides:
        document = merged(document, (parsed(each) or {}) if isinstance(each, str) else each)
    return dumped(document)


def refusal_of(data):
    with pytest.raises(Faulty) as faulty:
        load(data)
    return faulty.value


class Scene(Table):
    """Two gangs in play, for whom `effects` is the procedure that `run` starts."""

    def __init__(self, effects="[]", parts="", sides=""):
        example = merged(parsed(SIDES), parsed(sides) or {})
        self.source = source({"procedures": {"test": parsed(effects)}, "examples": [example]}, parts)
        ruleset = from_file(self.source)
        MemoryTable.__init__(self, ruleset, 1)
        self.loaded, self.lines, self.rows_reached = [], [], set()
        self.memory = Rehearsal(ruleset, ruleset.book.file.examples[0]).memory

    def run(self, name=None, procedure="test", seat=1):
        ref = self.member(name).ref if name else ""
        self.arrange(lambda game: running.start(game, seat, procedure, ref))
        assert not list(invariants.of_state(self.look()))
        return self

    def member(self, name):
        everyone = (each for seat in (1, 2) for each in band_of(self.look(), seat).members.values())
        return next(each for each in everyone if each.fighter.name == name)

    def scope(self, name=None, it=None):
        member = self.member(name) if name else None
        scope = Scope.of(self.look(), member.fighter.seat if member else 1).on(member)
        return scope.about(scope.book.wares[it]) if it else scope

    def value(self, expression, name=None, it=None):
        return self.scope(name, it).value(Expr(expression))

    def values(self, expressions, name=None):
        """For several, with semicolons between them."""
        return [self.value(each, name) for each in expressions.split(";")]

    def text(self, text, name=None, it=None):
        return self.scope(name, it).text(Text(text))

    def change(self, name, **fields):
        self.put(replace(self.member(name).fighter, **fields))

    def options(self, seat=1):
        return [option.label for option in self.prompt(seat).options]

    def take(self, label, seat=1):
        self.choose(seat, next(each.value for each in self.prompt(seat).options if each.label == label))
        return self

    def odds(self, seat=1):
        return [(each.span, each.name, each.chance) for each in self.prompt(seat).stakes]

    @property
    def said(self):
        return [line.text for line in self.lines]

    @property
    def over(self):
        return not queues.open_prompts(self.look())

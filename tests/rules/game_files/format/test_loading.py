import pytest

from rules.game_files.format.loading import load
from tests.rules.game_files.files import BASE, real_files, refusal_of, source, tutorial

NEXT = BASE.count("\n") + 1  # the line of whatever is put after the base


def faults(text):
    return [(each.line, each.path, each.message) for each in refusal_of(text.encode()).faults]


@pytest.mark.parametrize(
    ("was", "now", "line", "path", "message"),
    [
        ("format: 1", "format: 2", 1, "format", "reads format 1"),
        ("format: 1", "format: one", 1, "format", "“one” is not a whole number"),
        ("name: Test\n", "", 1, "", "“name” is missing."),
        ("name: Test", "name: ''", 3, "name", "A game needs its “name”."),
        ("name: Test", "name: " + "x" * 61, 3, "name", "longer than 60 characters"),
        (
            "name: Test",
            "name: {a: b}",
            3,
            "name",
            "has to be one value, not keys with values. Put text in quotes",
        ),
        ("name: Test", r'name: "a\0"', 3, "name", "control characters"),
        ("id: test", "id: My Game", 2, "id", "is not an id. Use small letters, digits and hyphens."),
        ("{least: 1,", "{laest: 1,", 4, "stats.fight", "“laest” does not belong here. Did you mean “least”?"),
        ("{least: 1,", "{Least: 1,", 4, "stats.fight", "Did you mean “least”?"),
        ("{least: 1,", "{text: a, b,", 4, "stats.fight", "a value that has a comma needs quotes"),
        ("{least: 1,", "{most: 1,", 4, "stats.fight", "“most” is here twice."),
        ("{least: 1,", r'{"\0": 1,', 4, "stats.fight", r"“\x00” does not belong here."),
        ("gems: {}", "gold: {}", 5, "currencies", "“gold” is here twice."),
        ("start: 100", "start: -1", 5, "currencies.gold.start", "from 0 to 1,000,000"),
        ("of: gang", "of: gnag", 6, "counters.fame.of", "Did you mean “gang”?"),
        ("xp: {}", "xp: {}, move: {}", 6, "counters.move", "“move” is a stat already."),
        ("xp: {}", "xp: {}, kills: {}", 6, "counters.kills", "“kills” is a built-in name already."),
        ("xp: {}", "xp: {earns: fame}", 6, "counters.xp.earns", "a fighter's counter with no tracks"),
        ("xp: {}", "xp: {tracks: [{at: [3, 2]}]}", 6, "counters.xp.tracks.1", "rising order"),
        ("leads: true", "leads: maybe", 10, "profiles.boss.leads", "neither true nor false"),
        ("[6, 2]", "[6]", 11, "profiles.scout.stats", "needs 2 figures (move, fight), and has 1"),
        ("tags: [quick]", "tags: quick", 11, "profiles.scout.tags", "has to be a list, not one value"),
        (
            "[quick], has: [knife]",
            "[quick], has: [knif]",
            11,
            "profiles.scout.has.1",
            "Did you mean “knife”?",
        ),
        ("rank: mob", "rank: mobb", 12, "profiles.grunt.rank", "no rank “mobb”. Did you mean “mob”?"),
        ("rank: mob", "rank: zzz", 12, "profiles.grunt.rank", "It can be: hero, mob."),
        ("cost: 2}", "cost: gold}", 15, "gear.knife.cost", "A cost is a number, or dice"),
        ("{fight: 1}", "{figt: 1}", 16, "gear.sword.changes.figt", "Did you mean “fight”?"),
        ("  mine:", "  relic:", 23, "holdings.relic", "“relic” is also in “gear”"),
        ("  mine:", "  done:", 23, "holdings.done", "That id is kept"),
        ("    rows:", "    dice: d1\n    rows:", 29, "charts.fate.dice", "“d1” is not a roll"),
        ("3-5:", "3-4:", 29, "charts.fate.rows", "No row is hit by a roll of 5."),
        ("3-5:", "2-5:", 31, "charts.fate.rows.2-5", "A roll of 2 hits both this row and 1-2."),
        ("      6:", "      7: {}\n      6:", 32, "charts.fate.rows.7", "totals that d6 can roll"),
    ],
)
def test_a_fault_has_its_line_its_path_and_what_would_be_right(was, now, line, path, message):
    [found] = faults(BASE.replace(was, now))
    assert found[:2] == (line, path)
    assert message in found[2]


RULING = "rulings: [{id: r, name: R, text: T, switches: [{id: s, name: S, %s}]}]"
EXAMPLE = "examples: [{name: E, steps: [], gang: {faction: reds, %s}, %s}]"


@pytest.mark.parametrize(
    ("added", "path", "message"),
    [
        ("words: {gang: ' '}", "words.gang", "needs a word"),
        ("briefing: {table: [48]}", "briefing.table", "width and depth"),
        ("scenarios: {raid: {roll: often}}", "scenarios.raid.roll", "Give its totals"),
        ("scenario-dice: 2x", "scenario-dice", "is not a roll"),
        ("procedures: {scenario: []}", "procedures.scenario", "That name is kept"),
        ("maximums: {quik: [9, 9]}", "maximums.quik", "Did you mean “quick”?"),
        ("tables: {t: {columns: [a, b], rows: {1: [1]}}}", "tables.t.rows.1", "a list of 2 figures"),
        ("tables: {t: {rows: {'@1': 1}}}", "tables.t.rows.@1", "neither an id nor a range"),
        ("formulas: {a b: 1}", "formulas.a b", "something like rating"),
        ("formulas: {loop: loop + 1}", "formulas.loop", "leads back to itself"),
        ("ranking: [{name: A b, value: 1}, {name: a-B, value: 2}]", "ranking.2.name", "a name of its own"),
        ("totals: [{name: '', value: 1}]", "totals.1.name", "a name of its own"),
        ("rulings: [{id: schedule, name: R, text: T}]", "rulings.1.id", "an id of its own"),
        ("rulings: [{id: a(b), name: R, text: T}]", "rulings.1.id", "an id of its own"),
        (RULING % "default: 9, high: 5", "rulings.1.switches.1", "between “low” and “high”"),
        (RULING % "default: c, choices: [a]", "rulings.1.switches.1", "one of its “choices”"),
        (
            RULING % "default: a, choices: [a, '#9']",
            "rulings.1.switches.1.choices",
            "start with @, #, $ or =",
        ),
        (EXAMPLE % ("last: {won: '@x'}", ""), "examples.1.gang.last.won", "a number or an id"),
        (EXAMPLE % ("", "settings: {schedule: x}"), "examples.1.settings.schedule", "There is no switch"),
        ("worth: '{gold'", "worth", "Each { needs its }"),
    ],
)
def test_a_fault_in_a_further_part(added, path, message):
    [found] = faults(BASE + added)
    assert found[:2] == (NEXT, path)
    assert message in found[2]


@pytest.mark.parametrize(
    ("effect", "key", "message"),
    [
        ("{gian: 5}", "", "Did you mean “gain”?"),
        ("{gain: 5, pay: 5}", "", "this has gain and pay"),
        ("{each: fit}", "", "“do” is missing."),
        ("{gain: 5, in: glod}", ".in", "Did you mean “gold”?"),
        ("{gain: 10d6}", ".gain", "is not a roll"),
        ("{roll: faet}", ".roll", "Did you mean “fate”?"),
        ("{roll: d21}", ".roll", "up to 9 dice, of up to 20 sides"),
        ("{roll: fate, needs: 4}", "", "A roll on a chart takes no"),
        ("{roll: d6, pass: [{gain: 1}]}", "", "Say what the roll “needs”"),
        ("{pool: 2, sides: 21}", ".sides", "from 2 to 20"),
        ("{run: tset}", ".run", "Did you mean “test”?"),
        ("{let: {gold: 1}}", ".let.gold", "“gold” is a currency already."),
        ("{let: {a-b: 1}}", ".let", "digits and underscores"),
        ("{gain: golld}", ".gain", "Nothing is called “golld”. Did you mean “gold”?"),
        ("{gain: has(sword)}", ".gain", "An id goes in 'quotes'."),
        ("{gain: has(‘sword’)}", ".gain", "Use straight quotes."),
        ("{gain: has('swrod')}", ".gain", "Did you mean “sword”?"),
        ("{gain: own('sword')}", ".gain", "There is no stat “sword”."),
        (r"{gain: has('\0')}", ".gain", r"There is no id “\x00”."),
        ("{gain: count}", ".gain", "“count” takes 1 in brackets."),
        ("{gain: gold()}", ".gain", "“gold” takes no brackets."),
        ("{gain: gold + 2d6}", ".gain", "Dice go in a “roll” of their own."),
        ("{gain: 1000000001}", ".gain", "1,000,000,000 at most"),
        ("{gain: gold.__class__}", ".gain", "Nothing is called “__class__”."),
        *(
            (f'{{gain: "{each}"}}', ".gain", "something that expressions lack")
            for each in (
                "2 ** 9",
                "1.5",
                "[1]",
                "gold[0]",
                "lambda: 1",
                "min(a=1)",
                "f'{1}'",
                "(a := 1)",
                "None",
            )
        ),
    ],
)
def test_a_fault_in_an_effect(effect, key, message):
    [found] = faults(f"{BASE}procedures:\n  test:\n    - say: Hello\n    - {effect}\n")
    assert found[:2] == (NEXT + 3, f"procedures.test.2{key}")
    assert message in found[2]


def test_all_faults_are_listed_at_once_in_the_order_of_the_file():
    text = BASE.replace("3-5:", "3-4:").replace("rank: mob", "rank: mobb").replace("leads: true", "leads: x")
    found = faults(text + "procedures:\n  a: [{gian: 1}, {gain: golld}]\n  b: [{gain: golld}]\n")
    assert [each[:2] for each in found] == [
        (10, "profiles.boss.leads"),
        (12, "profiles.grunt.rank"),
        (29, "charts.fate.rows"),
        (NEXT + 1, "procedures.a.1"),
        (NEXT + 1, "procedures.a.2.gain"),
        (NEXT + 2, "procedures.b.1.gain"),
    ]


def test_a_fault_reads_as_one_line():
    refusal = refusal_of(BASE.replace("rank: mob", "rank: mobb").encode())
    assert str(refusal) == "Line 12, profiles.grunt.rank: There is no rank “mobb”. Did you mean “mob”?"
    assert not refusal.unreadable


@pytest.mark.parametrize("typed", ["lantren-of-doom", "lantern-of-dom", "xantern-of-doom"])
def test_the_nearest_name_is_found_among_thousands(typed):
    gear = {f"thing-{n}": {} for n in range(3_000)} | {"lantern-of-doom": {}}
    refusal = refusal_of(source({"gear": gear, "profiles": {"boss": {"has": [typed]}}}))
    assert "Did you mean “lantern-of-doom”?" in str(refusal)


def test_a_thing_that_is_of_others_cannot_take_the_id_of_another():
    refusal = refusal_of(source("gear: {fine: {of: weapon}, fine-sword: {}}"))
    assert "gear.fine: One of these has the id “fine-sword”" in str(refusal)


def test_a_thing_that_is_of_others_is_given_with_one_of_them():
    refusal = refusal_of(source("{gear: {fine: {of: weapon}}, procedures: {a: [{give: fine}]}}"))
    assert "Say what this “fine” is “of”." in str(refusal)


@pytest.mark.parametrize(
    ("data", "line", "message"),
    [
        (b"", 1, "one YAML document"),
        (b"- a", 1, "one YAML document"),
        (b"a: 1\n---\nb: 2", 1, "one YAML document"),
        (b"a:\n\tb: 1", 2, "Indent with spaces, not tabs."),
        ("a:\xa01\nb: 2".encode(), 2, "no-break space"),
        (b"```yaml\na: 1\n```", 1, "Take out the lines with ```."),
        (b"a: 1\nb: Note: this", 2, "put quotes round text that has a colon"),
        (b"a: [1,\n  2\nb: 3", 3, "that starts on line 1"),
        (b"a: 1\nb: *c", 2, "No finished anchor"),
        (b"a: &a [*a]", 1, "No finished anchor"),
        (b"a: 1\nb: 2\nc: caf\xe9 noir", 3, "Save it as UTF-8."),
        (b"a: 1\nb: \0", 2, "control character"),
        (b"PK\x03\x04", 1, "not plain text"),
        (b"a: !%C0%80 b", 0, "not YAML"),
    ],
)
def test_what_is_not_yaml_is_unreadable(data, line, message):
    refusal = refusal_of(data)
    assert (refusal.unreadable, refusal.faults[0].line) == (True, line)
    assert message in str(refusal)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "  \n"])
def test_it_reads_alike_however_it_was_saved(encoding, ending):
    text = tutorial().decode() + "credit: Zoë\n"
    assert load(text.replace("\n", ending).encode(encoding)) == load(text.encode())


def test_scalars_mean_what_their_place_calls_for():
    file = load(f"{BASE}names: [No, 007, 1:30, null]\ncredit: !!python/name:os.system x".encode())
    assert (file.names, file.credit) == (("No", "007", "1:30", "null"), "x")


def test_a_name_is_one_line():
    assert load(source({"name": "Two\n lines"})).name == "Two lines"


def test_an_alias_stands_for_its_anchor():
    file = load(f"{BASE}names: &some [Al, Bo]\ngang-names: *some".encode())
    assert file.gang_names == ("Al", "Bo")


@pytest.mark.parametrize("name", real_files())
def test_real_files_load(name):
    assert load(real_files()[name]).profiles

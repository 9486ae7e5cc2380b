import pytest

from rules.game_files.format import reading, sizes
from rules.game_files.format.loading import load
from tests.rules.game_files.files import BASE, refusal_of, source


def many(count, entry, stem="x"):
    return {f"{stem}{n}": entry for n in range(count)}


def laughs(first, levels):
    lines = [f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 10)}]" for n in range(levels)]
    return "\n".join([f"l0: &l0 {first}", *lines]).encode()


UNREADABLE = {
    "size": (lambda: b"#" * (5 * 2**20 + 1), "5 MB at most."),
    "nesting": (lambda: b"a: " + b"[" * 40 + b"]" * 40, "nested 40 levels"),
    "nesting by aliases": (
        lambda: b"a: &a %s\nb: %s" % (b"[" * 30 + b"]" * 30, b"[" * 30 + b"*a"),
        "nested 40",
    ),
    "aliases": (lambda: laughs("x", 9), "600,000 keys and values"),
    "aliases of a long text": (lambda: laughs("x" * 4_000, 4), "5 MB at most, counting aliases"),
    "directives": (lambda: "%TAG !a! b\n---\na: 1".encode("utf-16"), "%TAG"),
}


@pytest.mark.parametrize("limit", UNREADABLE)
def test_a_file_past_a_limit_is_not_read(limit):
    make, message = UNREADABLE[limit]
    refusal = refusal_of(make())
    assert refusal.unreadable
    assert message in str(refusal)


@pytest.mark.parametrize(
    ("part", "most", "entry"),
    [
        ("stats", 20, {}),
        ("charts", 2_000, {}),
        ("currencies", 8, {}),
        ("profiles", 5_000, {}),
        ("formulas", 2_000, 1),
    ],
)
def test_too_many_of_a_part_is_the_only_fault_given(part, most, entry):
    [fault] = refusal_of(source({part: many(most + 1, entry)})).faults
    assert (fault.path, fault.message) == (part, f"A game can have {most:,} {part} at most.")


def test_as_many_as_are_allowed_load():
    limit = {"needs": 1, "says": "No."}
    assert len(load(source({"limits": [limit] * 200})).limits) == 200
    assert "200 limits at most" in str(refusal_of(source({"limits": [limit] * 201})))


PLAIN = {"tags": ["plain"], "cost": 1}
TOO_MUCH = {
    "50,000 things": lambda: {"gear": many(230, PLAIN) | many(230, {"of": "plain"}, "y")},
    "1,000,000 tags and places on lists": lambda: {
        "gear": many(1_001, {}),
        "lists": many(1_000, {"has": ["gear"]}, "y"),
    },
    "sell 100,000 things": lambda: {"gear": many(2_100, PLAIN), "shops": many(49, {"sells": ["plain"]})},
    "A faction can have 500 profiles": lambda: {"profiles": many(501, {"stats": [1, 1]})},
    "together 40,000": lambda: {"profiles": many(300, {"stats": [1, 1]}), "factions": many(150, {}, "y")},
    "20,000,000 characters": lambda: {
        "gear": many(80, PLAIN) | many(80, {"of": "plain", "text": "x" * 4_000}, "y")
    },
    "100 different figures": lambda: {"gear": {"knife": {"figures": many(101, 1)}}},
    "500 different variables": lambda: {"procedures": {"a": [{"let": many(501, 1)}]}},
    "1,000 entries": lambda: {"procedures": {"a": [{"gain": 1}] * 1_001}},
    "100 entries": lambda: {"profiles": {"boss": {"has": ["knife"] * 101}}},
    "500 rows and 100 columns": lambda: {"tables": {"t": {"rows": many(501, 1)}}},
    "20 of these": lambda: {"report": {"noted": many(21, 1)}},
    "4,000 characters": lambda: {"summary": "x" * 4_001},
    "600 characters": lambda: {"formulas": {"f": "1+" * 300 + "1"}},
    "40 expressions": lambda: {"worth": "{gold}" * 41},
    "nested too deeply": lambda: {"formulas": {f"f{n}": f"f{n + 1}" for n in range(61)} | {"f61": 1}},
    "20 levels deep": lambda: {"profiles": {"scout": {"follows": {"move": "-" * 21 + "1"}}}},
    "60 lines": lambda: {
        "examples": [
            {
                "name": "E",
                "steps": [],
                "gang": {"faction": "reds", "fighters": many(61, {"profile": "grunt"})},
            }
        ]
    },
}


@pytest.mark.parametrize("message", TOO_MUCH)
def test_each_limit_is_named_when_it_is_passed(message):
    assert message in str(refusal_of(source(TOO_MUCH[message]())))


def test_the_rows_of_all_charts_are_limited_together(monkeypatch):
    monkeypatch.setattr(sizes, "MOST_ROWS", 4)
    assert "4 rows in all" in str(refusal_of(source("charts: {more: {rows: {'1, 2-6': {}}}}")))


def test_numbers_and_repeats_do_not_count_as_expressions(monkeypatch):
    monkeypatch.setattr(reading, "MOST_EXPRESSIONS", 2)
    load(source("formulas: {a: 1, b: 2, c: gold, d: gold, e: gems}"))
    assert "2 different expressions" in str(refusal_of(source("formulas: {c: gold, d: xp, e: gems}")))


def test_reading_stops_after_200_faults():
    faults = refusal_of((BASE + "".join(f"key{n}: 1\n" for n in range(900))).encode()).faults
    assert (len(faults), faults[-1].message) == (201, "Reading stops here, after 200 faults.")

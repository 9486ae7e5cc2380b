import os
import re
from pathlib import Path

import pytest

from rules.game_files import examples
from tests.rules.game_files.shipped.scenes import shipped

ROOT = Path(__file__).parents[4]
EXAMPLES = {"mordheim": 12, "frostgrave": 10}
NOT_THE_APP = {"tests", "benchmarks", "node_modules", "venv", "build", "dist", "htmlcov"}


@pytest.mark.parametrize(("game", "number"), EXAMPLES.items())
def test_its_own_examples_hold(game, number):
    assert len(shipped(game).book.file.examples) == number
    assert list(examples.failures(shipped(game))) == []


def code():
    for folder, folders, names in os.walk(ROOT):
        left_out = NOT_THE_APP if Path(folder) == ROOT else ()
        folders[:] = [name for name in folders if name not in left_out and not name.startswith(".")]
        yield from (Path(folder, name) for name in names if name.endswith((".py", ".html", ".js")))


def test_no_code_names_a_game_that_is_a_file():
    paths, name = list(code()), re.compile("|".join(EXAMPLES).encode())

    assert ROOT / "rules/games/registry.py" in paths
    assert [path for path in paths if name.search(path.read_bytes().lower())] == []

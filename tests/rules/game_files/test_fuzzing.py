from random import Random

import pytest

from tests.rules.game_files import fuzzing

FILES = fuzzing.seeds()
SMALL = ("base", "tutorial")


@pytest.mark.parametrize("name", FILES)
def test_changed_bytes_give_faults_or_a_game(name):
    for seed in range(200 if name in SMALL else 5):
        if changed := fuzzing.try_bytes(FILES[name], seed):
            fuzzing.play(changed, seed, inputs=5)


@pytest.mark.parametrize(
    ("name", "seed"), [(name, seed) for name in FILES for seed in range(8 if name in SMALL else 1)]
)
def test_changed_parts_can_be_played_and_drawn(name, seed):
    changed = fuzzing.with_parts_changed(FILES[name], Random(seed), 12 if name in SMALL else 3)
    fuzzing.play(changed, seed, inputs=100)


@pytest.mark.parametrize("seed", range(15))
def test_made_up_procedures_run(seed):
    assert fuzzing.rehearse(seed)


@pytest.mark.parametrize("seed", range(5))
def test_an_example_can_give_any_command(seed):
    assert fuzzing.give_commands(seed)

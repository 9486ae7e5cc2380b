import jsonschema_rs
import pytest

from rules.game_files.format.json_schema import json_schema
from tests.rules.game_files.files import parsed, real_files, source


def as_json(value):
    """As an editor sees YAML: every key is text."""
    if isinstance(value, dict):
        return {str(key): as_json(each) for key, each in value.items()}
    return list(map(as_json, value)) if isinstance(value, list) else value


def errors(data):
    return [each.message[:200] for each in jsonschema_rs.iter_errors(json_schema(), as_json(parsed(data)))]


def test_it_is_a_valid_schema():
    jsonschema_rs.meta.validate(json_schema())


@pytest.mark.parametrize("name", real_files())
def test_real_files_fit_it(name):
    assert errors(real_files()[name]) == []


def test_the_base_fits_it():
    assert errors(source()) == []


@pytest.mark.parametrize(
    "wrong",
    [
        "name: null",
        "naem: x",
        "id: My Game",
        "ranks: {mob: {group: 101}}",
        "counters: {xp: {of: nobody}}",
        "procedures: {a: [{gian: 1}]}",
        "procedures: {a: [{gain: 1, pay: 1}]}",
        "procedures: {a: [{each: fit, do: [{each: fit}]}]}",
    ],
)
def test_it_finds_what_has_the_wrong_shape(wrong):
    assert errors(source(wrong))

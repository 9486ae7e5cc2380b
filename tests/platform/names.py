"""The names that programs and stored data rely on."""

import lzma
import re
from pathlib import Path

import msgspec
import yaml

ROOT = Path(__file__).resolve().parents[2]


def _fields(shape, path, seen=()):
    """A type's fields at every depth, since stored values are refused if they have one that it lacks."""
    match shape:
        case msgspec.inspect.StructType() if shape.cls not in seen:
            path = f"{path} {shape.tag}" if shape.tag else path
            yield path
            for field in shape.fields:
                yield f"{path}.{field.encode_name}"
                yield from _fields(field.type, f"{path}.{field.encode_name}", (*seen, shape.cls))
        case msgspec.inspect.LiteralType():
            yield from (f"{path}={value}" for value in shape.values)
        case msgspec.inspect.UnionType():
            yield from (name for each in shape.types for name in _fields(each, path, seen))
        case _:
            for inner in filter(None, (getattr(shape, name, None) for name in ("item_type", "value_type"))):
                yield from _fields(inner, path, seen)


def _of_games():
    from rules.games.registry import rulesets

    for game in rulesets():
        for command in game.commands.values():
            yield from _fields(msgspec.inspect.type_info(command), f"{game.id} command")
        for kind, record in game.kinds.items():  # a queue's steps among them
            yield from _fields(msgspec.inspect.type_info(record), f"{game.id} record {kind}")
        yield from (f"{game.id} switch {switch}" for switch in game.switches)
        yield from (f"{game.id} chart {chart}" for chart in game.charts)


def _ids(tree, path):
    if isinstance(tree, dict):
        if "id" in tree:
            yield (path := f"{path}/{tree['id']}")
        tree = list(tree.values())
    for branch in tree if isinstance(tree, list) else ():
        yield from _ids(branch, path)


def _of_fixtures():
    for file in (ROOT / "fixtures").glob("*/*.yaml"):
        yield from _ids(yaml.load(file.read_bytes(), yaml.CSafeLoader), f"fixture {file.parent.name}")


def _routes(patterns, start=""):
    for each in patterns:
        route = start + re.sub(r"<[^>]*>", "<>", str(each.pattern))
        if hasattr(each, "url_patterns"):
            yield from _routes(each.url_patterns, route)
        elif route.startswith("api/v1/") and (view := getattr(each.callback, "view_class", None)):
            methods = ("get", "post", "put", "patch", "delete")
            yield from (f"route {method} /{route}" for method in methods if hasattr(view, method))
        else:
            yield f"route /{route}"


def _of_the_site():
    from django.apps import apps
    from django.core.management import get_commands, load_command_class
    from django.urls import get_resolver

    from aftermath.celery import app
    from campaigns import jobs

    yield from _routes(get_resolver().url_patterns)
    yield from (f"table {model._meta.label_lower} {model._meta.db_table}" for model in apps.get_models())
    yield from (f"job {kind}" for kind in jobs._handlers)
    app.loader.import_default_modules()
    yield from (f"task {name}" for name in app.tasks if name.startswith("campaigns."))
    for name, package in get_commands().items():
        if (ROOT / package.partition(".")[0]).is_dir():
            parser = load_command_class(package, name).create_parser("aftermath", name)
            yield from (f"program {name} {' '.join(each.option_strings)}" for each in parser._actions)
    source = (ROOT / "aftermath" / "settings.py").read_text(encoding="utf-8")
    yield from (f"setting {name}" for name in re.findall(r'env\.\w+\(\s*"([A-Z_]+)"', source))
    yield from (f"module {path.stem}" for path in (ROOT / "aftermath").glob("*.py") if path.stem in HOSTED)


HOSTED = ("celery", "gunicorn_config", "settings", "wsgi")  # which hosts name on their command lines


def present():
    return {*_of_games(), *_of_fixtures(), *_of_the_site()}


def packed():
    return lzma.compress("\n".join(sorted(present())).encode())

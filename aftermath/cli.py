"""The `aftermath` command: the management commands of our own apps, without Django's."""

import argparse
import io
import os
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

from aftermath.hosting import environment

OUR_PACKAGES = {"aftermath", "accounts", "campaigns", "factions", "scenarios", "trade_center"}


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:2], "--help"]
    _set_up(arguments)
    commands = _our_commands()
    match arguments:
        case [] | ["-h" | "--help", *_]:
            print(_usage(commands))
        case ["--version"]:
            print(version("aftermath"))
        case [name, *rest] if name in commands:
            module = name.replace("-", "_")
            try:
                load_command_class(commands[name], module).run_from_argv(["aftermath", name, *rest])
            except KeyboardInterrupt:
                sys.exit(130)
        case [name, *_]:
            print(f"aftermath: there is no command {name!r}.\n\n{_usage(commands)}", file=sys.stderr)
            sys.exit(2)


def manage() -> None:
    _set_up(sys.argv[1:])
    execute_from_command_line()


def _set_up(arguments: list[str]) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would redirect it as cp1252, which few names fit
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    if arguments[:1] == ["serve"]:
        _pass_on_settings(arguments)
    load_settings()


def _pass_on_settings(arguments: list[str]) -> None:
    """Two of the options of `serve` are settings, so they must be known before those load."""
    if "--demo" in arguments:
        os.environ["AFTERMATH_DEMO"] = "1"
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--url", nargs="?")
    if url := parser.parse_known_args(arguments)[0].url:
        os.environ["AFTERMATH_URL"] = url
        try:
            environment.site("AFTERMATH_URL")
        except ImproperlyConfigured as error:
            sys.exit(f"aftermath: {error}".replace("AFTERMATH_URL", "--url"))


def load_settings() -> None:
    """Stop with one line, not a traceback, if a variable is wrong."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "aftermath.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(f"aftermath: {error}")


def _our_commands() -> dict[str, str]:
    """Each command's name, and the app that holds it."""
    django.setup()
    return {
        name.replace("_", "-"): app
        for name, app in get_commands().items()
        if app.partition(".")[0] in OUR_PACKAGES
    }


def _usage(commands: dict[str, str]) -> str:
    width = max(map(len, commands), default=0)
    lines = [
        f"  {name:{width}}  {load_command_class(commands[name], name.replace('-', '_')).help}"
        for name in sorted(commands, key=lambda name: (name != "serve", name))
    ]
    return "\n".join(
        [
            "usage: aftermath COMMAND [options]",
            "",
            *lines,
            "",
            "`aftermath COMMAND --help` lists its options.",
        ]
    )

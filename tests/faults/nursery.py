"""Forks an `aftermath worker` for each name on standard input. Importing once saves seconds a kill."""

import gc
import os
import signal
import sys
from importlib import import_module

import django

from aftermath import cli
from rules.games import registry

cli.load_settings()
django.setup()
registry.rulesets()
for module in ("celery.bin.celery", "celery.apps.worker", "celery.worker.consumer", "kombu.transport.redis"):
    import_module(module)
gc.freeze()
signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # leaves no zombies

for name in sys.stdin:
    if os.fork() == 0:
        os.environ["PGAPPNAME"] = f"{name.strip()} {os.getpid()}"
        sys.argv = ["aftermath", "worker"]
        cli.main()
        break

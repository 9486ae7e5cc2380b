#!/usr/bin/env python
"""Django's own commands, as well as those of `aftermath`."""

from aftermath.cli import manage

if __name__ == "__main__":
    manage()

"""What a slow command shows in a terminal while it works."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count


@contextmanager
def showing(doing: str) -> Iterator[None]:
    """One line that counts the seconds, and is wiped at the end. A pipe or a log gets nothing."""
    if not sys.stderr.isatty():
        yield
        return
    done = threading.Event()

    def tick() -> None:
        for seconds in count():
            line = f"{doing}... {seconds} s"
            print(line, end="\r", file=sys.stderr, flush=True)  # so that any message writes over it
            if done.wait(1):
                print(" " * len(line), end="\r", file=sys.stderr, flush=True)
                return

    (ticker := threading.Thread(target=tick, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        ticker.join()

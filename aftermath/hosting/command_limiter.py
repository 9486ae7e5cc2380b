"""Commands wait for their campaign's lock. Those of a campaign that is stuck must not take every thread."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from weakref import WeakValueDictionary

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from aftermath.api.errors import error_response
from aftermath.hosting.middleware import Handler

PLACES = 2  # for each campaign, in each process
PATIENCE_SECONDS = 2
BUSY = "This campaign is busy, and nothing was changed. Try again in a moment."


class QueueStuck(Exception):
    pass


class CommandQueue:
    """Those with no place wait for one for as long as the line keeps moving."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._taken = 0
        self._moved_at = 0.0

    @contextmanager
    def place(self) -> Iterator[None]:
        with self._changed:
            while self._taken >= PLACES:
                if (left := self._moved_at + PATIENCE_SECONDS - time.monotonic()) <= 0:
                    raise QueueStuck
                self._changed.wait(left)
            self._move(+1)
        try:
            yield
        finally:
            with self._changed:
                self._move(-1)
                self._changed.notify()

    def _move(self, change: int) -> None:
        self._taken += change
        self._moved_at = time.monotonic()


class CommandLimiter:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.lines: WeakValueDictionary[object, CommandQueue] = WeakValueDictionary()
        self.finding = threading.Lock()

    def __call__(self, request: Any) -> HttpResponseBase:
        with ExitStack() as request.place_in_line:
            return self.get_response(request)

    def process_view(
        self, request: Any, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if request.method in ("GET", "HEAD", "OPTIONS") or "campaign" not in kwargs:
            return None
        with self.finding:
            line = self.lines.setdefault(kwargs["campaign"], CommandQueue())
        try:
            request.place_in_line.enter_context(line.place())
        except QueueStuck:
            return _busy(request)
        return None


def _busy(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        response = error_response("rate-limited", BUSY)
    else:
        response = render(request, "busy.html", {"message": BUSY}, status=429)
    response["Retry-After"] = str(PATIENCE_SECONDS)
    return response

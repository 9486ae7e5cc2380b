"""Reading a JSON file that somebody has saved. It may be gzipped, or saved again by an editor."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from typing import IO, Any

from rules.core.errors import Refused

MEGABYTE = 1_000_000
LARGEST_VALUE = 100 * MEGABYTE  # of those that are read whole
BYTES_A_VALUE = 8  # our files have more; one with fewer would take gigabytes to decode

_SPACE = re.compile(r"[ \t\r\n]*")
_ESCAPED_NUL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")  # PostgreSQL cannot store it


def invalid(message: str) -> Refused:
    return Refused(message, field="file", code="invalid")


def damaged(cause: str) -> Refused:
    return invalid(f"The file is damaged: {cause}")


def newer() -> Refused:
    return invalid("The file comes from a newer version of Aftermath. Upgrade this site, and try again.")


def too_large(most: int, when: str = "") -> Refused:
    message = f"The file is too large{when}: the limit is {most // MEGABYTE:,} MB."
    return Refused(message, field="file", code="too-large")


def read_json(file: IO[bytes], *, kind: str, what: str, newest: int, megabytes: int) -> dict[str, Any]:
    """A small file, whole."""
    reader = JsonReader(file, what, megabytes * MEGABYTE)
    data: dict[str, Any] = reader.value()
    reader.finish()
    check_stamp(data, kind=kind, what=what, newest=newest)
    return data


def check_stamp(data: dict[str, Any], *, kind: str, what: str, newest: int) -> None:
    """Each of our files has `"aftermath": kind` and `"version": N`."""
    if data.get("aftermath") != kind:
        raise invalid(f"That is not {what}.")
    if type(version := data.get("version")) is not int or version < 1:
        raise damaged("it does not say which version of the format it has.")
    if version > newest:
        raise newer()


def _no_such_number(text: str) -> None:
    raise ValueError(f"{text} is no number")


class JsonReader:
    """Goes through a file that holds one JSON object, with only the value in hand in memory.

    For each turn of `keys()` or `items()`, read one value: with `value()`, or by going through it in turn.
    """

    def __init__(self, file: IO[bytes], what: str, most: int) -> None:
        if file.seek(0, io.SEEK_END) > most:
            raise too_large(most)
        file.seek(0)
        is_packed = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        self._file = gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file
        self._most, self._ended = most, False
        self._bytes_read = self._last_value_at = 0
        start = self._read(MEGABYTE)
        encoding = json.detect_encoding(start)
        if (first := start.decode(encoding, "replace").lstrip()[:1]) != "{":
            raise invalid(f"That is not {what}." if first else "The file is empty.")
        self._decoder = codecs.getincrementaldecoder(encoding)()
        self._parser = json.JSONDecoder(parse_constant=_no_such_number)
        self._text, self._at = self._decode(start), 0

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while True:
            # A margin, so that no number is cut in two.
            if len(self._text) - self._at < MEGABYTE // 10 and not self._ended:
                self._read_more()
            elif (at := _SPACE.match(self._text, self._at).end()) > self._at:  # type: ignore[union-attr]
                self._at = at
                self._check_size(self._bytes_read - self._last_value_at)
            else:
                return self._text[self._at : self._at + 1]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._parser.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                goes_on = len(self._text) - error.pos > 12 or (self._ended and "}" in self._text[error.pos :])
                if goes_on and not error.msg.startswith("Unterminated"):
                    raise damaged(
                        f"it is not JSON ({error.msg}, before {self._text[error.pos : error.pos + 20]!a})."
                    ) from None
                if self._ended:
                    raise damaged("it is cut short.") from None
                self._read_more()
            except (ValueError, RecursionError) as error:
                raise damaged(f"it is not JSON that can be read ({str(error)[:100]}).") from None
            else:
                self._check_escapes(value, self._text[self._at : end])
                self._at, self._last_value_at = end, self._bytes_read
                return value

    def keys(self) -> Iterator[str]:
        for _ in self._parts("{", "}"):
            if not isinstance(key := self.value(), str):
                raise damaged("it is not JSON (a key is not text).")
            self._take(":")
            yield key

    def items(self) -> Iterator[None]:
        return self._parts("[", "]")

    def finish(self) -> None:
        if self.peek():
            raise damaged("there is more after its end.")

    def _parts(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() == closing:
            self._take(closing)
            return
        yield
        while self._take(f",{closing}") == ",":
            yield

    def _take(self, allowed: str) -> str:
        if not (found := self.peek()):
            raise damaged("it is cut short.")
        if found not in allowed:
            raise damaged(f"it has {found!a} where {allowed[-1]!a} should be.")
        self._at += 1
        return found

    def _read_more(self) -> None:
        """As much again as is in hand, so that a long value is not parsed many times."""
        rest = self._text[self._at :]
        self._check_size(len(rest))
        data = self._read(max(min(len(rest), LARGEST_VALUE + 1 - len(rest)), MEGABYTE))
        self._ended = not data
        self._text, self._at = rest + self._decode(data), 0
        if sum(map(self._text.count, ",[{")) > LARGEST_VALUE // BYTES_A_VALUE:
            raise too_large(LARGEST_VALUE, " to unpack in one piece")

    def _read(self, size: int) -> bytes:
        try:
            data = self._file.read(size)
        except EOFError:
            raise damaged("it is cut short.") from None
        except (gzip.BadGzipFile, zlib.error):
            raise damaged("it cannot be unpacked.") from None
        self._bytes_read += len(data)
        if self._bytes_read > self._most:
            raise too_large(self._most, " once unpacked")
        return data

    def _decode(self, data: bytes) -> str:
        try:
            return self._decoder.decode(data)
        except UnicodeError:
            raise damaged("its text is not UTF-8. Save it again in that encoding.") from None

    @staticmethod
    def _check_size(size: int) -> None:
        if size > LARGEST_VALUE:
            raise too_large(LARGEST_VALUE, " to unpack in one piece")

    @staticmethod
    def _check_escapes(value: object, text: str) -> None:
        if "\\u" not in text:
            return
        try:
            json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise damaged("its text holds half of a character.") from None
        if _ESCAPED_NUL.search(text):
            raise damaged("its text holds control characters.")

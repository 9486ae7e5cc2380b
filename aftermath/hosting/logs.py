"""Keeps secrets out of the log. They get there in an address, or in the message of an exception."""

import logging
import os
import re
from functools import cache
from urllib.parse import unquote

HIDDEN = "[hidden]"

_PASSWORD = re.compile(r"(://[^\s:/@]*:)(\S+)(?=@)")
_QUOTED_DATA = re.compile(r"^(DETAIL:|CONTEXT:|LINE \d+:).*", re.MULTILINE)  # PostgreSQL quotes the row
_LONG_WORD = re.compile(r"[\w+=-]{20,}", re.ASCII)  # every token and key of ours is one
_NAME_IN_CODE = re.compile(r"(\d{4}_)?[a-z_=-]+|[A-Z_]+|_?([A-Z][a-z]{2,})+")


def scrub(text: str) -> str:
    for secret in _configured_secrets():
        text = text.replace(secret, HIDDEN)
    text = _PASSWORD.sub(rf"\1{HIDDEN}", text)
    text = _QUOTED_DATA.sub(rf"\1 {HIDDEN}", text)
    return _LONG_WORD.sub(lambda word: word[0] if _NAME_IN_CODE.fullmatch(word[0]) else HIDDEN, text)


@cache
def _configured_secrets() -> list[str]:
    urls = (os.environ.get(name, "") for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"))
    passwords = [unquote(found[2]) for url in urls if (found := _PASSWORD.search(url))]
    return [secret for secret in (*passwords, os.environ.get("AFTERMATH_SECRET_KEY", "")) if len(secret) >= 8]


class ScrubbingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return scrub(super().format(record))

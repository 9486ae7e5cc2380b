"""Reading settings from the environment. A bad one is refused by name, without quoting what may be secret."""

import os
import re
from typing import Any, NoReturn
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

SMTPS_PORT = 465

_HOST = re.compile(r"\*|\.?[\w-]+(\.[\w-]+)*|\[[0-9a-f:.]+\]", re.ASCII | re.IGNORECASE)
_FLAGS = {"": False, "0": False, "false": False, "no": False, "1": True, "true": True, "yes": True}


def refuse(name: str, wanted: str) -> NoReturn:
    raise ImproperlyConfigured(f"{name} must {wanted}.") from None


def text(name: str, default: str = "") -> str:
    """An empty variable is an unset one, which is how Compose passes on what was left out."""
    return os.environ.get(name, "").strip() or default


def flag(name: str) -> bool:
    if (value := _FLAGS.get(text(name).lower())) is None:
        refuse(name, "be 1 or 0")
    return value


def number(name: str, default: int, *, least: int = 0) -> int:
    value = text(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", value) or int(value) < least:
        refuse(name, f"be a whole number, {least} or more")
    return int(value)


def items(name: str) -> list[str]:
    return [item for part in text(name).split(",") if (item := part.strip())]


def hosts(name: str) -> list[str]:
    if not all(map(_HOST.fullmatch, items(name))):
        refuse(name, "be host names joined by commas, with no http:// and no port")
    return items(name)


def url(name: str, schemes: set[str], example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        parts = urlsplit(text(name))
        parts.port  # noqa: B018  (it raises if the port is no number)
    except ValueError:
        refuse(name, f"look like {example}, with any / ? # or @ in a password percent-encoded")
    if parts.scheme not in schemes or "://" not in text(name):
        refuse(name, f"look like {example}")
    return parts


def site(name: str) -> SplitResult | None:
    example = "https://club.example"
    parts = url(name, {"http", "https"}, example)
    if parts and (not parts.hostname or parts.username or parts.path.strip("/") or parts.query):
        refuse(name, f"look like {example}, with nothing after the host and port")
    return parts


def database(name: str) -> dict[str, Any]:
    example = "postgres://USER:PASSWORD@HOST/NAME"
    parts = url(name, {"postgres", "postgresql"}, example)
    if not (parts and parts.path.strip("/")):
        refuse(name, f"look like {example}")
    return dict(environ.Env.db_url_config(text(name)))


def broker(name: str) -> str:
    example = "redis://:PASSWORD@HOST:6379/0"
    parts = url(name, {"redis", "rediss"}, example)
    if parts and not (parts.hostname and re.fullmatch(r"/?[0-9]*", parts.path)):
        refuse(name, f"look like {example}")
    return text(name)


def mail(name: str) -> dict[str, Any]:
    if not (parts := url(name, set(environ.Env.EMAIL_SCHEMES), "smtp+tls://USER:PASSWORD@HOST:587")):
        return {}
    config = dict(environ.Env.email_url_config(text(name)))
    if parts.scheme.startswith("smtp"):
        config["EMAIL_BACKEND"] = "aftermath.notices.smtp.EmailBackend"
        # That port speaks TLS from the first byte, where django-environ would have us ask for it.
        if (parts.port or (parts.scheme == "smtps" and SMTPS_PORT)) == SMTPS_PORT:
            config.update(EMAIL_PORT=SMTPS_PORT, EMAIL_USE_SSL=True, EMAIL_USE_TLS=False)
    return config


def secret_key(name: str) -> str:
    if (key := text(name)) and (len(key) < 50 or len(set(key)) < 5):
        refuse(name, "be at least 50 random characters, as from `openssl rand -hex 32`")
    return key

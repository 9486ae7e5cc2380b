"""Doing no work twice when a page is redrawn: fragments that are kept, and parts that are not sent again."""

import hashlib
import re
from functools import lru_cache
from html import escape
from typing import Any

import msgspec
from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

PARTS_HEADER = "X-Parts"
_SENDER = "<sender>"  # stands for a form's tokens in a kept fragment; no escaped text can spell it
_FIRST_TAG = re.compile(r'\s*<\w+(?:[^>]*? id="([^"]+)")?')


def sender(context: Context) -> str:
    """The hidden fields that are new with each drawing of a page."""
    if "nonce" not in context:
        return _SENDER
    return (
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{escape(str(context["csrf_token"]))}">'
        f'<input type="hidden" name="_nonce" value="{context["nonce"]}">'
    )


class _Packed(bytes):
    """The key of a value that has a dict or a list in it."""

    value: object


def _as_key(value: object) -> object:
    try:
        hash(value)
    except TypeError:
        packed = _Packed(msgspec.msgpack.encode(value))
        packed.value = value
        return packed
    return value


@lru_cache(maxsize=8_192, typed=True)
def _kept(template_name: str, **keys: object) -> SafeString:
    values = {name: key.value if isinstance(key, _Packed) else key for name, key in keys.items()}
    return render_to_string(template_name, values)


def fragment(template_name: str, **values: object) -> SafeString:
    """Draw a template that depends on these values alone, and keep the result for the next time."""
    return _kept(template_name, **{name: _as_key(value) for name, value in values.items()})


@register.simple_tag(takes_context=True)
def cached_include(context: Context, template_name: str, **values: Any) -> SafeString:
    drawn = fragment(template_name, **values)
    return mark_safe(drawn.replace(_SENDER, sender(context))) if _SENDER in drawn else drawn


@register.simple_block_tag(takes_context=True)
def part(context: Context, content: str) -> str:
    """Around one element. A browser that says it has this very one is told to keep it."""
    if "edition" not in context or not (tag := _FIRST_TAG.match(content)):
        return content
    lasting = content.replace(sender(context), "") if "<form" in content else content
    stamp = hashlib.sha1(lasting.encode(), usedforsecurity=False).hexdigest()[:12]
    element_id = tag[1] or f"part-{stamp}"
    if stamp in context["request"].headers.get(PARTS_HEADER, ""):
        return mark_safe(f'<div id="{element_id}" hx-preserve></div>')
    marks = f' data-part="{stamp}"' + ("" if tag[1] else f' id="{element_id}"')
    return mark_safe(f"{content[: tag.end()]}{marks}{content[tag.end() :]}")

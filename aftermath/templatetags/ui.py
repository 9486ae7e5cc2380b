"""Tags that every template has without loading them."""

import re
from functools import cache, lru_cache

import segno
from django import template
from django.conf import settings
from django.forms.utils import flatatt
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from rules.core import words

register = template.Library()
register.filter(words.a)


@register.simple_tag
@lru_cache(maxsize=256)
def qr(text: str) -> SafeString:
    """Black on white in either theme, since not every camera reads an inverted code."""
    return mark_safe(segno.make_qr(text, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None))


@register.simple_tag
@lru_cache(maxsize=1024)
def icon(name: str, label: str = "", size: str | int = "1.25em", **attributes: str | int) -> SafeString:
    """Draw a shape from icons.svg, hidden from screen readers unless it has a label.

    `class` adds classes, and `x` and `y` place it inside another SVG.
    """
    if name not in shapes():
        raise template.TemplateSyntaxError(f"There is no icon {name!r} in icons.svg.")
    kind = "emblem" if name.startswith("emblem-") else "icon"
    attributes["class"] = f"{kind} {attributes.get('class', '')}".strip()
    attributes |= {"role": "img", "aria-label": label} if label else {"aria-hidden": "true"}
    attributes |= {"width": size, "height": size}
    return render_to_string("icon.html", {"attributes": flatatt(attributes), "shape": shapes()[name]})


@cache
def shapes() -> dict[str, SafeString]:
    sheet = (settings.ASSETS_DIR / "templates" / "icons.svg").read_text(encoding="utf-8")
    return {name: mark_safe(shape) for name, shape in re.findall(r'<symbol id="(.+?)">(.+?)</symbol>', sheet)}

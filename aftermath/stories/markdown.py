"""The Markdown that players write. It has no HTML, and no pictures, which would tell a host who reads it."""

from functools import lru_cache

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from rules.core import words
from rules.core.errors import Refused

LONGEST = 10_000  # characters
DEEPEST = 20  # a list in a list counts two

# A line that is broken on a phone is meant to be.
_PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": DEEPEST})
_PARSER.enable("strikethrough").disable(["image", "code"])  # prose is often indented
_CLEANER = nh3.Cleaner(
    tags={"a", "blockquote", "br", "code", "em", "h3", "hr", "li", "ol", "p", "pre", "s", "strong", "ul"},
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)


def checked(text: str) -> str:
    """As it is stored, or a refusal."""
    text = words.paragraphs(text, "text", "It", LONGEST)
    if any(token.level >= DEEPEST - 1 for token in _PARSER.parse(text)):  # the parser would drop the rest
        raise Refused("Its lists or quotes are nested too deeply to be shown.", field="text")
    return text


@lru_cache(maxsize=256)
def as_html(text: str) -> SafeString:
    """Its headings all stand one below those of the page."""
    tokens = _PARSER.parse(text)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = "h3"
    return mark_safe(_CLEANER.clean(_PARSER.renderer.render(tokens, _PARSER.options, {})))


def as_tree(text: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_PARSER.parse(text))

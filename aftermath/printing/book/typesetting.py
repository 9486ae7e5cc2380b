"""The book's type, and players' Markdown set in it."""

from collections.abc import Iterator
from itertools import count
from typing import Any
from xml.sax.saxutils import escape

from markdown_it.tree import SyntaxTreeNode
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, HRFlowable, Paragraph

from aftermath.printing.sheets import lettering
from aftermath.printing.sheets.lettering import BOLD, GREY, REGULAR, RULE
from aftermath.stories.markdown import as_tree

SERIF, ITALIC = "DejaVuSerifCondensed", "DejaVuSerifCondensed-Italic"
ACCENT = HexColor("#8f4500")
INDENT = 14
_LETTERS = lettering.register(SERIF, f"{SERIF}-Bold", ITALIC, f"{SERIF}-BoldItalic")
_TAGS = {"em": "i", "strong": "b", "s": "strike", "link": "u"}


def _style(font: str, size: float, leading: float = 1.25, **more: Any) -> ParagraphStyle:
    return ParagraphStyle("", fontName=font, fontSize=size, leading=size * leading, allowWidows=0, **more)


COVER = _style(BOLD, 36, 1.1, alignment=TA_CENTER)
COVER_LINE = _style(REGULAR, 13, alignment=TA_CENTER, textColor=GREY, spaceBefore=10)
COLOPHON = _style(REGULAR, 7.5, alignment=TA_CENTER, textColor=GREY)
PART = _style(BOLD, 26, spaceAfter=4)
CHAPTER = _style(BOLD, 18, textColor=ACCENT)
HEADING = _style(BOLD, 11.5, spaceBefore=10)
LABEL = _style(BOLD, 7.5, textColor=ACCENT, spaceBefore=6, spaceAfter=2)
NAME = _style(BOLD, 10)
ASIDE = _style(REGULAR, 8.5, textColor=GREY, spaceAfter=3)
TEXT = _style(SERIF, 10.5, 1.42, spaceAfter=6, bulletFontName=SERIF)
EPITAPH = _style(ITALIC, 9.5, 1.3)
_OWN_HEADING = _style(f"{SERIF}-Bold", 10.5, 1.42, spaceBefore=4, spaceAfter=2)


def in_serif(text: str) -> str:
    """With the spaces at its ends, since it may stand between two other pieces."""
    letters = escape(lettering.printable(text, _LETTERS))
    return " " * text[:1].isspace() + letters + " " * text[-1:].isspace()


def _inline(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return "<br/>"
    inner = "".join(map(_inline, node.children)) if node.children else in_serif(node.content)
    return f"<{tag}>{inner}</{tag}>" if (tag := _TAGS.get(node.type)) else inner


def _blocks(parent: SyntaxTreeNode, style: ParagraphStyle, bullet: str | None = None) -> Iterator[Flowable]:
    indent = style.leftIndent
    for node in parent.children:
        if node.type in ("paragraph", "heading"):
            own = style if node.type == "paragraph" else _OWN_HEADING.clone("", leftIndent=indent)
            yield Paragraph("".join(map(_inline, node.children)), own, bullet)
        elif node.type in ("bullet_list", "ordered_list"):
            listed = style.clone("", leftIndent=indent + INDENT + 4, bulletIndent=indent + 2, spaceAfter=2)
            for number, item in zip(count(int(node.attrs.get("start", 1))), node.children):
                yield from _blocks(item, listed, "•" if node.type == "bullet_list" else f"{number}.")
        elif node.type == "blockquote":
            yield from _blocks(
                node, style.clone("", fontName=ITALIC, leftIndent=indent + INDENT, textColor=GREY)
            )
        elif node.type == "hr":
            yield HRFlowable("20%", 0.5, color=RULE, spaceBefore=4, spaceAfter=8)
        else:
            yield Paragraph("<br/>".join(map(in_serif, node.content.splitlines())), style, bullet)
        bullet = None


def prose(markdown: str, style: ParagraphStyle = TEXT) -> list[Flowable]:
    return list(_blocks(as_tree(markdown), style))

"""Fonts and text. Every string reaches a sheet through `printable`, and a paragraph through `markup`."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor, black
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from rules.core.display import Note

REGULAR, BOLD = "DejaVuSansCondensed", "DejaVuSansCondensed-Bold"
INK, GREY, RULE, WASH = black, HexColor("#555555"), HexColor("#aaaaaa"), HexColor("#f0f0f0")
MISSING = "□"


def font_file(name: str) -> Path:
    return Path(__file__).parent.parent / "fonts" / f"{name}.ttf"


def register(regular: str, bold: str, italic: str, bold_italic: str) -> frozenset[str]:
    """A family of fonts. Gives the letters that all of them have."""
    fonts = [TTFont(name, font_file(name)) for name in {regular, bold, italic, bold_italic}]
    for font in fonts:
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(regular, regular, bold, italic, bold_italic)
    return frozenset.intersection(*(frozenset(map(chr, font.face.charToGlyph)) for font in fonts))


_LETTERS = register(REGULAR, BOLD, REGULAR, BOLD)


def _style(size: float, font: str = REGULAR, **more: Any) -> ParagraphStyle:
    return ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.22, **more)


TITLE = _style(19, BOLD)
HEADING = _style(9.5, BOLD)
NAME = _style(10.5, BOLD)
PRICE = _style(9, BOLD, alignment=TA_RIGHT)
BODY = _style(8.5, spaceAfter=2.5)
OPENING = _style(8.5, spaceBefore=8, spaceAfter=2.5)
CELL = _style(8)
SMALL = _style(7.5, spaceBefore=1.5)
MUTED = _style(7.5, textColor=GREY)


def _letters(text: str) -> list[str]:
    """Accents joined to their letters, any space as a plain one, and nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return [each for each in spaced if unicodedata.category(each)[0] != "C" and each != "\ufe0f"]


def printable(text: str, known: frozenset[str] = _LETTERS) -> str:
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return "".join(letter if letter in known else MISSING for letter in _letters(text))


def lacks_letters(text: str) -> bool:
    return not _LETTERS.issuperset(_letters(text))


def markup(pattern: str, *texts: object) -> str:
    """`pattern` is ours, and may hold tags. The texts that fill its braces stay text."""
    return pattern.format(*(escape(printable(str(text))) for text in texts))


def paragraph(text: object, style: ParagraphStyle = BODY) -> Paragraph:
    return Paragraph(markup("{}", text), style)


def explained(note: Note) -> str:
    return markup("<b>{}</b>&nbsp; {}" if note.name and note.text else "<b>{}</b>{}", note.name, note.text)


def run_in(label: str, markups: Iterable[str]) -> str:
    """A small label, with its entries following on the same line."""
    start = markup('<font size="6" color="#555555">{}</font>&nbsp; ', label.upper())
    return start + ' <font color="#aaaaaa">&nbsp;|&nbsp;</font> '.join(markups)


def shortened(text: str, width: float, size: float, font: str = REGULAR) -> str:
    """For the few places that have only one line."""
    text = printable(text)
    while len(text) > 1 and pdfmetrics.stringWidth(text, font, size) > width:
        text = text[:-2] + "…"
    return text


def size_to_fit(text: str, width: float, largest: float, font: str = REGULAR) -> float:
    return min(largest, width / max(pdfmetrics.stringWidth(printable(text), font, 1), 0.1))

"""The book's pages: their margins and numbers, and a reader's bookmarks."""

from io import BytesIO
from typing import Any

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, PageTemplate

from aftermath.chronicle.pictures import Pictures
from aftermath.chronicle.telling import Chronicle
from aftermath.printing.book.chapters import Chapters, Heading
from aftermath.printing.book.typesetting import COLOPHON
from aftermath.printing.sheets.lettering import GREY, REGULAR, paragraph, printable, shortened
from aftermath.printing.sheets.page import SIZES, SharingFonts, Size, frame
from rules.engine.ruleset import Ruleset

SIDE, TOP, BOTTOM = 25 * mm, 20 * mm, 22 * mm  # wide enough to be punched or bound
FOOT, FOOT_SIZE = 12 * mm, 7.5


class Book(BaseDocTemplate):
    def __init__(self, file: BytesIO, size: Size, title: str, credit: str) -> None:
        about: dict[str, Any] = {
            "title": printable(title),
            "author": "",
            "subject": "",
            "creator": "Aftermath",
            "lang": "en",
        }
        super().__init__(file, pagesize=SIZES[size], initialFontName=REGULAR, invariant=True, **about)
        self.text_width, height = SIZES[size][0] - 2 * SIDE, SIZES[size][1] - TOP - BOTTOM
        self.credit, self.part, self.headings = credit, "", 0
        whole = [frame(SIDE, BOTTOM, self.text_width, height)]
        cover = PageTemplate("cover", whole, onPage=self._colophon, autoNextPageTemplate="text")
        self.addPageTemplates([cover, PageTemplate("text", whole, onPageEnd=self._foot)])

    def afterFlowable(self, flowable: Flowable) -> None:
        if isinstance(flowable, Heading):
            self.headings += 1
            self.part = self.part if flowable.level else flowable.title
            self.canv.bookmarkPage(key := f"heading-{self.headings}")
            self.canv.addOutlineEntry(flowable.title, key, flowable.level)

    def _colophon(self, canvas: Canvas, document: BaseDocTemplate) -> None:
        lines = paragraph(f"{self.credit}. Made with Aftermath, which is unofficial.", COLOPHON)
        lines.wrapOn(canvas, self.text_width, BOTTOM)
        lines.drawOn(canvas, SIDE, FOOT)

    def _foot(self, canvas: Canvas, document: BaseDocTemplate) -> None:
        canvas.saveState()
        canvas.setFont(REGULAR, FOOT_SIZE)
        canvas.setFillColor(GREY)
        canvas.drawString(
            SIDE, FOOT, shortened(f"{self.title} · {self.part}", self.text_width - 15 * mm, FOOT_SIZE)
        )
        canvas.drawRightString(SIDE + self.text_width, FOOT, str(canvas.getPageNumber()))
        canvas.restoreState()


def bind(size: Size, ruleset: Ruleset, told: Chronicle, pictures: Pictures) -> bytes:
    book = Book(file := BytesIO(), size, told.name, ruleset.credit)
    chapters = Chapters(ruleset, told, pictures, book.text_width)
    story = [*chapters.cover(), *chapters.gangs(), *chapters.turns(), *chapters.honours()]
    book.build(story, canvasmaker=SharingFonts)
    return file.getvalue()

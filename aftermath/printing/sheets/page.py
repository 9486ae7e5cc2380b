"""The page that every sheet is printed on."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from threading import Lock
from typing import Literal

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate

from aftermath.printing.sheets.lettering import GREY, REGULAR, shortened

Size = Literal["a4", "letter"]
SIZES: dict[Size, tuple[float, float]] = {"a4": A4, "letter": LETTER}
SIDE, TOP, BOTTOM = 13 * mm, 11 * mm, 15 * mm
FOOTER_SIZE = 6.5

# A font is shared by all documents, and reads its file through one cursor while it is being embedded.
_embedding = Lock()
rl_config.useA85 = False  # spelling out a photo in ASCII, in Python, takes longer than all the rest


class SharingFonts(Canvas):
    def save(self) -> None:
        with _embedding:
            super().save()


def frame(x: float, y: float, width: float, height: float) -> Frame:
    return Frame(x, y, width, height, 0, 0, 0, 0, id=f"at {x}")  # with no padding


@dataclass(frozen=True)
class Paper:
    """`title` and `source` (the campaign and its turn) are at the foot of every page."""

    size: Size
    title: str
    source: str

    @property
    def width(self) -> float:
        return SIZES[self.size][0] - 2 * SIDE

    @property
    def height(self) -> float:
        return SIZES[self.size][1] - TOP - BOTTOM

    def print(self, story: Sequence[Flowable], frames: Sequence[Frame] = ()) -> bytes:
        file = BytesIO()
        document = BaseDocTemplate(
            file,
            pagesize=SIZES[self.size],
            title=self.title,
            author="",
            subject="",
            creator="Aftermath",
            lang="en",
            initialFontName=REGULAR,
            invariant=True,  # the same state gives the same bytes, and so the same ETag
        )
        whole = [frame(SIDE, BOTTOM, self.width, self.height)]
        document.addPageTemplates(PageTemplate(frames=list(frames) or whole, onPage=self._footer))
        document.build(list(story), canvasmaker=SharingFonts)
        return file.getvalue()

    def _footer(self, canvas: Canvas, document: BaseDocTemplate) -> None:
        canvas.saveState()
        canvas.setFont(REGULAR, FOOTER_SIZE)
        canvas.setFillColor(GREY)
        about = shortened(f"{self.title} · {self.source}", self.width - 45 * mm, FOOTER_SIZE)
        canvas.drawString(SIDE, 10 * mm, about)
        page = f"Aftermath (unofficial) · page {canvas.getPageNumber()}"
        canvas.drawRightString(SIDE + self.width, 10 * mm, page)
        canvas.restoreState()

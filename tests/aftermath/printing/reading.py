"""Reading a PDF back."""

from io import BytesIO

from pypdf import PdfReader

POINTS = {"a4": (595, 842), "letter": (612, 792)}


def squeezed(text):
    """With no spaces, since a line may break anywhere."""
    return "".join(text.split())


class Pdf:
    def __init__(self, content):
        self.reader = PdfReader(BytesIO(content), strict=True)
        self.pages = [squeezed(page.extract_text()) for page in self.reader.pages]

    @classmethod
    def of(cls, response):
        assert (response.status_code, response["Content-Type"]) == (200, "application/pdf")
        return cls(response.content)

    def __contains__(self, text):
        return squeezed(text) in "".join(self.pages)

    def count(self, text):
        return "".join(self.pages).count(squeezed(text))

    def pages_with(self, text):
        return {number for number, page in enumerate(self.pages) if squeezed(text) in page}

    @property
    def sizes(self):
        return {(round(page.mediabox.width), round(page.mediabox.height)) for page in self.reader.pages}

    def placed(self):
        """Each run of text with its page, and where it starts in points from the lower left corner."""
        found = []
        for number, page in enumerate(self.reader.pages):

            def note(text, outer, inner, *_, number=number):
                x = inner[4] * outer[0] + inner[5] * outer[2] + outer[4]
                y = inner[4] * outer[1] + inner[5] * outer[3] + outer[5]
                found.append((text.strip(), number, x, y))

            page.extract_text(visitor_text=note)
        return [run for run in found if run[0]]

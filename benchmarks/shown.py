"""What a browser knows of a page that it has been sent."""

import html
import json
import re
from collections.abc import Collection, Iterator


class Shown:
    def __init__(self, text: str = "") -> None:
        self.text = text

    @property
    def version(self) -> str:
        found = re.search(r'"X-Version":"([^"]+)"', self.text)
        return found[1] if found else ""

    def parts(self, but_with: Collection[str] = ()) -> str:
        """A part that holds the form which is sent, or what was typed, is drawn afresh."""
        parts = self.text.split(' data-part="')[1:]
        return ",".join(part[:12] for part in parts if not any(f'"{each}"' in part for each in but_with))

    def forms(self) -> Iterator[dict[str, str]]:
        """The hidden fields of each that can be sent."""
        for form in re.findall(r"<form.*?</form>", self.text, re.DOTALL):
            if not re.search(r"<button[^>]* disabled", form):
                fields = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', form)
                yield {name: html.unescape(value) for name, value in fields}

    def form(self, **having: str) -> dict[str, str]:
        return next(form for form in self.forms() if having.items() <= form.items())

    def basket(self, typed: dict[str, str], **having: str) -> dict[str, str]:
        """As forms.js sends it: with the prices of what is in it, and no others."""
        form = self.form(**having)
        basis = json.loads(form["_basis"])
        kept = {key: text for key, text in basis.items() if not key.endswith("=") or key[:-1] in typed}
        return form | typed | {"_basis": json.dumps(kept)}

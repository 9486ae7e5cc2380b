import re
from fractions import Fraction

from rules.core.errors import Refused
from rules.core.values import Value

_GLYPHS = {1: "¼", 2: "½", 3: "¾"}  # by quarters


class Currency(Value, frozen=True):
    """Amounts are whole numbers of the smallest unit, of which `parts` (1, 2 or 4) make one."""

    id: str
    name: str
    unit: str
    parts: int = 1
    singular: str = ""  # for exactly one, where the unit is a plural

    def figure(self, amount: int) -> str:
        whole, rest = divmod(abs(amount), self.parts)
        digits = f"{whole:,}" if whole or not rest else ""
        return ("−" if amount < 0 else "") + digits + (_GLYPHS[rest * 4 // self.parts] if rest else "")

    def show(self, amount: int) -> str:
        unit = self.singular if self.singular and abs(amount) == self.parts else self.unit
        return f"{self.figure(amount)} {unit}"

    def read(self, text: str, field: str = "amount") -> int:
        """An amount as people type it: `1,250`, `-3`, `1½`, `1 1/2`, `0.5` or `0,5`."""
        if re.fullmatch(r"[0-9]{1,8}", text):
            return int(text) * self.parts
        digits = text.strip().replace("−", "-")
        for quarters, glyph in _GLYPHS.items():
            digits = digits.replace(glyph, f" {quarters}/4")
        digits = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", digits).replace(",", ".")
        match = re.fullmatch(
            r"([+-]?)\s*(\d{1,8}(?:\.\d{1,2})?)?(?:(?<!\S)|(?<=[+-])|\s+|$)(\d/[1-9])?", digits
        )
        if match and (match[2] or match[3]):
            amount = (Fraction(match[2] or 0) + Fraction(match[3] or 0)) * self.parts
            if amount.denominator == 1:
                return -int(amount) if match[1] == "-" else int(amount)
        steps = "a whole number" if self.parts == 1 else f"a number in steps of {self.figure(1)}"
        raise Refused(f"Enter {self.name} as {steps}.", field=field)


POINTS = Currency("points", "Points", "pts")

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    most: float | None = None
    least: float | None = None

    @property
    def holds(self) -> bool:
        return (self.most is None or self.value <= self.most) and (
            self.least is None or self.value >= self.least
        )

    def __str__(self) -> str:
        value = (
            f"{self.value:,.0f}" if self.value >= 100 or isinstance(self.value, int) else f"{self.value:.2f}"
        )
        aim = (
            f"at least {self.least:,}"
            if self.least
            else ""
            if self.most is None
            else f"at most {self.most:,}"
        )
        return f"| {self.name} | {value} {self.unit} | {aim}{'' if self.holds else ': missed'} |"

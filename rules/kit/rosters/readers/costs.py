"""What each selection of a BattleScribe tree costs, counted once."""

import re
from collections.abc import Callable
from fractions import Fraction
from operator import eq, ge

from rules.kit.rosters import cells
from rules.kit.rosters.readers.selections import Selection

_POINTS = re.compile(r"pts?|points?|puntos|punkte|credits?|cost")


class Costs:
    """In one cost type: the one called points, or else the one of which most is spent."""

    def __init__(self, root: Selection) -> None:
        self.forces = list(root.all_forces())
        self.tops = [child for force in self.forces for child in force.children]
        self.selections = [each for top in self.tops for each in top.walk()]
        self.warnings: list[str] = []
        self.kind = self._cost_type(root)
        self.claimed = root.costs.get(self.kind)
        self._whole = self._counted_once()

    def _cost_type(self, root: Selection) -> str:
        names = {kind: name for each in (*self.selections, root) for kind, name in each.cost_names.items()}
        spent = dict.fromkeys(names, Fraction())
        for selection in self.selections:
            for kind, cost in selection.costs.items():
                spent[kind] += cost
        called_points = [kind for kind in names if _POINTS.fullmatch(cells.fold(names[kind])) and spent[kind]]
        chosen = max(called_points or sorted(names), key=lambda kind: spent[kind], default="")
        if others := [names[kind] for kind in sorted(names) if spent[kind] and kind != chosen]:
            self.warnings.append(
                f"Costs are read from {cells.quoted(names[chosen])}, not from {cells.some(others)}."
            )
        return chosen

    def stated(self, selection: Selection) -> Fraction:
        return selection.costs.get(self.kind, Fraction())

    def _adding_up(self, covers: Callable[[Fraction, Fraction], bool]) -> dict[Selection, Fraction]:
        """Each selection with all below it, if a cost that `covers` its children's includes them."""
        whole: dict[Selection, Fraction] = {}
        for selection in reversed(self.selections):
            own, below = self.stated(selection), sum((whole[each] for each in selection.children), Fraction())
            whole[selection] = own if below > 0 and covers(own, below) else own + below
        return whole

    def _counted_once(self) -> dict[Selection, Fraction]:
        """A cost leaves out its children's, unless the file's total shows that it does not."""
        plain = self._adding_up(lambda own, below: False)
        ways = [plain, self._adding_up(eq), self._adding_up(ge)]
        whole = next((way for way in ways if sum(way[top] for top in self.tops) == self.claimed), plain)
        if repeating := [top.name for top in self.tops if whole[top] != plain[top]]:
            self.warnings.append(
                f"The file's total shows that the cost of {cells.some(repeating)} includes its parts."
            )
        elif self.claimed is None and (
            alike := [top.name for top in self.tops if ways[1][top] != plain[top]]
        ):
            self.warnings.append(f"The cost of {cells.some(alike)} equals its parts', and both count.")
        return whole

    def whole(self, selection: Selection) -> Fraction:
        return self._whole[selection]

    def own(self, selection: Selection) -> Fraction:
        return self._whole[selection] - sum(self._whole[child] for child in selection.children)

"""A gang as a file. Give these a game that has been through the secrets gate."""

import csv
import io

from rules.core.display import Card
from rules.engine.game import Game
from rules.kit.features.rosters import rostering
from rules.kit.rosters import cells, columns


def as_csv(game: Game, seat: int) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    adapter = rostering(game.ruleset)
    roster, limit = cells.in_writing(adapter.roster(game, seat)), adapter.limit(game, seat)
    about = {
        columns.ROSTER: roster.name,
        columns.FACTION: roster.faction,
        **({columns.TERRITORY: roster.territory} if adapter.layout.territories else {}),
        **({} if limit is None else {columns.LIMIT: str(limit // adapter.currency.parts)}),
    }
    own = [
        column for column in adapter.layout.columns if any(column.id in line.more for line in roster.lines)
    ]
    rows = [
        [
            *(getattr(line, column.id) for column in columns.LINE),
            *(cells.text_in(line, column.id) for column in own),
        ]
        for line in roster.lines
    ] or [[""] * len(columns.LINE)]
    sheet = csv.writer(text := io.StringIO())
    sheet.writerow(column.heading for column in (*columns.LINE, *own, *about))
    for index, row in enumerate(rows):
        sheet.writerow(map(columns.marked, [*row, *([""] * len(about) if index else about.values())]))
    return text.getvalue().encode("utf-8-sig")


def as_text(game: Game, seat: int) -> str:
    """To paste into a chat: short lines, and nothing that needs a fixed-width font."""
    sheet = game.ruleset.sheet(game, seat)
    lines = [
        " · ".join(filter(None, [game.name(seat), sheet.faction, game.ruleset.name])),
        " · ".join(f"{figure.label} {figure.value}" for figure in sheet.figures),
        "",
        *(line for card in sheet.cards for line in _card(card)),
    ]
    if sheet.stores:
        lines += ["", f"Stores: {', '.join(note.name for note in sheet.stores)}"]
    return "\n".join(lines).rstrip() + "\n"


def tells_more(game: Game, public: Game, seat: int) -> bool:
    """Whether an export from `game` holds anything that one from `public` does not."""
    adapter = rostering(game.ruleset)
    return adapter.roster(game, seat) != adapter.roster(public, seat)


def _card(card: Card) -> list[str]:
    leads = card.leader and not card.title.casefold().startswith("leader")
    about = ", ".join(filter(None, [card.title, "leader" if leads else ""]))
    gear = () if all(note.name in card.title for note in card.gear) else card.gear
    details = (
        " · ".join(f"{stat.label} {stat.value}" for stat in card.stats),
        ", ".join(note.name for note in (*gear, *card.badges)),
    )
    head = f"• {card.name}{f' ({about})' if about else ''}: {card.value}"
    return [head, *(f"   {detail}" for detail in details if detail)]

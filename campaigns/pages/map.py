"""The map or the territories, with the standings and the battles in hand."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from campaigns.access import Access
from campaigns.models import Entry
from campaigns.pages.base import CampaignPage
from rules.core.display import Board, Tile
from rules.core.offers import Offer, Option
from rules.core.prompts import ChoosePrompt
from rules.core.records import Gang, Heraldry, Queue
from rules.engine import queues
from rules.kit import battles, turns

TILE = 64  # in the drawing's units
SMALLEST_TILE = 47  # in pixels: a larger map scrolls, so that blocks stay big enough to tap


class Look(NamedTuple):
    """All that the map shows of a tile."""

    tile: Tile
    lit: bool
    owner: Heraldry | None
    visitor: Heraldry | None
    owners_name: str

    @property
    def corner(self) -> tuple[int, int]:
        return self.tile.column * TILE, self.tile.row * TILE

    @property
    def description(self) -> str:
        tile = self.tile
        facts = (
            tile.name or "unexplored",
            tile.site,
            tile.name and f"income {tile.income}",
            tile.subway and "subway",
            self.owners_name and f"{tile.base} of {self.owners_name}",
            self.lit and "within reach",
        )
        return f"{tile.key}: {', '.join(fact for fact in facts if fact)}"


class Square(NamedTuple):
    """A tile, with what the player can do there."""

    tile: Tile
    offers: list[Offer]
    option: Option | None
    owner: Gang | None
    visitor: Gang | None

    @property
    def look(self) -> Look:
        tile, offers, option, owner, visitor = self
        orders = [offer for offer in offers if offer.place == "order" and not offer.refusal]
        return Look(
            tile,
            bool(option or orders),
            owner.heraldry if owner else None,
            visitor.heraldry if visitor else None,
            owner.name if owner else "",
        )


@dataclass(frozen=True)
class Drawing:
    board: Board
    squares: list[Square]

    @classmethod
    def of(cls, access: Access, offers: list[Offer], options: tuple[Option, ...] = ()) -> "Drawing | None":
        if (board := access.game.ruleset.board(access.game)) is None:
            return None
        by_block: dict[object, list[Offer]] = {}
        for offer in offers:
            by_block.setdefault(offer.fixed.get("block"), []).append(offer)
        choices = {option.value: option for option in options}
        gangs: dict[int | None, Gang] = {gang.seat: gang for gang in access.game.gangs()}
        squares = [
            Square(
                tile,
                by_block.get(tile.key, []),
                choices.get(tile.key),
                gangs.get(tile.owner),
                gangs.get(tile.visitor),
            )
            for tile in board.tiles
        ]
        return cls(board, squares)

    @property
    def looks(self) -> tuple[Look, ...]:
        return tuple(square.look for square in self.squares)

    @property
    def view_box(self) -> str:
        return f"0 0 {self.board.columns * TILE} {self.board.rows * TILE}"

    @property
    def least_width(self) -> int:
        return self.board.columns * SMALLEST_TILE


def overview(access: Access) -> dict[str, Any]:
    return {"standings": turns.standings(access.game), "battles": battles.unsettled(access.game)}


def map_question(access: Access) -> Queue | None:
    asked = queues.open_prompts(access.game, access.seat) if access.seat else []
    return next(
        (queue for queue in asked if isinstance(queue.prompt, ChoosePrompt) and queue.prompt.on_map), None
    )


class MapPage(CampaignPage):
    template_name = "campaign/map.html"
    tab = "map"

    def context(self) -> dict[str, Any]:
        access, question = self.access, map_question(self.access)
        options = question.prompt.options if question and isinstance(question.prompt, ChoosePrompt) else ()
        offers = (
            []
            if question
            else [offer for offer in access.offers("order", "block") if offer.fixed or not offer.refusal]
        )
        drawing = Drawing.of(access, offers, options)
        squares = {square.tile.key: square for square in drawing.squares} if drawing else {}
        task = access.task
        return {
            **overview(access),
            "drawing": drawing,
            "selected": squares.get(self.request.GET.get("block", "")),
            "question": question,
            "awaited": bool(question or (task and task.screen == "map")),
            "other_options": [option for option in options if option.value not in squares],
            "other_offers": [offer for offer in offers if "block" not in offer.fixed],
        }

    def after(self, entry: Entry) -> str | None:
        """An order or an answer is the end of what there is to do here."""
        command = self.access.campaign.ruleset.commands[entry.command["command"]]
        return super().after(entry) if command.place == "block" else self.url("now")

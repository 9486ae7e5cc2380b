"""What the book says, part by part."""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.platypus import CondPageBreak, Flowable, Image, PageBreak, Paragraph, Spacer, Table

from aftermath.chronicle.pictures import Pictures
from aftermath.chronicle.telling import Character, Chronicle, Fallen, Fought, GangTold, TurnTold
from aftermath.printing.book import typesetting as type_
from aftermath.printing.book.typesetting import ACCENT, ASIDE, LABEL, NAME, prose
from aftermath.printing.sheets import board, lettering, parts
from aftermath.printing.sheets.lettering import RULE, markup, paragraph
from aftermath.printing.sheets.parts import EVERY_CELL, Bearer
from aftermath.seasons.honours import Award
from rules.core import words
from rules.engine.ruleset import Ruleset

GAP, PORTRAIT, HIGHEST_PHOTO = 4 * mm, 15 * mm, 70 * mm
MOST_MAPS, MOST_ON_THE_COVER, LEADERS = 6, 12, 3
TOP = ("VALIGN", *EVERY_CELL, "TOP")


class Heading(Paragraph):
    """It is among a reader's bookmarks."""

    def __init__(self, text: str, level: int, style: Any) -> None:
        super().__init__(markup("{}", text), style)
        self.title, self.level = lettering.printable(text), level


@dataclass(frozen=True)
class Chapters:
    ruleset: Ruleset
    told: Chronicle
    pictures: Pictures
    width: float

    def word(self, name: str) -> str:
        return self.ruleset.words[name]

    @property
    def has_a_map(self) -> bool:
        return "map" in self.ruleset.features

    def cover(self) -> Iterator[Flowable]:
        turns, gangs = self.told.turns, [each.gang for each in self.told.gangs]
        fought = sum(battle.settled for turn in turns for battle in turn.battles)
        fallen, played = sum(len(turn.fallen) for turn in turns), sum(bool(turn.battles) for turn in turns)
        counts = [
            (len(gangs), "gang"),
            (len(turns) if self.has_a_map else played, "turn"),
            (fought, "battle"),
        ]
        figures = [words.count(number, self.word(name)) for number, name in counts]
        yield Spacer(0, 32 * mm)
        yield paragraph(f"A CHRONICLE OF {self.ruleset.name.upper()}", type_.COVER_LINE)
        yield parts.line(1.6, ACCENT, 10, 14)
        yield paragraph(self.told.name, type_.COVER)
        yield parts.line(1.6, ACCENT, 18, 0)
        yield paragraph(" · ".join(figures + [f"{fallen:,} fallen"] * bool(fallen)), type_.COVER_LINE)
        yield Spacer(0, 16 * mm)
        if shown := gangs[:MOST_ON_THE_COVER]:
            emblems = parts.grid([[parts.badge(each, 10 * mm) for each in shown]], [13 * mm] * len(shown))
            emblems.setStyle([("ALIGN", *EVERY_CELL, "CENTER")])
            emblems.hAlign = "CENTER"
            yield from (emblems, Spacer(0, 16 * mm))
        yield from self._photos(self._cover_photo(), self.width)
        yield PageBreak()

    def _cover_photo(self) -> list[str]:
        """Of the last battle that has one, or else of the gang that leads."""
        ranks = {row.seat: row.rank for turn in self.told.turns[-1:] for row in turn.standings}
        gangs = sorted(self.told.gangs, key=lambda each: ranks.get(each.gang.seat, len(ranks) + 1))
        latest = (battle for turn in reversed(self.told.turns) for battle in turn.battles)
        albums = (*(each.photos for each in latest), *(each.photos for each in gangs))
        return [digest for photos in albums for digest in photos if digest in self.pictures.previews][:1]

    def _part(self, title: str) -> Iterator[Flowable]:
        yield CondPageBreak(230 * mm)
        yield Heading(title, 0, type_.PART)
        yield parts.line(1.6, ACCENT, 2, 10)

    def _photos(self, digests: Sequence[str], width: float) -> Iterator[Flowable]:
        """Two to a row, each at the height of the other."""
        held = [self.pictures.previews[each] for each in digests if each in self.pictures.previews]
        for row in (held[start : start + 2] for start in range(0, len(held), 2)):
            shapes = [
                across / down for across, down in (ImageReader(io.BytesIO(each)).getSize() for each in row)
            ]
            height = min((width - GAP * (len(row) - 1)) / sum(shapes), HIGHEST_PHOTO)
            images = [
                Image(io.BytesIO(each), shape * height, height)
                for each, shape in zip(row, shapes, strict=True)
            ]
            widths = [shape * height + GAP * (place < len(row) - 1) for place, shape in enumerate(shapes)]
            plate = parts.grid([list(images)], widths, spaceBefore=4, spaceAfter=7)
            plate.hAlign = "CENTER"
            yield plate

    def _beside(self, mark: Flowable | str, side: float, text: list[Flowable], width: float) -> Table:
        return parts.grid([[mark, text]], [side + 3 * mm, width - side - 3 * mm], spaceBefore=3, spaceAfter=3)

    def _face(self, portrait: str | None, gang: Bearer) -> Flowable:
        jpeg = self.pictures.thumbnails.get(portrait or "")
        return (
            Image(io.BytesIO(jpeg), PORTRAIT, PORTRAIT)
            if jpeg
            else parts.badge(gang, PORTRAIT, inset=3.5 * mm)
        )

    def _in_columns(self, cells: list[Any], columns: int = 2) -> Iterator[Flowable]:
        for start in range(0, len(cells), columns):
            row = cells[start : start + columns]
            yield parts.grid([row], [self.width / columns] * len(row), TOP, spaceAfter=4)

    def honours(self) -> Iterator[Flowable]:
        if not (self.told.turns and (last := self.told.turns[-1]).standings):
            return
        yield from self._part("How it stands" if last.open else "How it ended")
        gangs = {each.seat: each.as_gang() for each in last.gangs}
        yield board.standings_table(self.ruleset.standing_columns, last.standings, gangs, self.width)
        if self.told.awards:
            yield from self._section("Awards")
            yield from self._in_columns([self._award(each) for each in self.told.awards])
        if best := self.told.top_fighters:
            yield from self._section(f"Top {self.word('fighter')}s")
            rows = [
                [
                    parts.badge(each.gang, 4 * mm),
                    Paragraph(
                        markup("<b>{}</b>{}, {}", each.name, " †" * each.dead, each.title), lettering.CELL
                    ),
                    paragraph(each.gang.name, lettering.CELL),
                    *(feat.value for feat in each.feats),
                ]
                for each in best
            ]
            room = self.width - 7 * mm - 16 * mm * len(best[0].feats)
            widths = [7 * mm, room * 0.55, room * 0.45, *[16 * mm] * len(best[0].feats)]
            yield parts.ruled(["", "", "", *(feat.label for feat in best[0].feats)], rows, widths)

    def _section(self, title: str) -> Iterator[Flowable]:
        yield from (
            CondPageBreak(45 * mm),
            Spacer(0, 16),
            paragraph(title, type_.CHAPTER),
            parts.line(0.6, RULE, 3, 4),
        )

    def _award(self, award: Award) -> Table:
        names = [
            f"{each.fighter}, of {each.gang.name}" if each.fighter else each.gang.name
            for each in award.winners
        ]
        text = [
            paragraph(award.name.upper(), LABEL),
            paragraph(words.listing(names), NAME),
            paragraph(award.why, ASIDE),
        ]
        return self._beside(
            parts.badge(award.winners[0].gang, 9 * mm), 9 * mm, list(text), self.width / 2 - GAP
        )

    def gangs(self) -> Iterator[Flowable]:
        if self.told.gangs:
            yield from self._part(f"The {self.word('gang')}s")
        for told in self.told.gangs:
            yield from self._gang(told)

    def _gang(self, told: GangTold) -> Iterator[Flowable]:
        gang, third = told.gang, self.width / 3 - GAP
        yield CondPageBreak(HIGHEST_PHOTO + 28 * mm if told.photos else 50 * mm)
        yield Heading(gang.name, 1, type_.CHAPTER.clone("", textColor=parts.colour(gang)))
        yield paragraph(told.faction, ASIDE)
        yield parts.line(0.6, parts.colour(gang), 0, 5)
        yield from self._photos(told.photos, self.width)
        yield from prose(told.story)
        for fighter in (each for each in told.fighters if each.notes):
            yield from (
                CondPageBreak(30 * mm),
                self._character(fighter, gang, self.width),
                *prose(fighter.notes),
            )
        yield from self._in_columns(
            [self._character(each, gang, third) for each in told.fighters if not each.notes], 3
        )
        yield Spacer(0, 18)

    def _character(self, fighter: Character, gang: Bearer, width: float) -> Table:
        text: list[Flowable] = [
            paragraph(fighter.name + " †" * fighter.dead, NAME),
            paragraph(fighter.title, ASIDE),
        ]
        return self._beside(self._face(fighter.portrait, gang), PORTRAIT, text, width)

    def turns(self) -> Iterator[Flowable]:
        if not (turns := self.told.turns):
            return
        yield from self._part("The season")
        every = max(math.ceil(len(turns) / MOST_MAPS), 2)
        for left, turn in zip(range(len(turns) - 1, -1, -1), turns, strict=True):
            with_map = self.has_a_map and left % every == 0
            if with_map or turn.battles or turn.fallen:
                yield from self._turn(turn, with_map=with_map)

    def _turn(self, turn: TurnTold, *, with_map: bool) -> Iterator[Flowable]:
        gangs = {each.seat: each.as_gang() for each in turn.gangs}
        yield CondPageBreak(14 * mm + (self._room_for(turn.battles[0]) if turn.battles else 30 * mm))
        yield Heading(f"{capfirst(self.word('turn'))} {turn.number}", 1, type_.CHAPTER)
        yield parts.line(0.6, RULE, 3, 2)
        for battle in turn.battles:
            yield from self._battle(battle)
        if not turn.battles:
            yield paragraph(f"No {self.word('battle')} {'yet' if turn.open else 'was fought'}.", ASIDE)
        if turn.fallen:
            yield from (CondPageBreak(30 * mm), paragraph("THE FALLEN", LABEL))
            yield from self._in_columns([self._grave(each) for each in turn.fallen])
        if with_map and turn.board:
            drawing = board.map_drawing(turn.board, gangs, self.width * 0.7)
            drawing.hAlign = "CENTER"
            yield from (CondPageBreak(drawing.height + 15 * mm), paragraph("THE MAP", LABEL), drawing)
        if leaders := [
            f"{row.rank}. {gangs[row.seat].name}" for row in turn.standings[:LEADERS] if row.seat in gangs
        ]:
            yield from (Spacer(0, 6), paragraph("In the lead: " + " · ".join(leaders), ASIDE))
        yield Spacer(0, 16)

    def _room_for(self, battle: Fought) -> float:
        """Its title must not be left at the foot of a page."""
        if any(each in self.pictures.previews for each in battle.photos):
            return HIGHEST_PHOTO + 20 * mm
        return 32 * mm if battle.write_ups else 16 * mm

    def _battle(self, battle: Fought) -> Iterator[Flowable]:
        yield CondPageBreak(self._room_for(battle))
        yield paragraph(battle.title, type_.HEADING)
        late = f" It was settled after this {self.word('turn')}'s standings." * battle.late
        yield paragraph(battle.outcome + late, ASIDE)
        yield from self._photos(battle.photos, self.width)
        for write_up in battle.write_ups:
            label = LABEL.clone("", textColor=parts.colour(write_up.gang))
            yield from (CondPageBreak(20 * mm), paragraph(f"AS TOLD BY {write_up.gang.name.upper()}", label))
            yield from prose(write_up.text)

    def _grave(self, fallen: Fallen) -> Table:
        text: list[Flowable] = [
            paragraph(f"{fallen.name} †", NAME),
            paragraph(" · ".join(filter(None, [fallen.title, fallen.gang.name])), ASIDE),
            Paragraph(type_.in_serif(fallen.epitaph), type_.EPITAPH),
        ]
        return self._beside(self._face(fallen.portrait, fallen.gang), PORTRAIT, text, self.width / 2 - GAP)

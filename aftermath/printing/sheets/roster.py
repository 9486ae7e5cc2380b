"""The roster sheet: the whole gang at a glance, with each rule spelt out once at the end."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Paragraph, Spacer

from aftermath.printing.sheets import lettering, parts
from aftermath.printing.sheets.lettering import markup, paragraph, run_in
from aftermath.printing.sheets.page import Paper
from rules.core.display import Card, Note, Section, Sheet
from rules.core.records import Gang

LONGEST_ASIDE = 48  # letters: a longer explanation goes to the end
NAME_WIDTH, PRICE_WIDTH, WIDEST_STAT = 58 * mm, 17 * mm, 16 * mm


def subtitle(card: Card) -> str:
    """What the fighter is, and those of its badges that nothing below repeats."""
    listed = {note.name for section in card.sections for note in section.notes}
    badges = (badge.name for badge in card.badges if badge.name not in listed)
    return " · ".join(
        dict.fromkeys(filter(None, [*card.title.split(" · "), "Leader" * card.leader, *badges]))
    )


def _glossary(cards: Sequence[Card]) -> list[Section]:
    """The long rules that are the same for everyone who has them."""
    texts: dict[tuple[str, str], set[str]] = defaultdict(set)
    for card in cards:
        for section in card.sections:
            for note in section.notes:
                texts[section.title, note.name].add(note.text)
    notes: dict[str, list[Note]] = defaultdict(list)
    for (title, name), (text, *others) in texts.items():
        if len(text) > LONGEST_ASIDE and not others:
            notes[title].append(Note(name, text))
    return [
        Section(title, tuple(sorted(found, key=lambda note: note.name))) for title, found in notes.items()
    ]


def _entry(note: Note, later: Collection[tuple[str, str]]) -> str:
    return markup("<b>{}</b>", note.name) if (note.name, note.text) in later else lettering.explained(note)


def fighter(card: Card, width: float, later: Collection[tuple[str, str]] = ()) -> Flowable:
    """One entry of a roster, on one page if a page can hold it. The notes in `later` are only named."""
    room = width - NAME_WIDTH - PRICE_WIDTH
    name = [paragraph(card.name, lettering.NAME), paragraph(subtitle(card), lettering.MUTED)]
    stats = parts.stat_boxes(card.stats, min(room, WIDEST_STAT * len(card.stats))) if card.stats else ""
    head = parts.grid(
        [[name, stats, paragraph(card.value, lettering.PRICE)]],
        [NAME_WIDTH, room, PRICE_WIDTH],
        ("RIGHTPADDING", (0, 0), (0, 0), 4),
    )
    gear = run_in("Gear", map(lettering.explained, card.gear)) if card.gear else ""
    rest = (run_in(each.title, (_entry(note, later) for note in each.notes)) for each in card.sections)
    lines = [Paragraph(text, lettering.SMALL) for text in (gear, "&nbsp; &nbsp; &nbsp; ".join(rest)) if text]
    return KeepTogether([head, *lines, parts.line(before=3, after=3)])


def _story(paper: Paper, gang: Gang, sheet: Sheet) -> Iterator[Flowable]:
    yield from parts.masthead(gang.name, f"{sheet.faction} · {paper.source}", paper.width, gang)
    if sheet.figures:
        yield parts.stat_boxes(sheet.figures, paper.width, 12)
    yield Spacer(0, 6)
    for problem in sheet.problems:
        yield Paragraph(markup("<b>Not legal yet:</b> {}", problem), lettering.BODY)
    glossary = _glossary(sheet.cards)
    later = {(note.name, note.text) for section in glossary for note in section.notes}
    yield from (fighter(card, paper.width, later) for card in sheet.cards)
    if not sheet.cards:
        yield paragraph("Nobody is on this roster.")
    yield from parts.in_columns([*glossary, Section("Not carried", sheet.stores), *sheet.sections])


def draw(paper: Paper, gang: Gang, sheet: Sheet) -> bytes:
    return paper.print(list(_story(paper, gang, sheet)))

"""A battle's briefing: the scenario's script, with this battle's sides, base, monsters and rolls."""

from collections.abc import Iterator
from typing import Protocol

from rules.core import words
from rules.core.display import Card, Note
from rules.games.wasteland.battle.scenarios import FOUGHT_INDOORS
from rules.games.wasteland.display import floor_plans
from rules.games.wasteland.display.profiles import profile_gear, profile_stats
from rules.games.wasteland.game import Game
from rules.games.wasteland.post_game import advancement
from rules.games.wasteland.records import Battle
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.tabletop.fighters import ABSENT, Fighters
from rules.games.wasteland.tabletop.terrain import Terrain
from rules.kit.features.strongholds import Piece
from rules.kit.features.tabletop import Briefing, Shape
from rules.kit.tabletop.placing import Placing
from rules.kit.tabletop.scripts import Script, paragraph, sections

DEFENDERS_REACH = 8  # from a patrol marker
SOLE_SURVIVOR = {
    "ambush": "With no attacker left, the defenders who are still standing count as escaped.",
    "patrol": "With no defender left, the attacker takes the markers that are still on the table.",
}
TOWEL = Note(
    "The towel", "After its first casualty or rout, a side may give up. It loses, and the rest get away."
)


class SetUp(Protocol):
    """What a briefing reads from the battle's tracker."""

    game: Game
    battle: Battle
    script: Script
    fighters: Fighters
    terrain: Terrain
    placing: Placing | None


def briefing(tracker: SetUp) -> Briefing:
    battle, script, book = tracker.battle, tracker.script, tracker.game.book
    pieces, monsters = _pieces(tracker), tuple(_monster_cards(tracker))
    told = {battle.name, *(card.name for card in monsters)}
    return Briefing(
        title=battle.name,
        summary=book.scenarios[battle.scenario].text,
        drawing=script.drawing(tracker.game, battle.seats, [*_base_shapes(pieces), *_marker_shapes(tracker)]),
        sections=sections(
            ("Sides", _sides(tracker)),
            ("Set-up", script.set_up),
            ("Markers", tracker.placing.notes() if tracker.placing else ()),
            ("The base", (Note(piece.name, piece.where) for piece in pieces if not piece.secret)),
            ("Secret: your pit traps", (Note(piece.name, piece.where) for piece in pieces if piece.secret)),
            ("Terrain", tracker.terrain.notes()),
            (
                "Special rules",
                [*script.special, *(note for note in battle.briefing if note.name not in told)],
            ),
            ("Length", paragraph(script.length)),
            ("Victory", [*script.victory, *_sole_survivor(tracker), TOWEL]),
        ),
        cards=monsters,
    )


def _sole_survivor(tracker: SetUp) -> Iterator[Note]:
    if tracker.game.setting("sole-survivor") and (text := SOLE_SURVIVOR.get(tracker.battle.scenario)):
        yield Note("A sole survivor", text)


def _sides(tracker: SetUp) -> Iterator[Note]:
    game, battle, levels = tracker.game, tracker.battle, tracker.fighters.levels
    for side in battle.sides:
        own, theirs = levels(side.seat), levels(battle.opponent(side.seat))
        fighters = tracker.fighters.sides[side.seat]
        present = len(fighters) - tracker.fighters.number(side.seat, ABSENT)
        text = f"{words.count(present, 'fighter')}, {words.count(own, 'level')}."
        if points := advancement.handicap(own, theirs, won=True):
            otherwise = advancement.handicap(own, theirs, won=False)
            text += f" Handicap: {words.count(points, 'point')} for a win, and otherwise {otherwise}."
        if any(fighter.has("conference") for fighter in living(game, side.seat)):
            text += " Battle conference: +1 to its initiative rolls."
        yield Note(f"{side.role}: {game.name(side.seat)}", text)


def _pieces(tracker: SetUp) -> tuple[Piece, ...]:
    battle = tracker.battle
    plan = floor_plans.plan(tracker.game, battle.block, 0) if battle.scenario in FOUGHT_INDOORS else None
    return plan.pieces if plan else ()


def _base_shapes(pieces: tuple[Piece, ...]) -> Iterator[Shape]:
    """Traps are left off even for their owner, who will be showing this across the table."""
    for piece in pieces:
        for place, box in enumerate(() if piece.secret else piece.boxes, 1):
            label = piece.name if place == len(piece.boxes) else ""
            yield Shape(kind="room", x=box.x, y=box.y, width=box.width, depth=box.height, label=label)


def _marker_shapes(tracker: SetUp) -> Iterator[Shape]:
    markers, size = list(tracker.placing.shapes()) if tracker.placing else [], 2 * DEFENDERS_REACH
    for marker in markers:
        x, y = marker.x - DEFENDERS_REACH, marker.y - DEFENDERS_REACH
        yield Shape(kind="zone", x=x, y=y, width=size, depth=size, round=True, seat=tracker.battle.defender)
    yield from markers


def _monster_cards(tracker: SetUp) -> Iterator[Card]:
    book = tracker.game.book
    for key, (monster, count) in enumerate(sorted(tracker.battle.monsters.items()), 1):
        profile = book.monsters[monster]
        yield Card(
            key=key,
            name=words.times(profile.name, count),
            title="Wandering monster",
            value="",
            stats=profile_stats(profile),
            gear=tuple(map(Note, filter(None, [profile_gear(book, profile), *profile.traits]))),
        )

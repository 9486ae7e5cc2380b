"""A fight's briefing: the organizer's terms, on a table with a stretch of edge for each gang."""

from collections.abc import Iterator

from rules.core import words
from rules.core.display import Note
from rules.games.underhive.book.currencies import FAME, UPRISING
from rules.games.underhive.game import Game
from rules.games.underhive.records import Battle
from rules.games.underhive.roster import ranks
from rules.games.underhive.roster.holdings import fame_value, type_of
from rules.games.uprising import games
from rules.games.uprising.book import arc_of
from rules.games.uprising.tabletop import briefings as uprising
from rules.kit.features.tabletop import Briefing
from rules.kit.tabletop.scripts import edges, paragraph, script, sections


def briefing(game: Game, fight: Battle) -> Briefing:
    written = script("underhive", fight.scenario)
    if scenario := arc_of(game).games.get(fight.scenario):
        story = {note.name for note in games.briefing(game, scenario, len(fight.seats), UPRISING)}
        terms = (note for note in fight.briefing if note.name not in story)
        return uprising.briefing(game, fight, _sides(game, fight), terms)
    sides = words.count(len(fight.parties), "team" if fight.teams else "gang")
    return Briefing(
        title=fight.name,
        summary=f"A fight between {sides}{', with blips' * fight.blips}.",
        drawing=written.drawing(game, fight.seats, edges(game, written.table, fight)),
        sections=sections(
            ("Sides", _sides(game, fight)),
            ("Terms", fight.briefing),
            ("Set-up", written.set_up),
            ("Special rules", written.special),
            ("Length", paragraph(written.length)),
            ("Victory", written.victory),
        ),
    )


def _sides(game: Game, fight: Battle) -> Iterator[Note]:
    for seat in fight.seats:
        models, fame = words.count(len(ranks.fit(game, seat)), "model"), FAME.show(fame_value(game, seat))
        allies = [game.name(ally) for ally in fight.team_of(seat) if ally != seat]
        team = f" It is on a team with {words.listing(allies)}." * bool(allies)
        yield Note(
            game.name(seat),
            f"{type_of(game, seat).name}: {models} fit to fight, and {fame} of members.{team}",
        )

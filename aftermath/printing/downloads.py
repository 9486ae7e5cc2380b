"""The four sheets as downloads, for pages and the API. They read the game only through `access`."""

from django.http import Http404, HttpResponse

from aftermath.photos.album import Album
from aftermath.printing.sheets import battle, board, cards, roster
from aftermath.printing.sheets.page import Paper, Size
from campaigns import downloads
from campaigns.access import Access
from rules.core.display import Sheet
from rules.core.records import Battle, Gang
from rules.kit import battles, turns
from scenarios.tracker.tables import briefing_for


def _paper(access: Access, size: Size, title: str, turn: int | None = None) -> Paper:
    game = access.game
    turn = game.turn if turn is None else turn
    when = f"{game.ruleset.words['turn']} {turn}" if turn else "before the start"
    return Paper(size, title, f"{access.campaign.name}, {when}")


def _download(paper: Paper, pdf: bytes) -> HttpResponse:
    return downloads.download(paper.title, ".pdf", pdf, "application/pdf", inline=True)


def gang_and_sheet(access: Access, seat: int) -> tuple[Gang, Sheet]:
    game = access.game
    if (gang := game.peek_gang(seat)) is None:
        raise Http404(f"There is no such {game.ruleset.words['gang']} to print.")
    return gang, game.ruleset.sheet(game, seat)


def roster_sheet(access: Access, size: Size, seat: int) -> HttpResponse:
    gang, sheet = gang_and_sheet(access, seat)
    paper = _paper(access, size, f"{gang.name}: roster")
    return _download(paper, roster.draw(paper, gang, sheet))


def fighter_cards(access: Access, size: Size, seat: int) -> HttpResponse:
    gang, sheet = gang_and_sheet(access, seat)
    paper = _paper(access, size, f"{gang.name}: cards")
    album = Album(access)
    digests = album.portraits(seat)
    shown = (card.key for card in sheet.cards if card.key in digests)
    portraits = {key: album.pixels(digests[key], "thumbnail") for key in shown}
    return _download(paper, cards.draw(paper, gang, sheet, portraits))


def battle_sheet(access: Access, size: Size, key: int) -> HttpResponse:
    if (found := access.game.peek(Battle, key, key)) is None:
        raise Http404(f"There is no such {access.game.ruleset.words['battle']} to print.")
    forces = [
        battle.Force(side.role, *gang_and_sheet(access, side.seat))
        for side in found.sides
        if access.game.peek_gang(side.seat)
    ]
    paper = _paper(access, size, battles.title(access.game, found), found.turn)
    return _download(paper, battle.draw(paper, briefing_for(access, key), forces))


def board_name(access: Access) -> str:
    """Empty in a game that has neither."""
    features = access.campaign.ruleset.features
    return "Map" if "map" in features else "Territories" if "territories" in features else ""


def map_sheet(access: Access, size: Size) -> HttpResponse:
    game, ruleset = access.game, access.game.ruleset
    if (drawn := ruleset.board(game)) is None:
        raise Http404("This campaign has no map to print.")
    paper, gangs = _paper(access, size, board_name(access)), {gang.seat: gang for gang in game.gangs()}
    on_grid = "map" in ruleset.features
    pdf = board.draw(paper, drawn, gangs, ruleset.standing_columns, turns.standings(game), on_grid)
    return _download(paper, pdf)

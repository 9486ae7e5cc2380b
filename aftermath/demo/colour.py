"""The pictures and the stories of a demo campaign."""

from aftermath.careers.annals import Annals
from aftermath.demo import drawing
from aftermath.photos import images, keeping
from aftermath.stories import writing
from campaigns import subjects
from campaigns.access import Access
from campaigns.subjects import Subject
from rules.core.records import Battle, Gang
from rules.kit import battles

PLAYER_SEAT = 1
TOLD_BATTLES = 3

STORIES = (
    "Nobody **asked** {gang} to come, and nobody has yet made them leave.\n\n"
    "{leader} keeps three rules:\n\n1. Get paid first.\n2. Carry the wounded home.\n3. Check their pockets.",
    "They were honest folk once, for about a week. Since then {leader} has kept a list of everyone who "
    "laughed, and {gang} work through it *in order*.",
    "> We are only passing through.\n\nSo {leader} has said each spring for six years. The rest of {gang} "
    "have stopped packing.",
    "{gang} owe money in every quarter, and find that a fight is the cheapest way to change the subject. "
    "{leader} does the talking, which is how the fights start.",
)
NOTES = "Sleeps in boots. Has been wrong **twice**, and does not speak of either time."
WRITE_UPS = {
    "won": "It went just as planned, and {leader} will explain the plan as soon as it has been thought of. "
    "They broke before the light did, and we were home for *supper*.",
    "drawn": "Both sides went home claiming the field. We left it **later**, so it is ours.",
    "lost": "Let it be written that the dice were cursed and the ground sloped. {leader} calls it a "
    "withdrawal, and has asked for a rematch.",
}


def add_to(access: Access) -> None:
    """Every gang has a picture and a story, and so have the player's latest battles."""
    game = access.game
    for gang in game.gangs():
        _dress_gang(access, gang)
    own = [battle for battle in Annals(game).settled if PLAYER_SEAT in battle.seats]
    for battle in own[-TOLD_BATTLES:]:
        _dress_battle(access, battle)


def _names(access: Access, seat: int) -> list[str]:
    game = access.game
    return [card.name for card in game.ruleset.sheet(game, seat).cards] or [game.name(seat)]


def _draw(access: Access, subject: Subject, figures: list[drawing.Figure]) -> None:
    keeping.store(access.campaign, subject, images.encode(drawing.miniatures(figures)), None)


def _dress_gang(access: Access, gang: Gang) -> None:
    game, seat, names = access.game, gang.seat, _names(access, gang.seat)
    _draw(access, subject := subjects.of_gang(game, gang), [(name, gang.colours) for name in names[:3]])
    story = STORIES[(seat - 1) % len(STORIES)].format(gang=gang.name, leader=names[0])
    writing.store(access.campaign, subject, seat, story, None)
    cards = game.ruleset.sheet(game, seat).cards
    for card in cards if seat == PLAYER_SEAT else cards[:1]:
        _draw(access, subjects.find(access, seat, card.key), [(card.name, gang.colours)])
    if cards and seat == PLAYER_SEAT:
        writing.store(access.campaign, subjects.find(access, seat, cards[0].key), seat, NOTES, None)


def _dress_battle(access: Access, battle: Battle) -> None:
    game, figures = access.game, list[drawing.Figure]()
    subject = subjects.of_battle(game, battle)
    for seat in battle.seats[:2]:
        names = _names(access, seat)
        figures += [(names[(battle.key + place) % len(names)], game.gang(seat).colours) for place in range(2)]
        text = WRITE_UPS[battles.result_for(battle, seat)].format(leader=names[0])
        writing.store(access.campaign, subject, seat, text, None)
    _draw(access, subject, figures)

from rules.core.records import Battle
from rules.core.values import replace
from rules.kit import battles


def change_battle(club, **fields):
    key = battles.current(club.look(), 1)[0].key
    club.arrange(lambda game: game.put(replace(game.peek(Battle, key, key), outcome="A draw.", **fields)))
    return key

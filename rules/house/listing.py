from rules.engine.game import Game


def in_force(game: Game) -> list[object]:
    return []

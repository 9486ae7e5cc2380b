"""A wasteland gang that is free to spend."""

from rules.games.wasteland.roster import recruiting
from rules.games.wasteland.roster.presence import living
from rules.kit import money, turns


def building(game):
    task = turns.task(game, 1) if game.turn > 1 else None
    return task and task.screen == "now"


def with_fighters(club, count):
    def enlist(game):
        money.earn(game, 1, 1_000, "A gift.")
        cheapest = min(game.book.factions[game.gang(1).faction].profiles, key=lambda profile: profile.cost)
        while len(living(game, 1)) < count:
            recruiting.enlist(game, 1, cheapest)
        return cheapest.id

    return club.arrange(enlist)

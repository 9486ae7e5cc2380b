from rules.games.punkapocalyptic.gangs import AddLine, TypedModel
from rules.kit.league.rounds import StartCampaign
from tests.rules.kit.league.scenes import entered, hand_in

TOXIC_EFFECT, ATTACK, BITE_THE_BULLET = 2, 3, 4


def add(table, seat=1, name="Scrapper", cost=50, **line):
    table.play(AddLine(TypedModel(name=name, cost=cost, **line)), seat)


def facing(*dice, **switches):
    """Two gangs of one model, whose scenario has been rolled with these dice."""
    table = entered("punkapocalyptic", "", "", **switches)
    add(table, 1)
    add(table, 2)
    hand_in(table)
    table.load_dice(*dice)
    table.play(StartCampaign())
    return table

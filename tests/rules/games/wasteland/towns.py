"""A scene at the build step, with ways to send fighters out and to see everything that has changed."""

from rules.core.values import replace
from rules.games.wasteland.records import Room, Visit
from rules.games.wasteland.roster import statuses
from rules.games.wasteland.strongholds.building import BuildRoom
from rules.games.wasteland.trade import visits
from rules.games.wasteland.turn.activities import SendFighters
from tests.rules.games.wasteland.scenes import REDS, Scene

FUNDS = 5000
QUIET, TROUBLE = 1, 6  # on the roll for an event


class Town(Scene):
    """Turn 1, with everyone passed, no merchant about, and 5,000 points for each gang."""

    def __init__(self, *rosters, **switches):
        super().__init__(*rosters, **switches)
        self.all_pass()
        for gang in self.look().gangs():
            self.put(replace(gang, funds={"points": FUNDS}, merchant=""))

    def next_build_step(self):
        self.next_turn()
        self.all_pass()

    def key(self, name):
        return self.fighter(name).key

    def sending(self, **activities):
        return SendFighters({str(self.key(name)): activity for name, activity in activities.items()})

    def send(self, name, activity, *answers):
        """Then each answer in turn: a die, a tuple of dice, or a choice. Gives the visit's key."""
        seat = self.fighter(name).seat
        self.play(self.sending(**{name: activity}), seat)
        self.reply(seat, *answers)
        return self.visit(name).key

    def reply(self, seat, *answers):
        for answer in answers:
            if isinstance(answer, str):
                self.choose(seat, answer)
            else:
                self.roll(seat, *(answer if isinstance(answer, tuple) else (answer,)))

    def visit(self, name):
        fighter = self.fighter(name)
        return next(
            (each for each in reversed(self.look().scan(Visit, fighter.seat)) if each.fighter == fighter.key),
            None,
        )

    def afflict(self, name, status, turns=None):
        self.arrange(lambda game: statuses.give(game, self.fighter(name), status, "a test", turns))

    def marks(self, name):
        """Each wound and status, with the turn after which it ends."""
        return {modifier.id: modifier.last_turn for modifier in self.fighter(name).modifiers}

    def set_gang(self, seat, **fields):
        self.put(replace(self.gang(seat), **fields))

    def build(self, upgrade, seat=REDS, block="A1"):
        """Along the top of the table, out of everything's way."""
        self.play(BuildRoom(block, upgrade, 7 * (len(self.rooms(seat)) % 6), 0), seat)

    def rooms(self, seat=REDS):
        return {room.type: room for room in self.look().scan(Room, seat)}

    def summary(self, name):
        """Whatever an event could have changed, where it is not as it starts."""
        fighter, visit = self.fighter(name), self.visit(name)
        gang = self.gang(fighter.seat)
        found = {
            "money": self.funds(fighter.seat) - FUNDS,
            "marks": self.marks(name),
            "over": not visits.is_open(self.look(), visit),
            "terms": visit.terms,
            "stores": self.stores(fighter.seat),
            "leads": [(lead.scenario, lead.turn, lead.rival) for lead in gang.leads],
            "caches": gang.caches,
            "protection": gang.protection,
            "recruits": len(self.ruleset.sheet(self.look(), fighter.seat).cards) - 3,
        }
        return {key: value for key, value in found.items() if value}

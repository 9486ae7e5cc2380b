"""Scenes for tests of the wasteland rules, each reached by giving real commands.

    scene = Scene()                               # Reds at A1 and Blues at C1, with turn 1's orders open
    scene = Scene(SWAT, RAIDERS, RAIDERS, magic=False)
    scene.all_pass()                              # on to the build step, with income paid
    scene.fight({"Bob": "melee"}, winner=REDS)    # a battle, reported and confirmed
    scene.roll(BLUES, 6, 6)
    assert scene.fighter("Bob").status == "dead"

Fighters go by name. Those of the first seat start with A, those of the second with B, and so on.
"""

from collections import Counter

from rules.core.prompts import RollPrompt
from rules.core.values import replace
from rules.engine import queues
from rules.games.wasteland.battle.report import ReportBattle
from rules.games.wasteland.battle.scenarios import AddBattle
from rules.games.wasteland.map import areas, orders
from rules.games.wasteland.map.orders import GiveOrder
from rules.games.wasteland.records import BATTLES, ORDERS, Battle, Block, Fighter, Showing
from rules.games.wasteland.roster import equipment
from rules.games.wasteland.roster.recruiting import FoundGang, Muster, Recruit
from rules.games.wasteland.turn.sequence import StartCampaign
from rules.kit import battles, gear, money
from rules.kit.battles import ConfirmReport
from rules.kit.seats import AddSeat
from rules.kit.settings import ChangeSettings
from rules.kit.turns import MoveOn
from tests.rules.table import Table

REDS, BLUES, GREENS, GOLDS = 1, 2, 3, 4
GANG_NAMES = {REDS: "Reds", BLUES: "Blues", GREENS: "Greens", GOLDS: "Golds"}
HOMES = {REDS: "A1", BLUES: "C1", GREENS: "B2", GOLDS: "F6"}  # the first three are all next to B1
NAMES = {
    REDS: ("Ada", "Abe", "Amy", "Ash", "Ava"),
    BLUES: ("Bea", "Bob", "Bud", "Bix", "Bo"),
    GREENS: ("Cat", "Cal", "Cy", "Cleo", "Col"),
    GOLDS: ("Dee", "Dan", "Dot", "Dex", "Di"),
}

# A faction, then its profiles.
SWAT = ("swat", "sergeant", "cadet", "cadet")  # 2,110 points
RAIDERS = ("raiders", "goose", "thug", "thug")  # 1,565 points

PLAIN_BLOCK = (1, 2)  # on the area chart: commercial, worth 300, with no site and no subway
SCENARIO_ROLLS = {"skirmish": 1, "advance": 2, "ambush": 3, "patrol": 4, "raid": 6, "assault": 7}


class Scene(Table):
    """Gangs take seats, and the initiative in turn 1, in the order given. Keywords set switches."""

    def __init__(self, *rosters, start=True, seed=1, **switches):
        super().__init__("wasteland", seed)
        if switches:
            self.switch(**switches)
        for roster in rosters or ((SWAT, RAIDERS) if start else ()):
            self.play(Muster(), self.join(*roster))
        if start:
            self.start()

    # Setting up

    def switch(self, **switches):
        self.play(ChangeSettings(switches={key.replace("_", "-"): value for key, value in switches.items()}))

    def join(self, faction, *profiles):
        """A new seat, with a gang that has yet to muster."""
        self.play(AddSeat())
        seat = len(self.look().gangs()) + 1
        self.play(FoundGang(GANG_NAMES[seat], faction), seat)
        for number, profile in enumerate(profiles):
            self.play(Recruit(profile, "".join(NAMES[seat][number : number + 1])), seat)
        return seat

    def start(self):
        seats = StartCampaign.mustered(self.look())
        self.load_dice(*range(6, 6 - len(seats), -1))
        self.play(StartCampaign())
        for seat in seats:
            self.load_dice(*PLAIN_BLOCK)
            self.choose(seat, HOMES[seat])

    # Arranging what would take many turns to come about

    def hold(self, seat, key, base="outpost", **fields):
        """Give a gang a base; with no seat, just have the block explored."""
        plain = {"type": "commercial", "income": 300, "owner": seat, "base": base if seat else ""}
        return self.put(Block(key=key, **plain | fields))

    def change(self, name, **fields):
        return self.put(replace(self.fighter(name), **fields))

    def give(self, seat, gear_id, count=1, to=None):
        holder = self.fighter(to).key if to else None
        return self.arrange(lambda game: equipment.give(game, seat, gear_id, count, holder=holder))

    def set_funds(self, seat, amount):
        self.put(replace(self.gang(seat), funds={"points": amount}))

    # Playing

    def move(self, moves):
        """Order each seat in `moves` into its block. The others pass, and the orders are carried out."""
        turn = self.look().turn
        for seat, key in moves.items():
            self.play(GiveOrder(orders.order_for(self.look(), key).kind, key), seat)
        if (self.look().turn, self.phase) == (turn, ORDERS):
            self.play(MoveOn())

    def all_pass(self):
        self.move({})

    def attack(self, scenario="skirmish", attacker=REDS, defender=BLUES, block="B1"):
        """Attack an Outpost, which is put there if need be. No monsters come. Gives the battle."""
        if self.block(block) is None:
            self.hold(defender, block)
        if self.block(block).base != "stronghold":
            self.load_dice(SCENARIO_ROLLS[scenario], 1)
        self.move({attacker: block})
        return self.battle()

    def report(self, fates=None, *, winner=None, by=None, battle=None, **fields):
        """`fates` has a fate or a `Showing` for each name. `winner` is a seat, or "draw"."""
        battle = self.battle(battle)
        fighters = {
            self.ref(name): Showing(fate) if isinstance(fate, str) else fate
            for name, fate in (fates or {}).items()
        }
        report = ReportBattle(battle.key, fighters, result=str(winner or ""), **fields)
        return self.play(report, by or battle.attacker)

    def fight(self, fates=None, **report):
        """Report and confirm the latest battle. If none is open, an organizer adds one of Reds and Blues."""
        if not battles.unsettled(self.look()):
            self.play(AddBattle(REDS, BLUES))
        self.report(fates, **report)
        battle = self.battle(report.get("battle"))
        for side in battle.sides:
            if not side.agreed:
                self.play(ConfirmReport(battle.key), side.seat)

    def skip_to(self, seat, title=None):
        """Answer harmlessly until a prompt has `title` in its own; with no title, until none is left.

        Every roll is the lowest on one die, and 7 on two: no level is gained, and no wound is taken.
        """
        while (prompt := self.prompt(seat)) and (title is None or title not in prompt.title):
            if isinstance(prompt, RollPrompt):
                self.roll(seat, *((3, 4) if len(prompt.dice.dice) == 2 else (1,) * len(prompt.dice.dice)))
            else:
                self.take_default(seat)
        assert prompt or title is None, f"seat {seat} was never asked about {title!r}"
        return prompt

    def finish_aftermath(self):
        while waiting := queues.open_prompts(self.look()):
            self.skip_to(waiting[0].seat)

    def next_turn(self):
        """Play out this turn with nothing more happening. The next has its initiative in seat order."""
        turn = self.look().turn
        self.finish_aftermath()
        if self.phase == ORDERS:
            self.all_pass()
        self.finish_aftermath()
        if self.phase == BATTLES:
            self.play(MoveOn())
        state = self.look().state
        assert state.turn == turn + 1, "the turn did not close"
        self.put(replace(state, initiative=tuple(sorted(state.initiative))))

    # Looking

    @property
    def phase(self):
        return self.look().state.phase

    def gang(self, seat):
        return self.look().gang(seat)

    def funds(self, seat):
        return money.balance(self.look(), seat)

    def fighter(self, name):
        return [fighter for fighter in self.look().everything(Fighter) if fighter.name == name][-1]

    def ref(self, name):
        return str(self.fighter(name).ref)

    def card(self, name):
        fighter = self.fighter(name)
        sheet = self.ruleset.sheet(self.look(), fighter.seat)
        return next(card for card in (*sheet.cards, *sheet.former) if card.key == fighter.key)

    def stats(self, name):
        """As on the card: {"RAC": "C", "Move": "6″", ...}."""
        return {stat.label: stat.value for stat in self.card(name).stats}

    def carried(self, name):
        return _counted(gear.carried(self.look(), self.fighter(name)))

    def stores(self, seat):
        return _counted(gear.stored(self.look(), seat))

    def item(self, name, gear_id):
        return next(item for item in gear.carried(self.look(), self.fighter(name)) if item.gear == gear_id)

    def block(self, key):
        return self.look().peek(Block, key)

    def holdings(self, seat):
        return {block.key: block.base for block in areas.holdings(self.look(), seat)}

    def battle(self, key=None):
        """The latest, unless a key is given."""
        game = self.look()
        return battles.find(game, key or battles.last_key(game), Battle)


def _counted(items):
    counts = Counter()
    for item in items:
        counts[item.gear] += item.count
    return dict(counts)

"""Taking over a campaign from paper."""

import pytest

from rules.core.records import Battle
from rules.engine import invariants, run
from rules.engine.parsing import parse_command
from rules.games import registry
from rules.games.wasteland.map import areas
from rules.games.wasteland.post_game import prisoners
from rules.games.wasteland.records import Block, Room
from rules.games.wasteland.trade import mercenaries
from rules.kit import battles, money, turns
from rules.kit.seats import AddSeat
from rules.simulation import Simulation
from tests.rules.monkey import show_every_page
from tests.rules.table import Table


class Paper(Table):
    def __init__(self, ruleset, *gangs, **start):
        super().__init__(ruleset)
        self.enter("start-from-paper", **start)
        for seat, gang in enumerate(gangs, 1):
            self.play(AddSeat())
            self.enter("enter-gang", seat, name=("Reds", "Blues", "Greens")[seat - 1], **gang)

    def enter(self, command, seat=0, **given):
        return self.play(parse_command(self.ruleset, {"command": command, **given}), seat)

    def refused(self, command, seat=0, **given):
        return self.refusal(parse_command(self.ruleset, {"command": command, **given}), seat)

    def sheet(self, seat):
        return self.ruleset.sheet(self.look(), seat)

    def take_up(self, turn):
        show_every_page(self, 1)
        self.enter("take-up-play", turn=turn)
        assert self.look().turn == turn
        assert list(invariants.of_state(self.look())) == []
        assert not any(line.payment and line.payment.amount < 0 for line in self.lines), "nothing is paid"

    def play_on(self):
        assert Simulation(self, 1).play_turns(self.look().turn + 1).violations == []


@pytest.fixture
def wasteland():
    swat = {"faction": "swat", "funds": {"points": "1,250"}, "won": 3, "lost": 1}
    return Paper("wasteland", swat, {"faction": "raiders"}, map_size=7)


def settle(table):
    for seat, profile, key in ((1, "cadet", "A1"), (2, "thug", "G7")):
        table.enter("enter-fighter", seat, profile=profile)
        table.enter("enter-block", block=key, type="commercial", income=300, owner=seat, base="stronghold")


def test_a_wasteland_campaign_goes_on_from_where_it_stood(wasteland):
    wasteland.enter(
        "enter-fighter",
        1,
        profile="lieutenant",
        name="Ada",
        level=3,
        stats={"rac": "a", "hits": 5, "dc": "D", "mp": 5},
        wounds=["one-eye"],
        leg_wounds=1,
        skills={"0": {"skill": "medic", "level": 8}},
        gear={"0": {"gear": "pistol", "count": 2}, "1": {"gear": "", "count": 1}},
    )
    wasteland.enter("enter-stores", 1, gear={"0": {"gear": "medkit", "count": 2}})
    settle(wasteland)
    wasteland.enter("enter-block", block="B1", type="industrial", income=200, owner=1, rooms=["vault"])
    wasteland.enter("enter-block", block="C3", type="technology", income=50, subway=True)
    wasteland.take_up(6)

    game, sheet = wasteland.look(), wasteland.sheet(1)
    assert not any(line.rolls for line in wasteland.lines)
    assert money.balance(game, 1) == 1250
    assert [(each.key, each.base) for each in areas.holdings(game, 1)] == [
        ("A1", "stronghold"),
        ("B1", "outpost"),
    ]
    assert (game.peek(Block, "C3").owner, len(game.ruleset.board(game).tiles)) == (None, 49)
    assert "vault" in [room.type for room in game.of(Room, 1)]
    ada = sheet.cards[0]
    stats = {stat.label: (stat.value, stat.tone) for stat in ada.stats}
    assert [stats[each] for each in ("RAC", "Hits", "DC", "MP")] == [
        ("A", "good"),
        ("5", "good"),
        ("D", "bad"),
        ("5", "good"),
    ]
    assert ada.leader
    assert {note.name for note in ada.gear} == {"Pistol"}
    # One pistol came with the profile, so only the second adds to its value.
    assert ada.value == f"{1700 + game.ruleset.book.list_price('pistol'):,}"
    assert {"One eye", "Leg wound", "Medic 8+"} <= {note.name for each in ada.sections for note in each.notes}
    assert [note.name for note in sheet.stores] == ["Medkit ×2"]
    assert turns.standings(game)[0].record == "3–0–1"
    wasteland.play_on()


def test_play_is_not_taken_up_until_every_gang_can_play(wasteland):
    assert "Reds needs a fighter. Reds needs a Stronghold on the map." in wasteland.refused(
        "take-up-play", turn=2
    )
    settle(wasteland)
    assert "runs from 1 to 999" in wasteland.refused("take-up-play", turn=0)
    wasteland.take_up(2)
    assert "only for a campaign that is being entered" in wasteland.refused(
        "enter-fighter", 1, profile="cadet"
    )
    assert "has started" in wasteland.refused("start-from-paper")


@pytest.mark.parametrize(
    ("command", "given", "message"),
    [
        ("enter-fighter", {"profile": "thug"}, "own faction's list"),
        ("enter-fighter", {"profile": "cadet", "stats": {"rac": "F"}}, "classes from A to E"),
        ("enter-fighter", {"profile": "cadet", "level": -1}, "A level runs from 0"),
        ("enter-fighter", {"profile": "cadet", "wounds": ["hiccups"]}, "wounds from the list"),
        ("enter-stores", {"gear": {"0": {"gear": "pistol", "count": 0}}}, "A count runs from 1"),
        ("enter-gang", {"name": "Twice", "faction": "swat"}, "not free"),
    ],
)
def test_entries_are_checked(wasteland, command, given, message):
    assert message in wasteland.refused(command, 1, **given)


def test_a_block_is_on_the_map_and_can_be_entered_again(wasteland):
    block = {"type": "commercial", "income": 300}
    assert "that are listed" in wasteland.refused("enter-block", block="H1", **block)
    wasteland.enter("enter-block", block="A1", owner=1, rooms=["vault", "garage"], **block)
    wasteland.enter("enter-block", block="A1", owner=2, **block)
    assert (wasteland.look().peek(Block, "A1").owner, wasteland.look().everything(Room)) == (2, [])


def test_a_fighter_is_struck_off_with_its_gear(wasteland):
    before = wasteland.sheet(1)
    wasteland.enter("enter-fighter", 1, profile="cadet", leader=True)
    wasteland.enter("strike-off", 1, fighter=wasteland.sheet(1).cards[0].key)
    assert wasteland.sheet(1) == before


def test_an_underhive_campaign_goes_on_from_where_it_stood():
    orlocks = {"faction": "orlocks", "funds": {"credits": "4½", "fame": 2}, "survived": {"hard": 1}}
    table = Paper("underhive", orlocks, {"faction": "scavvy"})
    assert "needs a Leader" in table.refused("take-up-play", turn=4)
    table.enter("enter-fighter", 1, profile="leader", name="Ada", gear=["sword"], old_wounds=1, kills=4)
    table.enter("enter-fighter", 2, profile="leader")
    assert "may have 1 Leader" in table.refused("enter-fighter", 1, profile="leader")
    assert "hits lost runs from 0" in table.refused("enter-fighter", 1, profile="juve", old_wounds=5)
    table.enter("enter-stores", 1, gear="knife", count=2)
    table.enter("enter-territory", 1, territory="garage")
    table.enter("enter-skill", 1, kind="respect", name="Feared")
    table.take_up(4)

    game = table.look()
    assert not any(line.rolls for line in table.lines)
    assert game.gang(1).funds == {"credits": 18, "fame": 8}
    assert (game.gang(1).survived, game.gang(1).skills[0].name) == (("hard",), "Feared")
    assert [note.name for note in table.sheet(1).cards[0].gear] == ["Sword"]
    assert {block.type: block.owner for block in game.scan(Block)} == {"garage": 1, "outsider": 2}
    table.play_on()


@pytest.mark.parametrize(
    ("ruleset", "faction"), [("apocalypse-z", "enclave"), ("punkapocalyptic", "Junkers")]
)
def test_a_league_counts_the_results_from_paper(ruleset, faction):
    table = Paper(ruleset, *[{"faction": faction}] * 3)
    table.enter("enter-result", round=1, first=1, second=2)
    table.enter("enter-result", round=1, first=3)
    table.enter("enter-result", round=2, first=1, second=3, result="draw")
    assert "Reds has a result for round 2" in table.refused("enter-result", round=2, first=2, second=1)
    assert "two different players" in table.refused("enter-result", round=3, first=2, second=2)
    assert "runs from 3" in table.refused("take-up-play", turn=2)
    table.take_up(3)

    win, draw, loss = (table.look().setting(f"{each}-points") for each in ("win", "draw", "loss"))
    found = {row.seat: (row.figures[0], row.record) for row in turns.standings(table.look())}
    assert found == {1: (win + draw, "1–1–0"), 2: (loss, "0–0–1"), 3: (win + draw, "0–1–0, 1 bye")}
    table.play_on()


def test_the_uprising_goes_on_with_its_next_game():
    table = Paper("uprising", {"funds": {"cap": 3, "exp": 1}})
    assert "runs from 1 to 3" in table.refused("take-up-play", turn=4)
    table.take_up(2)
    assert f"Game 2 begins: {list(table.ruleset.book.games.values())[1].name}" in table.log
    assert turns.standings(table.look())[0].figures == (4, 3, 0, 1)
    table.play_on()


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_it_comes_before_any_gang_is_founded(ruleset):
    bots = Simulation(table := Table(ruleset), 1)
    bots.seat_bots(1)
    next(bots.moves())
    assert "before anybody founds" in table.refusal(table.ruleset.commands["start-from-paper"]())


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_nobody_founds_a_gang_meanwhile(ruleset):
    table = Paper(ruleset)
    table.play(AddSeat())
    [offer] = run.offers_of(table.look(), table.ruleset.commands["found-gang"], 1)
    assert "An organizer is entering each" in offer.refusal
    assert turns.task(table.look(), 1) is None


def test_a_gang_has_one_stronghold(wasteland):
    settle(wasteland)
    second = {"type": "commercial", "income": 100, "owner": 1, "base": "stronghold"}
    assert "Reds has its Stronghold at A1" in wasteland.refused("enter-block", block="B2", **second)
    wasteland.enter("enter-block", block="A1", **second)
    assert wasteland.look().peek(Block, "A1").income == 100


def test_a_mercenary_a_prisoner_and_a_battle_for_a_base(wasteland):
    settle(wasteland)
    hired = next(iter(wasteland.ruleset.book.mercenaries.values()))
    wasteland.enter("enter-mercenary", 2, profile=hired.id)
    assert "under contract to Blues" in wasteland.refused("enter-mercenary", 1, profile=hired.id)
    wasteland.enter("strike-off", 2, fighter=wasteland.sheet(2).cards[-1].key)
    wasteland.enter("enter-mercenary", 1, profile=hired.id, level=2, served=1)
    wasteland.enter("enter-fighter", 1, profile="cadet", name="Lost")
    wasteland.enter("enter-prisoner", 1, fighter=wasteland.sheet(1).cards[-1].key, captor=2)
    wasteland.enter("enter-block", block="F7", type="industrial", income=200, owner=2)
    sides = {"attacker": 1, "defender": 2}
    assert "base of the defender's" in wasteland.refused("enter-battle", block="A1", **sides)
    wasteland.enter("enter-battle", block="F7", **sides)
    assert "has an unplayed battle already" in wasteland.refused("enter-battle", **sides)
    wasteland.take_up(6)

    game = wasteland.look()
    [mercenary], [prisoner] = mercenaries.on_staff(game, 1), prisoners.held_by(game, 2)
    assert (mercenary.name, mercenary.level, mercenary.served) == (hired.name, 2, 1)
    assert (prisoner.name, prisoner.captured_turn) == ("Lost", 5)
    assert [(each.turn, each.seats, each.block) for each in battles.current(game)] == [(6, (1, 2), "F7")]
    assert game.state.phase == "battles", "the battle takes the place of both orders"
    wasteland.play_on()


def test_a_hired_gun_a_captive_and_an_unplayed_fight():
    table = Paper("underhive", {"faction": "orlocks"}, {"faction": "cawdor"})
    for seat, rank, name in ((1, "leader", "Ada"), (2, "leader", "Bo"), (2, "ganger", "Cy")):
        table.enter("enter-fighter", seat, profile=rank, name=name)
    table.enter("enter-hired-gun", 1, gun="wyrd", name="Dee")
    assert "one hired gun, or two Scum" in table.refused("enter-hired-gun", 1, gun="scum")
    table.enter("enter-prisoner", 2, fighter=table.sheet(2).cards[1].key, captor=1)
    assert "bail value" in table.refused("enter-fight", gangs=[1, 2], bail=0)
    table.enter("enter-fight", gangs=[1, 2], name="The pit", difficulty="hard")
    assert turns.holdups(table.look()) == []
    table.take_up(4)

    assert [card.name for card in table.sheet(1).cards] == ["Ada", "Dee"]
    assert table.prompt(1).title == "Captives: what becomes of Cy?"
    [fight] = battles.current(table.look())
    assert (fight.turn, fight.name, fight.difficulty) == (4, "The pit", "hard")
    table.play_on()


@pytest.mark.parametrize(
    ("ruleset", "faction"), [("apocalypse-z", "enclave"), ("punkapocalyptic", "Junkers")]
)
@pytest.mark.parametrize("sides", [(1, 3), (2, 3)])
def test_a_league_keeps_a_pairing_from_paper(ruleset, faction, sides):
    table = Paper(ruleset, *[{"faction": faction}] * 3)
    table.enter("enter-battle", first=sides[0], second=sides[1])
    table.take_up(2)
    table.play_on()
    assert [set(each.seats) for each in table.look().everything(Battle) if each.turn == 2] == [set(sides)]

"""Setting up fights, the report, bailing, and hired guns."""

import pytest

from rules.games.underhive.battle import casualties
from rules.games.underhive.battle.fights import DrawFights, SetUpFight, SetUpUprising
from rules.games.underhive.battle.report import ReportFight
from rules.games.underhive.book.schema import EquipmentCard
from rules.games.underhive.records import Conduct, Showing
from rules.games.underhive.roster.hired_guns import HireGun, LimitHiredGuns
from rules.games.underhive.roster.shop import MoveGear, SellGear
from rules.games.underhive.turn.rounds import EndRound
from rules.games.uprising.games import Deeds
from rules.kit.results import CorrectResult
from rules.kit.seats import DropOut
from rules.kit.unplayed import ResolveUnplayed
from tests.rules.games.underhive.scenes import Scene

KILLED, OUT, WOUNDED = Showing("killed"), Showing("knocked-out"), Showing("wounded")


@pytest.mark.parametrize(
    ("name", "showing", "share"),
    [
        ("One", KILLED, 1),
        ("One", OUT, 1),
        ("One", WOUNDED, 0.5),
        ("One", Showing(), 0),
        ("Kid", KILLED, 0.5),
        ("Kid", OUT, 0.5),
        ("Kid", WOUNDED, 0),
        ("Big", Showing(hits=1), 0.5),
        ("Big", OUT, 1),
        ("Boss", Showing(hits=4), 0),
        ("Boss", Showing(hits=3), 0.5),
        ("Boss", KILLED, 1),
    ],
)
def test_what_each_casualty_adds_to_the_bail_total(name, showing, share):
    scene = Scene.started()

    assert casualties.bail_share(scene.look(), scene.member(1, name), showing) == share * 4


def test_of_three_gangs_the_one_that_neither_bails_nor_leaves_wins():
    scene = Scene.started("delaque", "cawdor", "escher")
    losses = {(1, "One"): KILLED, (1, "Kid"): OUT, (2, "One"): OUT}

    scene.fight(
        losses,
        terms={"gangs": (1, 2, 3), "bail": "1½", "prizes": {"credits": "2½"}},
        gangs={"3": Conduct(left_early=True)},
    )

    assert scene.last_fight().outcome == "Won by Bolt. Ash had to bail."
    assert [scene.has(seat) for seat in (1, 2, 3)] == [1, 3.5, 1]


def test_a_fight_in_which_nobody_bails_is_a_draw_unless_the_winners_are_named():
    scene = Scene.started()
    fight = scene.set_up()

    assert ReportFight(fight).preview(scene.look(), 1) == "A draw."
    assert ReportFight(fight, winners=(2,)).preview(scene.look(), 1) == "Won by Bolt."


def test_the_briefing_has_the_terms_and_each_gangs_table_rules():
    scene = Scene.started("van-saar", "scavvy")

    scene.set_up(difficulty="painful", bail=4)

    names = [note.name for note in scene.last_fight().briefing]
    assert names == ["Difficulty: Painful", "Bail value 4", "Ash: Reliable", "Ash: Tower", "Bolt: Hardy"]


def test_fights_that_cannot_be_set_up():
    scene = Scene.started("delaque", "cawdor", "escher")

    assert "from 2 to" in scene.refusal(SetUpFight(gangs=(1,)))
    assert "different gangs" in scene.refusal(SetUpFight(gangs=(1, 1)))
    assert "more than 0" in scene.refusal(SetUpFight(gangs=(1, 2), bail=0))
    assert "gang in the fight" in scene.refusal(SetUpFight(gangs=(1, 2), stake="stores-1"))
    scene.set_up()
    assert scene.refusal(SetUpFight(gangs=(3, 1))) == "Ash has a fight to finish first."


@pytest.mark.parametrize(("gangs", "sizes"), [(3, [3]), (4, [2, 2])])
def test_a_draw_gives_every_gang_one_fight(gangs, sizes):
    scene = Scene.started(*["escher"] * gangs)

    scene.play(DrawFights())

    fights = scene.look().everything(type(scene.last_fight()))
    assert [len(fight.seats) for fight in fights] == sizes
    assert sorted(seat for fight in fights for seat in fight.seats) == list(range(1, gangs + 1))


def test_a_round_ends_when_every_gang_has_ended_it():
    scene = Scene.started("delaque", "cawdor", "escher")
    assert "has not set up" in scene.refusal(EndRound(), 3)
    scene.set_up()
    assert "fight to play" in scene.refusal(EndRound(), 1)
    scene.report()
    scene.pass_prompts()

    for seat in (1, 2, 3):
        assert scene.look().turn == 1
        scene.play(EndRound(), seat)

    assert scene.look().turn == 2


def test_a_forfeit_pays_the_winners_reward_and_has_no_post_game():
    scene = Scene.started()

    scene.play(ResolveUnplayed(scene.set_up(prizes={"credits": 2}), how="forfeit", absent=2))

    assert (scene.has(1), scene.has(1, "fame"), scene.has(2)) == (2, 0, 0)


def test_kills_loot_cards_grenades_and_damage():
    scene = Scene.started()
    bolter, _ = scene.give(2, "bolter", "One"), scene.give(2, "knife", "One")
    frag, car = scene.give(1, "frag", "Boss"), scene.give(1, "charger")
    victim = Showing("killed", by=scene.ref(1, "Boss"), looted={str(bolter): 1})
    conduct = Conduct(spent=(frag,), damage={str(car): 3}, cards={"1": EquipmentCard("Lamp", "1½")})

    scene.fight({(2, "One"): victim}, gangs={"1": conduct})
    scene.pass_prompts()

    assert (scene.member(1, "Boss").kills, scene.member(2, "One").status) == (1, "dead")
    assert (scene.gear(1), scene.gear(2, None)) == (["bolter", "card", "charger"], ["knife"])
    scene.play(SellGear(car), 1)
    scene.play(SellGear(next(item.key for item in scene.items(1) if item.name == "Lamp")), 1)
    assert scene.has(1) == 1 + (8 - 3) + 1.5  # a card is not the fight's one sale


def test_fuel_cannot_be_sold():
    scene = Scene.started()

    assert scene.refusal(SellGear(scene.give(1, "fuel")), 1) == "Fuel cannot be sold."


def test_reports_that_cannot_be_true():
    scene = Scene.started()
    knife, bike = scene.give(1, "knife", "Two"), scene.give(1, "bike")
    fight, one, boss = scene.set_up(), scene.ref(1, "One"), scene.ref(1, "Boss")

    def refusal(*members, **report):
        return scene.refusal(ReportFight(fight, dict(members), **report), 1)

    assert "from 1 to 5 hits" in refusal((boss, Showing(hits=6)))
    assert "how many hits" in refusal((boss, WOUNDED))
    assert "Only a rival" in refusal((one, Showing("killed", by=boss)))
    assert "take captives" in refusal((one, Showing("killed", carried_off=3)))
    assert "can be looted" in refusal((one, Showing("killed", looted={str(knife): 2})))
    assert "cannot be in this fight" in refusal(("9-9", KILLED))
    assert "burns a fuel chit" in refusal(gangs={"1": Conduct(used=(bike,))})
    assert "heavy weapon or vehicle" in refusal(gangs={"1": Conduct(used=(knife,))})
    assert "A card sells for" in refusal(gangs={"1": Conduct(cards={"1": EquipmentCard("Lamp", -1)})})
    assert "that fought" in refusal(winners=(3,))
    assert "games of the uprising" in refusal(deeds={"1": Deeds(shut=1)})


def test_one_hired_gun_or_two_scum():
    scene = Scene.started()
    scene.fund(1, credits=3)
    scene.fund(2, credits=3)
    scene.set_up()
    scene.play(HireGun("scum"), 1)
    assert "one hired gun, or two Scum" in scene.refusal(HireGun("wyrd"), 1)
    scene.play(HireGun("scum"), 1)
    scene.play(HireGun("bounty-hunter", notes="Bolt pistol; Quick draw"), 2)

    assert "one hired gun, or two Scum" in scene.refusal(HireGun("scum"), 1)
    assert "one hired gun, or two Scum" in scene.refusal(HireGun("scum"), 2)
    assert (scene.has(1), scene.has(2)) == (2, 2)


@pytest.fixture
def with_ratskin():
    scene = Scene.started()
    scene.fund(1, credits=1)
    scene.set_up(bail=1)
    scene.play(HireGun("ratskin", "Rat"), 1)
    return scene


def test_a_hired_gun_adds_nothing_to_the_bail_total_and_is_never_captured(with_ratskin):
    scene = with_ratskin
    taken = ReportFight(1, {scene.ref(1, "Rat"): Showing("knocked-out", carried_off=2)})
    assert scene.refusal(taken, 1) == "Hired guns cannot be looted or captured."

    scene.report({(1, "Rat"): KILLED})

    assert scene.last_fight().outcome == "A draw."
    assert not any("Keep" in title for _, title in scene.pass_prompts())


@pytest.mark.parametrize(("answer", "credits", "stash"), [("Keep", 0.5, []), ("Let go", 1, ["bolter"])])
def test_a_survivor_is_kept_for_its_fee_or_hands_back_its_loan(with_ratskin, answer, credits, stash):
    scene = with_ratskin
    scene.play(MoveGear(scene.give(1, "bolter"), scene.member(1, "Rat").key), 1)
    scene.report()
    scene.skip_to(1, "Keep Rat")

    scene.pick(1, answer)

    assert (scene.has(1), scene.gear(1, None)) == (credits, stash)
    assert len(scene.sheet(1).cards) == 5 + (answer == "Keep")


def test_whoever_hired_last_has_first_pick_in_a_shortage(with_ratskin):
    scene = with_ratskin
    scene.play(LimitHiredGuns({"ratskin": 1}))
    scene.report()
    scene.next_round()
    scene.set_up()
    scene.play(HireGun("ratskin"), 2)
    assert scene.has(2) == 0

    scene.play(HireGun("ratskin"), 1)

    assert (scene.has(1), scene.has(2), len(scene.sheet(2).cards)) == (0, 1, 5)
    assert "does not have first pick" in scene.refusal(HireGun("ratskin"), 2)


def test_a_captor_that_drops_out_lets_its_prisoners_go():
    scene = Scene.started()
    scene.fight({(2, "One"): Showing("knocked-out", carried_off=1)})

    scene.play(DropOut(), 1)

    assert scene.member(2, "One").status == "active"


def test_the_uprising_is_played_in_order_for_credits_fame_and_experience():
    scene = Scene.started()
    assert "in order" in scene.refusal(SetUpUprising(gangs=(1, 2), scenario="fire-trap"))
    scene.play(SetUpUprising(gangs=(1, 2), difficulty="hard"))
    assert "6 entry points" in scene.last_fight().briefing[1].text

    scene.report(deeds={"1": Deeds(shut=4, mutants=7), "2": Deeds(shut=2)})
    scene.next_round()

    # Each also has 1 of each from the post-game.
    assert [scene.has(1, each) for each in ("credits", "fame", "experience")] == [2 + 1, 2 + 1, 1 + 1]
    assert [scene.has(2, each) for each in ("credits", "fame", "experience")] == [1 + 1, 1, 1]
    assert (scene.gang(1).survived, scene.gang(2).won) == (("hard",), 1)
    scene.play(SetUpUprising(gangs=(2,)))
    assert scene.last_fight().name == "The Usual Suspects"


def test_each_correction_of_a_result_is_compared_with_what_was_really_handed_out():
    scene = Scene.started()
    scene.fight(terms={"prizes": {"credits": 2}}, draw=True)

    def correct(result, *winners):
        [outcome] = scene.play(CorrectResult(battle=1, result=result, winners=winners, reason="Misread"))
        return [line.text for line in outcome.lines if line.text.startswith("Not ")]

    assert correct("win", 1) == ["Not handed out: Ash takes 2 cr."]
    assert correct("void") == []
    assert correct("win", 2) == ["Not handed out: Bolt takes 2 cr."]

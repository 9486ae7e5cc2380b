"""Two gangs that differ only in their secrets must look exactly the same to everyone else."""

from random import Random

import msgspec
import pytest

from rules.core.log import private_to
from rules.core.values import replace
from rules.engine import run
from rules.engine.game import Game
from rules.engine.secrets import Censored, Viewer, shown
from rules.games.punkapocalyptic.gangs import HIDDEN_KEYS, EditLine, TypedModel
from rules.games.punkapocalyptic.records import Battle, Model
from rules.games.punkapocalyptic.report import ReportBattle
from rules.games.punkapocalyptic.reveals import Deploy, in_reserve
from rules.kit import tonight, turns
from rules.kit.freeform.commands import RemoveLine
from rules.kit.league.rounds import PairByHand, StartCampaign
from rules.kit.matches import AddBattle
from rules.kit.tabletop.controls import ON
from rules.kit.tabletop.table import Table
from rules.kit.tabletop.taps import Sent
from rules.kit.unplayed import ResolveUnplayed
from tests.rules.games.punkapocalyptic.scenes import ATTACK, add
from tests.rules.kit.league.scenes import (
    agree_on,
    battle_of,
    entered,
    figures,
    hand_in,
    pairs,
    refused,
    sheet,
)

RIVAL, SPECTATOR = frozenset({2}), frozenset()


def as_seen(table, seats=RIVAL):
    viewer = Viewer(seats, turn=table.look().turn)
    return Game(table.ruleset, Censored(table.memory, viewer)), viewer


def everything_given(table, seats):
    """With the offers of an organizer who plays, acting for either seat."""
    game, viewer = as_seen(table, seats)
    rules = table.ruleset
    given = {
        "records": {name: game.everything(kind) for name, kind in rules.kinds.items()},
        "lines": [line for line in table.lines if shown(line, viewer)],
        "standings": turns.standings(game),
        "holdups": turns.holdups(game),
        "seats": [
            (
                rules.sheet(game, seat),
                turns.task(game, seat),
                rules.phases(game, seat),
                list(rules.reminders(game, seat)),
                list(run.offers(game, seat, organizer=True)),
            )
            for seat in (1, 2)
        ],
    }
    return msgspec.json.encode(given).decode()


def story(chance):
    """Yields the table at each stage. With no `chance`, the gang has as few secrets as the story allows."""
    table = entered("punkapocalyptic", "", "")
    add(table, 2)

    def secrets():
        for _ in range(chance.randrange(3) if chance else 0):
            add(table, name=chance.choice(["Scout", "Lurker", "Zebedee"]), cost=11, deploys_late=True)
        bullets = chance.randrange(4) if chance else 0
        return {"bullets": bullets, "bullets_cost": bullets * 7}

    add(table, name="Boss", cost=120, gear="Pistol", **secrets())
    add(table, name="Scout", **secrets())
    add(table, name="Lurker", cost=12, deploys_late=True, **secrets())
    add(table, name="Scout", **secrets())
    if chance:
        add(table, name="Second thoughts")
        table.play(RemoveLine(sheet(table).cards[-1].key), 1)
        add(table, name="Zebedee")
        table.play(EditLine(sheet(table).cards[-1].key, TypedModel(name="Zebedee", deploys_late=True)), 1)
    yield table
    hand_in(table)
    yield table
    table.load_dice(ATTACK)
    table.play(StartCampaign())
    yield table
    table.play(
        Deploy(
            1,
            next(
                card.key for card in sheet(table).cards if "Lurker" in card.name and int(card.value) % 7 == 5
            ),
        ),
        1,
    )
    yield table
    table.play(ResolveUnplayed(battle=1, how="call-off"))
    yield table
    hand_in(table)
    yield table


@pytest.mark.parametrize("seats", [RIVAL, SPECTATOR], ids=["rival", "spectator"])
@pytest.mark.parametrize("seed", range(8))
def test_nothing_that_others_are_given_depends_on_the_secrets(seed, seats):
    for bare, laden in zip(story(None), story(Random(seed)), strict=True):
        assert everything_given(bare, seats) == everything_given(laden, seats)
        assert everything_given(bare, {1}) != everything_given(laden, {1})


@pytest.fixture
def table():
    table = entered("punkapocalyptic", "", "")
    add(table, name="Lurker", cost=60, deploys_late=True, bullets=1, bullets_cost=10)
    add(table, name="Boss", cost=120, gear="Pistol", stats={"act": 3}, bullets=3, bullets_cost=30)
    add(table, 2)
    hand_in(table)
    table.load_dice(ATTACK)
    table.play(StartCampaign())
    return table


def rivals_sheet(table):
    return table.ruleset.sheet(as_seen(table)[0], 1)


def test_a_rival_sees_all_but_the_secrets(table):
    boss, lurker = sheet(table).cards
    assert (boss.value, boss.badges[0].name, lurker.value) == ("150", "3 bullets", "70")
    assert figures(sheet(table).figures)["Points"] == "220 / 500"
    assert rivals_sheet(table).cards == (replace(boss, value="120", badges=()),)
    assert figures(rivals_sheet(table).figures)["Points in view"] == "120"


def test_deploying_shows_the_model_but_not_its_bullets_and_cannot_be_taken_back(table):
    boss, lurker = (card.key for card in sheet(table).cards)
    with refused("not waiting"):
        table.play(Deploy(1, boss), 1)
    with refused("not waiting"):
        table.play(Deploy(1, lurker), 2)
    assert table.play(Deploy(1, lurker), 1)[0].revealed
    card = rivals_sheet(table).cards[1]
    assert (card.name, card.value, [badge.name for badge in card.badges]) == (
        "Lurker",
        "60",
        ["Deploys late"],
    )


def test_everything_is_shown_once_the_battle_is_settled_and_the_next_list_is_secret_again(table):
    agree_on(table, ReportBattle(1))
    assert "The bullets that Ash brought: Boss 3, Lurker 1. Never deployed: Lurker." in table.log
    assert rivals_sheet(table).cards == ()
    assert [note.text for note in rivals_sheet(table).sections[-1].notes] == [
        "150 pts · Pistol, 3 bullets",
        "70 pts · 1 bullet, Deploys late",
    ]
    hand_in(table)
    assert [(card.name, card.badges) for card in rivals_sheet(table).cards] == [("Boss", ())]


def test_a_forfeit_gives_nothing_away(table):
    table.play(ResolveUnplayed(battle=1, how="forfeit", absent=2))
    assert "Lurker" not in everything_given(table, RIVAL)


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_with_a_postponed_battle_nothing_is_shown_until_both_are_over(table, order):
    table.play(ResolveUnplayed(battle=1, how="postpone"))
    table.load_dice(ATTACK)
    hand_in(table)

    agree_on(table, ReportBattle(order[0]))
    seen = everything_given(table, RIVAL)
    assert "Lurker" not in seen
    assert "3 bullets" not in seen
    assert "Boss 3" not in seen

    agree_on(table, ReportBattle(order[1]))
    assert table.log.count("The bullets that Ash brought: Boss 3, Lurker 1.") == 2


def test_nor_when_the_other_is_called_off_since_its_player_can_be_paired_again(table):
    table.play(ResolveUnplayed(battle=1, how="postpone"))
    table.load_dice(ATTACK)
    hand_in(table)
    agree_on(table, ReportBattle(1))
    table.play(ResolveUnplayed(battle=2, how="call-off"))

    assert "Boss 3" not in table.log


def test_nor_while_the_next_list_is_handed_in(table):
    table.play(ResolveUnplayed(battle=1, how="postpone"))
    hand_in(table, 1)

    agree_on(table, ReportBattle(1))

    assert "Lurker" not in everything_given(table, RIVAL)


def club(players):
    """Ash has a Boss with 3 bullets, and two late models. The others have no secrets. Ash meets Bolt."""
    table = entered("punkapocalyptic", *[""] * players, described_only=True, pairing="by hand")
    add(table, name="Boss", bullets=3, bullets_cost=30)
    for name in ("Lurker 1", "Lurker 2"):
        add(table, name=name, deploys_late=True, bullets=1)
    for seat in range(2, players + 1):
        add(table, seat)
    hand_in(table)
    table.play(StartCampaign())
    table.play(PairByHand(1, 2))
    table.play(PairByHand(3, 4))
    return table


def deploy(table, battle, which=0):
    game = table.look()
    model = in_reserve(game, game.peek(Battle, battle, battle), 1)[which]
    return table.play(Deploy(battle, model.key), 1)[0]


def models_seen(table, *seats):
    return [(model.name, model.known_bullets.count) for model in as_seen(table, {*seats})[0].of(Model, 1)]


@pytest.fixture
def two_battles():
    """Ash owes Bolt battle 1, from round 1, and has battle 3 against Cinder with a copy of that list."""
    table = club(4)
    table.play(ResolveUnplayed(battle=1, how="postpone"))
    agree_on(table, ReportBattle(2))
    hand_in(table)
    table.play(PairByHand(1, 3))
    table.play(PairByHand(2, 4))
    return table


@pytest.mark.parametrize(("battle", "across", "elsewhere"), [(1, 2, 3), (3, 3, 2)])
def test_with_another_battle_to_come_a_late_model_shows_only_across_the_table(
    two_battles, battle, across, elsewhere
):
    others = ({elsewhere}, {4}, set())
    before = [everything_given(two_battles, seats) for seats in others]

    outcome = deploy(two_battles, battle, which=1)

    assert [everything_given(two_battles, seats) for seats in others] == before
    assert (private_to(outcome.lines), outcome.revealed) == (1, True)
    # Each list's Boss, and the second late model under the first one's name
    assert sorted(models_seen(two_battles, across)) == [("Boss", 0), ("Boss", 0), ("Lurker 1", 0)]
    assert max(model.key for model in as_seen(two_battles, {across})[0].of(Model, 1)) < HIDDEN_KEYS


def test_so_it_is_while_the_next_list_is_only_handed_in():
    table = club(4)
    table.play(ResolveUnplayed(battle=1, how="postpone"))
    agree_on(table, ReportBattle(2))
    hand_in(table, 1)

    deploy(table, 1)

    assert (models_seen(table, 2), models_seen(table, 3)) == ([("Boss", 0), ("Lurker 1", 0)], [("Boss", 0)])


def test_the_tracker_gives_no_such_model_away(two_battles):
    deploy(two_battles, 1)

    def tracker(seat, taps=()):
        game, viewer = as_seen(two_battles, {seat})
        return Table(game, 1, taps, viewer)

    [row] = [row for row in tracker(1).view().panels[1].rows if row.title == "Lurker 1"]
    tap = tracker(1).receive(Sent(id="a-lurker-falls", control=row.quick.id, value=ON), 1, None)

    assert (tap.status, tap.secret) == ("counted", True)
    assert [row.title for row in tracker(2, [tap]).view().panels[1].rows] == ["Boss", "Lurker 1"]
    assert "Lurker" not in repr(tracker(3, [tap]).view())


def test_everyone_sees_it_once_both_battles_are_over_and_the_next_copy_is_secret_again(two_battles):
    deploy(two_battles, 1)
    deploy(two_battles, 3)
    for battle in (1, 3):
        agree_on(two_battles, ReportBattle(battle))

    told = "The bullets that Ash brought: Boss 3, Lurker 1 1, Lurker 2 1. Never deployed: Lurker 2."
    assert two_battles.log.count(told) == 2
    for seat in (2, 3, 4):
        assert models_seen(two_battles, seat) == [("Boss", 3), ("Lurker 1", 1), ("Lurker 2", 1)] * 2


def test_the_first_to_finish_meets_the_odd_player_with_a_list_that_is_secret_again():
    table, here = club(5), (1, 3, 4, 5)
    agree_on(table, ReportBattle(1))

    assert tonight.plan(table.look(), here).tables == []
    assert "Ash has not handed in" in table.refusal(AddBattle((5,), (1,)))
    assert [note.name for note in table.ruleset.reminders(table.look(), 1)] == ["Your list is back with you"]

    boss = sheet(table).cards[0].key
    table.play(EditLine(boss, TypedModel(name="Boss", cost=50, bullets=5)), 1)
    hand_in(table, 1)
    [suggested] = tonight.plan(table.look(), here).tables
    table.play(tonight.StartTonight(here, (suggested.teams,)))

    assert pairs(table) == [(1, 5), (3, 4)]
    fielded = [m for m in as_seen(table, {5})[0].of(Model, 1) if m.gang == battle_of(table, 1).list_of(1)]
    assert [(model.name, model.known_bullets.count) for model in fielded] == [("Boss", 0)]
    agree_on(table, ReportBattle(3))
    assert "The bullets that Ash brought: Boss 5," in table.log
    assert table.look().seat(5).byes == ()


def test_a_list_that_had_no_secrets_plays_again_at_once():
    table = club(5)
    agree_on(table, ReportBattle(1))

    assert [each.teams for each in tonight.plan(table.look(), (1, 2, 3, 4, 5)).tables] == [((5,), (2,))]


@pytest.mark.parametrize("how", ["call-off", "forfeit"])
@pytest.mark.parametrize(("deployed", "status"), [(True, "draft"), (False, "active")])
def test_an_unfinished_battle_gives_the_list_back_only_if_a_late_model_was_seen(how, deployed, status):
    table = club(5)
    if deployed:
        deploy(table, 1)
    table.play(ResolveUnplayed(battle=1, how=how, absent=2))

    assert table.look().gang(1).status == status


def test_a_postponed_battle_gives_back_the_copy_that_had_the_bye():
    table = club(5)
    table.play(ResolveUnplayed(battle=1, how="postpone"))
    agree_on(table, ReportBattle(2))
    hand_in(table)
    table.play(PairByHand(2, 3))
    table.play(PairByHand(4, 5))

    agree_on(table, ReportBattle(1))

    assert (table.look().gang(1).status, table.look().seat(1).byes) == ("draft", (2,))


@pytest.mark.parametrize(
    ("names", "seen"),
    [
        ("Ganger 1, *Ganger 2, Ganger 3", "Ganger 1, Ganger 2"),
        ("*Ganger 1, Ganger 3, Ganger 2", "Ganger 2, Ganger 1"),
        ("Ganger #09, *Ganger #10, Ganger #11", "Ganger #09, Ganger #10"),
        ("Thug1, *thug2, Thug3", "Thug1, thug2"),
        ("Thug I, *Thug II, Thug III, Thug IV", "Thug I, Thug II, Thug III"),
        ("Thug (A), *Thug (B), Thug (C)", "Thug (A), Thug (B)"),
        ("*Big J, Big T", "Big T"),
        ("Ganger 7, Ganger 2, *Boss", "Ganger 7, Ganger 2"),
    ],
)
def test_a_run_of_names_has_no_gap_where_a_late_model_is(names, seen):
    table = entered("punkapocalyptic", "", "")
    for name in names.split(", "):
        add(table, name=name.lstrip("*"), deploys_late=name.startswith("*"))
    add(table, 2)
    hand_in(table)
    table.play(StartCampaign())

    assert ", ".join(card.name for card in rivals_sheet(table).cards) == seen

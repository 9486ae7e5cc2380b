import random
import uuid

import pytest
from django.core.exceptions import PermissionDenied

from campaigns import undo
from campaigns.audit import audit
from campaigns.ledger import locked
from campaigns.models import Entry, Seat
from rules.core.errors import Refused
from rules.core.prompts import Answer, RollPrompt
from rules.core.records import Battle, Side
from rules.engine import queues
from rules.engine.digest import digest
from rules.games import registry
from rules.games.wasteland.battle.report import ReportBattle
from rules.games.wasteland.battle.scenarios import AddBattle
from rules.games.wasteland.map import areas
from rules.games.wasteland.roster.recruiting import FoundGang, Muster, Recruit
from rules.kit import battles, money
from rules.kit.answers import AnswerPrompt
from rules.kit.battles import ConfirmReport
from rules.kit.corrections import CorrectMoney
from rules.kit.league import lists
from rules.kit.roster import RenameGang
from rules.kit.seats import AddSeat, GoAway
from rules.kit.turns import MoveOn
from tests.club import Club


def take_back(club, name, entry, *, with_dependents=False):
    previewed = undo.Chain(club.access(name), entry).through if with_dependents else None
    return undo.undo(club.campaign, club.member(name), entry.reference, uuid.uuid4().hex, previewed=previewed)


def rolling(game):
    return any(isinstance(queue.prompt, RollPrompt) for queue in queues.open_prompts(game, 1))


def roll(club):
    prompt = queues.open_prompts(club.look(), 1)[0].prompt_id
    return club.access("player").give({"command": "answer-prompt", "prompt": prompt}, uuid.uuid4().hex)


def test_a_player_undoes_a_purchase_whatever_a_rival_has_bought_since(club):
    hire = club.give("player", Recruit("cadet"))
    club.give("rival", Recruit("goose"))

    take_back(club, "player", hire)

    game = club.look()
    assert (money.balance(game, 1), money.balance(game, 2)) == (10_000, 9_135)
    assert game.ruleset.sheet(game, 1).cards == ()
    assert audit(club.campaign) == []


def test_a_player_undoes_the_latest_first(club):
    first, second = club.give("player", Recruit("cadet")), club.give("player", Recruit("sniper"))
    assert undo.own_undoable(club.member("player"), club.access("player").entries) == {second.number}
    with pytest.raises(Refused, match="depends on that"):
        take_back(club, "player", first)

    take_back(club, "player", second)
    take_back(club, "player", first)
    assert money.balance(club.look(), 1) == 10_000


def test_nothing_is_undone_twice(club):
    hire = club.give("player", Recruit("cadet"))
    undoing = take_back(club, "player", hire)
    with pytest.raises(Refused, match="undone already"):
        take_back(club, "player", hire)
    with pytest.raises(Refused, match="cannot be undone"):
        take_back(club, "organizer", undoing)


def test_a_player_cannot_undo_a_rival_or_a_correction(club):
    for entry in (
        club.give("rival", Recruit("goose")),
        club.give("organizer", CorrectMoney("A fine", -5), 1),
    ):
        with pytest.raises(PermissionDenied):
            take_back(club, "player", entry)


def test_an_organizer_undoes_no_more_than_the_preview_showed(club):
    first, second = club.give("player", Recruit("cadet")), club.give("player", Recruit("cadet"))
    club.give("player", Recruit("cadet"))
    with pytest.raises(Refused, match="than you were shown"):
        undo.undo(club.campaign, club.member("organizer"), first.number, "key", previewed=second.number)


def test_undo_stops_at_a_checkpoint(club):
    hire = club.give("player", Recruit("cadet"))
    with locked(club.campaign) as ledger:
        ledger.checkpoint("Upgraded.")
    with pytest.raises(Refused, match="Undo stops"):
        take_back(club, "organizer", hire)
    assert audit(club.campaign) == []


def test_only_an_organizer_undoes_a_roll_and_its_dice_are_never_drawn_again(db):
    club = Club().play_until(rolling)
    first = roll(club)
    with pytest.raises(Refused, match="rolled dice"):
        take_back(club, "player", first)

    take_back(club, "organizer", first)
    second = roll(club)

    drawn = [entry.log[0].rolls[0] for entry in (first, second)]
    assert drawn[1].counter >= drawn[0].counter + len(drawn[0].faces)
    rival = club.access("rival")
    assert first in [told.entry for told in rival.tell(rival.entries)]
    assert audit(club.campaign) == []


def test_a_reopened_turn_gets_a_new_secret_and_is_held_until_an_organizer_says_to_go_on(db):
    club = Club().play_until(lambda game: game.turn == 2)
    closing = club.campaign.entries.latest("number")

    take_back(club, "organizer", closing)

    turns = list(club.campaign.turns.all())
    assert [(turn.number, turn.closed) for turn in turns] == [(0, True), (1, True), (2, True), (1, False)]
    assert len({turn.secret for turn in turns}) == 4
    now = club.client("player").get(club.url("now")).text
    assert "moving on" not in now
    assert "say to go on" in now

    club.give("organizer", CorrectMoney("A fine", -5), 1)
    with pytest.raises(Refused, match="on hold"):
        club.give("organizer", MoveOn(at_deadline=True))
    club.run_jobs()
    assert club.look().turn == 1

    club.give("organizer", MoveOn())
    club.run_jobs()
    assert club.look().turn == 2
    assert audit(club.campaign) == []


def test_an_undo_that_leaves_everyone_ready_moves_the_campaign_on(db):
    club = Club("apocalypse-z").play_until(lambda game: game.turn == 2)
    club.table.play(AddSeat())
    club.table.play(lists.FoundGang("Late", "enclave"), 3)
    club.give("player", lists.Muster())
    taken_back = club.give("player", lists.Unmuster())
    club.give("rival", lists.Muster())
    club.give("organizer", GoAway(), 3)

    take_back(club, "player", taken_back)
    club.run_jobs()

    assert club.look().state.phase == "battles"


def join_late(club):
    club.table.play(AddSeat())
    for command in (FoundGang("Latecomers", "swat"), Recruit("cadet"), Muster()):
        club.table.play(command, 3)


def test_undoing_a_roll_leaves_the_gang_of_a_latecomer_whose_grant_counted_it(db):
    club = Club().play_until(lambda game: game.turn > 1 and rolling(game))
    rolled = roll(club)
    join_late(club)

    take_back(club, "organizer", rolled)

    assert club.look().gang(3).name == "Latecomers"


def test_undoing_a_stormed_base_leaves_the_stronghold_that_another_gang_chose_meanwhile(db):
    club = Club().play_until(lambda game: game.turn == 1)
    [home] = areas.holdings(club.look(), 2)
    club.arrange(
        lambda game: battles.arrange(
            game, Battle, (Side(1), Side(2)), scenario="assault", name="Assault", block=home.key
        )
    )
    join_late(club)
    club.give("player", ReportBattle(1, result="1"))
    confirmed = club.give("rival", ConfirmReport(1))
    club.play_until(lambda game: queues.open_prompts(game, 3) == [])
    chosen = areas.holdings(club.look(), 3)

    take_back(club, "organizer", confirmed, with_dependents=True)

    assert chosen
    assert [areas.holdings(club.look(), seat) for seat in (2, 3)] == [[home], chosen]
    assert audit(club.campaign) == []


def test_undoing_an_added_battle_leaves_what_other_gangs_have_done_since(db):
    club = Club(gangs=3).play_until(lambda game: game.turn == 1)
    added = club.give("organizer", AddBattle(2, 3))
    club.give("player", RenameGang("Still Here"))

    take_back(club, "organizer", added)

    assert (club.look().name(1), battles.unsettled(club.look())) == ("Still Here", [])


def test_an_open_question_is_asked_again_as_an_undo_has_left_things(db):
    club = Club().play_until(lambda game: game.turn == 1)
    join_late(club)
    club.table.play(AddSeat())
    for command in (FoundGang("Later Still", "swat"), Recruit("cadet"), Muster()):
        club.table.play(command, 4)
    [first] = queues.open_prompts(club.look(), 3)
    block = first.prompt.default
    chosen = club.give("organizer", AnswerPrompt(first.prompt_id, Answer(choice=block)), 3)

    take_back(club, "organizer", chosen)

    assert block in [option.value for option in queues.open_prompts(club.look(), 4)[0].prompt.options]
    assert audit(club.campaign) == []


def test_an_undo_is_refused_if_it_would_leave_what_no_command_allows(club):
    renamed = club.give("player", RenameGang("Crows"))
    club.give("rival", RenameGang("Rooks"))

    with pytest.raises(Refused, match="Two gangs are called Rooks"):
        take_back(club, "player", renamed)


def test_a_player_cannot_undo_the_confirmation_that_settled_a_result(db):
    club = Club("apocalypse-z", gangs=4)
    club.play_until(lambda game: any(battle.status == "reported" for battle in battles.current(game)))
    [battle] = [each for each in battles.current(club.look()) if each.status == "reported"]
    [seat] = [side.seat for side in battle.sides if not side.agreed]
    club.campaign.members.filter(user=club.users["rival"]).update(seat=None)
    club.campaign.members.filter(user=club.users["player"]).update(
        seat=Seat.objects.get(campaign=club.campaign, key=seat)
    )
    confirmed = club.give("player", ConfirmReport(battle.key))

    with pytest.raises(Refused, match="settled a result"):
        take_back(club, "player", confirmed)


def test_the_preview_says_what_each_gang_would_lose(club):
    hire = club.give("player", Recruit("cadet", "Ada"))
    club.give("player", Recruit("cadet", "Abe"))
    club.give("rival", Recruit("goose"))

    [loss] = undo.Chain(club.access("organizer"), hire).losses()

    assert loss.seat == 1
    assert loss.what[0].startswith("Loses Ada, Abe")
    assert "To spend: 9,400 → 10,000." in loss.what


def test_a_player_is_refused_a_preview_before_the_chain_is_looked_for(club, django_assert_num_queries):
    founding, player = club.campaign.entries.get(number=4), club.access("player")

    with django_assert_num_queries(0), pytest.raises(PermissionDenied):
        undo.Chain(player, founding)


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_undoing_everything_since_restores_the_exact_state(db, ruleset):
    club = Club(ruleset, gangs=3).play_until(lambda game: game.turn == 1)
    version, before = club.campaign.version, digest(club.look())
    club.play_until(lambda game: game.turn == 3)

    since = club.campaign.entries.filter(number__gt=version, kind=Entry.Kind.COMMAND, undone_by=None)
    since = since.exclude(undo_by=Entry.Undo.NEVER)
    chance = random.Random(1)
    while left := list(since.order_by("number")):
        take_back(club, "organizer", chance.choice(left[-20:]), with_dependents=True)
    if club.look().state.held:
        club.give("organizer", MoveOn())

    assert digest(club.look()) == before
    assert audit(club.campaign) == []

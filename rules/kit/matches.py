"""Battles that players start themselves, against whoever is there."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Group, Offer, Option, refusal
from rules.core.records import Battle, Seat, Teams, gang_scope
from rules.core.values import replace
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command
from rules.engine.ruleset import OfGame, OfSeat, nothing
from rules.kit import battles, schedule, unplayed

MOST_SIDES = 12


@dataclass(frozen=True, kw_only=True)
class Matches:
    """A part of any ruleset in which a battle can be set up between gangs of somebody's choosing."""

    require_time: OfGame[None]  # refuse unless such a battle can be set up now, even by an organizer
    players_start: OfGame[bool] = schedule.is_open
    require_fit: OfSeat[None]  # refuse unless this gang can fight, other than for a battle or a question
    arrange: Callable[[AnyGame, Teams], Battle]
    begin: Callable[[AnyGame, Any], None] = nothing  # the rolls and reveals that wait for all to accept
    most_teams: int = 2
    largest_team: int = MOST_SIDES // 2
    pairing: OfGame[bool] = lambda game: False  # whether a round is half set up
    # For a club night in a campaign that has rounds, with the seats that are there
    make_way: Callable[[AnyGame, Collection[int]], None] = nothing  # take the absent out of this round
    left_over: OfSeat[None] = nothing  # for one who is there, and gets no battle
    camp: OfSeat[str] = lambda game, seat: ""  # those of one camp meet only if nothing else will do
    round_closed: OfGame[None] = nothing  # in open play, once the next has opened


def require_free(game: Game, seat: int) -> None:
    place, gang = game.peek(Seat, seat), game.peek_gang(seat)
    if place is None or gang is None or gang.status == "retired":
        raise Refused("Pick players who are in the campaign.")
    if game.seat(seat).presence != "present":
        raise Refused(f"{gang.name} is away.")
    if place.battles:
        raise Refused(f"{gang.name} has {words.a(game.ruleset.words['battle'])} to finish first.")
    if game.busy(gang_scope(seat)):
        raise Refused(f"{gang.name} has to answer its open questions first.")
    game.ruleset.part(Matches).require_fit(game, seat)


def hindrances(game: Game) -> dict[int, str]:
    """For each gang in the campaign, why it cannot start a battle now, or ""."""
    playing = (gang.seat for gang in game.gangs() if gang.status != "retired")
    return {seat: refusal(require_free, game, seat) for seat in playing}


def waits_for_a_roster(game: Game, seat: int) -> bool:
    """Whether a rival could not be played until it changes its own roster."""
    if not game.ruleset.has(Matches):
        return False
    rivals = (gang.seat for gang in game.gangs() if gang.status == "active" and gang.seat != seat)
    idle = (each for each in rivals if not game.seat(each).battles and not game.busy(gang_scope(each)))
    return any(refusal(game.ruleset.part(Matches).require_fit, game, each) for each in idle)


def require_teams(game: Game, teams: Teams, field: str) -> None:
    rules, battle = game.ruleset.part(Matches), game.ruleset.words["battle"]
    seats = [seat for team in teams for seat in team]
    if len(teams) < 2 or not all(teams):
        raise Refused("Pick at least one opponent.", field=field)
    if len(set(seats)) < len(seats):
        raise Refused(f"Nobody can be in {words.a(battle)} twice.", field=field)
    if len(teams) > rules.most_teams:
        raise Refused(
            f"This game is scored for {rules.most_teams} sides, so make that many teams.", field=field
        )
    if max(map(len, teams)) > rules.largest_team or len(seats) > MOST_SIDES:
        most = words.count(min(rules.largest_team * rules.most_teams, MOST_SIDES), "player")
        alone = ", one a side" * (rules.largest_team == 1)
        raise Refused(f"In this game {words.a(battle)} has room for {most}{alone}.", field=field)
    for seat in seats:
        if why := refusal(require_free, game, seat):
            raise Refused(why, field=field)


def start(game: Game, teams: Teams, *, declinable: bool, by: int = 0) -> None:
    """Those whom a player picks are invited. An organizer's word is enough."""
    battle = battles.find(game, game.ruleset.part(Matches).arrange(game, teams).key, Battle)
    invited = tuple(seat for seat in battle.seats if by and seat != by)
    _begin_if_accepted(game, replace(battle, declinable=declinable, additional=True, invited=invited))


def _begin_if_accepted(game: Game, battle: Battle) -> None:
    if game.put(battle).invited:
        return
    said = len(game.lines)
    game.ruleset.part(Matches).begin(game, battle)
    if game.revealed or any(line.rolls for line in game.lines[said:]):
        game.put(replace(battles.find(game, battle.key, Battle), committed=True))


def _gangs(game: Game, but: int = 0) -> tuple[Option, ...]:
    options = (Option(str(seat), game.name(seat), refusal=why) for seat, why in hindrances(game).items())
    return tuple(
        sorted((each for each in options if each.value != str(but)), key=lambda each: bool(each.refusal))
    )


class StartBattle(Command, frozen=True):
    """`teams` is a list of lists of seats. A player has to be in one; an organizer need not be.

    A form gives `against` instead, and any `allies`. Opponents fight `together`, or else each for itself.
    """

    label = "Start a battle"
    place = "start"
    needs_a_seat = False

    teams: Teams = ()
    against: tuple[int, ...] = ()
    allies: tuple[int, ...] = ()
    together: bool = False

    def given_for(self, seat: int, *, organizer: bool) -> int:
        outside = self.teams and not any(seat in team for team in self.teams)
        return 0 if organizer and outside else seat

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        rules = game.ruleset.part(Matches)
        if seat and not rules.players_start(game):
            raise Refused(f"In this campaign an organizer sets up each {game.ruleset.words['battle']}.")
        rules.require_time(game)
        if seat and (why := refusal(require_free, game, seat)):
            raise Refused(why, code="stale")  # such as by an invitation that came while the form was open

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        rules, others = game.ruleset.part(Matches), _gangs(game, but=seat)
        label = f"Start {words.a(game.ruleset.words['battle'])}"
        if all(option.refusal for option in others):
            yield cls.offer(label=label, refusal="Nobody else is free to play just now.")
            return
        help_text = "With an ally, your opponents are a team too."
        teams = [Field("allies", "On your side", "many", others, help=help_text, optional=True)]
        if rules.most_teams > 2:
            teams.append(Field("together", "You take on your opponents alone, and they are one team", "flag"))
        yield cls.offer(
            label=label,
            detail="To record one that you have just played, start it and then report it.",
            fields=(Field("against", "Against", "many", others),),
            groups=(Group("Teams", more=tuple(teams)),) if rules.largest_team > 1 and others[1:] else (),
        )

    def sides(self, game: Game, seat: int) -> Teams:
        if self.teams:
            return self.teams
        as_one = self.together or self.allies or game.ruleset.part(Matches).most_teams == 2
        return (seat, *self.allies), *([self.against] if as_one else ((each,) for each in self.against))

    def check(self, game: Game, seat: int) -> None:
        if self.teams and (self.against or self.allies):
            raise Refused("Give “teams”, or “against”, but not both.", field="teams")
        if not (seat or self.teams):
            raise Refused("Give “teams”, a list of lists of seats.", field="teams")
        teams = self.sides(game, seat)
        if seat and not any(seat in team for team in teams):
            raise Refused("A player has to be in one of the teams.", field="teams")
        require_teams(game, teams, "teams" if self.teams else "against")

    def apply(self, game: Game, seat: int) -> None:
        if seat:
            game.say(f"{game.name(seat)} starts {words.a(game.ruleset.words['battle'])}.", seat)
        declinable = game.ruleset.part(Matches).players_start(game)
        start(game, self.sides(game, seat), declinable=declinable, by=seat)


class AddBattle(Command, frozen=True):
    """`first` and `second` are the seats of the two sides."""

    label = "Add a battle"
    place = "battles"
    who = "organizer"

    first: tuple[int, ...] = ()
    second: tuple[int, ...] = ()

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        game.ruleset.part(Matches).require_time(game)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        if sum(not option.refusal for option in _gangs(game)) < 2:
            yield cls.offer(refusal="It takes two players who have no battle to finish.")
            return
        yield cls.offer(
            detail="It counts like any other, and takes the place of a bye. Tick several for a team.",
            fields=(
                Field("first", "One side", "many", _gangs(game)),
                Field("second", "Against", "many", _gangs(game)),
            ),
        )

    def check(self, game: Game, seat: int) -> None:
        require_teams(game, (self.first, self.second), "second")

    def apply(self, game: Game, seat: int) -> None:
        start(game, (self.first, self.second), declinable=schedule.is_open(game))


class AcceptBattle(battles.BattleCommand, frozen=True):
    """Reporting it, or confirming its report, accepts it too."""

    label = "Accept"

    @classmethod
    def suits(cls, game: Game, battle: Battle, seat: int) -> None:
        super().suits(game, battle, seat)
        if seat not in battle.invited:
            raise Refused("You are in it already.", code="stale")

    @classmethod
    def offer_for(cls, game: Game, battle: Battle) -> Offer:
        return cls.offer(rests_on={"Battle": battles.title(game, battle)})  # an undo can free its number

    def apply(self, game: Game, seat: int) -> None:
        battle = self.subject(game)
        game.binding = True  # or undoing it would be a way to decline what has been played
        game.say(f"{game.name(seat)} accepts {battles.title(game, battle)}.", seat)
        _begin_if_accepted(
            game, replace(battle, invited=tuple(each for each in battle.invited if each != seat))
        )


def _has_asked(battle: Battle, seat: int) -> bool:
    return not set(battle.calling_off).isdisjoint(battle.team_of(seat))


class DeclineBattle(battles.BattleCommand, frozen=True):
    """A team that has not accepted always can. Once two have, any side can until it is under way.

    Its starter's team can withdraw it for as long as no other has accepted. Once anything has been shown or
    rolled for it, this only asks, and the last team to ask calls it off.
    """

    label = "Decline"
    statuses = ("open", "reported", "disputed")

    @classmethod
    def suits(cls, game: Game, battle: Battle, seat: int) -> None:
        super().suits(game, battle, seat)
        if not battle.declinable:
            raise Refused("This one is part of the schedule, so only an organizer can call it off.")
        taken_on = [team for team in battle.parties if not set(team) <= set(battle.invited)]
        if len(taken_on) < 2 or battle.team_of(seat) not in taken_on:
            return
        if battle.status != "open":
            raise Refused("It has been reported. If it was not played, dispute the report.", code="stale")
        if game.under_way(battle.key):
            raise Refused("It is under way. Report it, or ask an organizer to call it off.")
        if _has_asked(battle, seat):
            raise Refused("Your side has asked already. It is waiting for the others.", code="stale")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for offer in super().offers(game, seat):
            invited = battles.find(game, int(offer.fixed["battle"]), Battle).invited
            yield (
                replace(offer, label="Withdraw")
                if offer.label == cls.label and seat not in invited
                else offer
            )

    @classmethod
    def offer_for(cls, game: Game, battle: Battle) -> Offer:
        title, label, detail = battles.title(game, battle), "Decline" if battle.invited else "Call it off", ""
        if battle.calling_off:
            label = "Agree to call it off"
            detail = f"Asked for by {words.listing(map(game.name, battle.calling_off))}."
        elif unplayed.takes_every_team(battle):
            label = "Ask to call it off"
            detail = "Something has been shown or rolled for it, so every side has to agree."
        return cls.offer(
            label=label,
            detail=detail,
            warning=f"Call off {title}? Nothing is won or lost.",
            rests_on={"Battle": title, "Report": battle.outcome},
        )

    def apply(self, game: Game, seat: int) -> None:
        if (battle := self.subject(game)).outcome:  # so that an organizer can make it stand after all
            game.say(f"{game.name(seat)} declines it, though it was reported as: {battle.outcome}", seat)
        why = "every side agreed" if battle.calling_off else f"{game.name(seat)} declined"
        unplayed.back_out(game, battle, seat, why)


class PlayAfterAll(battles.BattleCommand, frozen=True):
    """Takes back asking to call a battle off, which the others could else agree to when they are losing."""

    label = "Play it after all"

    @classmethod
    def suits(cls, game: Game, battle: Battle, seat: int) -> None:
        super().suits(game, battle, seat)
        if not _has_asked(battle, seat):
            raise Refused("Your side has not asked to call it off.", code="stale")

    def apply(self, game: Game, seat: int) -> None:
        battle = self.subject(game)
        asking = tuple(each for each in battle.calling_off if each not in battle.team_of(seat))
        game.put(replace(battle, calling_off=asking))
        game.say(f"{game.name(seat)} will play {battles.title(game, battle)} after all.", seat)


def answer(game: Game, seat: int, chance: Random) -> Command | None:
    """A bot's, to an invitation."""
    for battle in battles.current(game, seat) if seat and game.seat(seat).presence == "present" else ():
        if seat in battle.invited and battle.status == "open":
            return (DeclineBattle if chance.random() < 0.1 else AcceptBattle)(battle.key)
    return None


def bot(game: Game, seat: int, chance: Random) -> StartBattle | None:
    """Mostly one against one, and now and then with more."""
    if not schedule.is_open(game) or refusal(StartBattle.ready, game, seat):
        return None
    free = [other for other, why in hindrances(game).items() if not why and other != seat]
    first, *more = chance.sample(free, min(chance.choice((1, 1, 1, 2, 3)), len(free))) or [0]
    return StartBattle(against=(first, *more[:1]), allies=tuple(more[1:])) if first else None

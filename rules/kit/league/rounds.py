"""A round: lists are handed in and locked, players are paired, and battles are fought."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from rules.core import words
from rules.core.display import Note, Phase, Task, strip
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import ENDED, MUSTER, Gang, Seat
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.kit import battles, open_play, pairing, schedule, start, turns, unplayed
from rules.kit.freeform.lines import Entry
from rules.kit.league import lists, records
from rules.kit.league.game import Game, coming_round, league_of
from rules.kit.league.records import BATTLES, LISTS, PAIRING, Battle

ROUND_ROBIN, BY_HAND = "round robin", "by hand"
WAITS = "The round waits for lists that have been begun, and for no others."


def _present(game: Game, status: str) -> list[Gang]:
    return [game.gang(seat.key) for seat in game.scan(Seat) if _is(game, seat, status)]


def _is(game: Game, seat: Seat, status: str) -> bool:
    gang = game.peek(Gang, seat.gang, seat.key)
    return gang is not None and gang.status == status and game.seat(seat.key).presence == "present"


def _awaited(game: Game, seat: int) -> bool:
    """Those whom an organizer has passed over are waited for only if there is no round without them."""
    return game.state.phase == LISTS and (
        game.seat(seat).done_turn < game.turn or len(_present(game, "ready")) < 2
    )


def unpaired(game: Game) -> list[int]:
    return [gang.seat for gang in _present(game, "active") if gang.seat in game.state.unpaired]


def due(game: Game) -> bool:
    if schedule.is_open(game):
        return game.state.phase == LISTS and open_play.due(game)
    if game.state.phase == LISTS:
        drafting = (seat.key for seat in game.scan(Seat) if _is(game, seat, "draft"))
        return not any(_awaited(game, seat) for seat in drafting) and len(_present(game, "ready")) > 1
    if game.state.phase == PAIRING:
        return game.setting("pairing") != BY_HAND or len(unpaired(game)) < 2
    return game.state.phase == BATTLES and not battles.current(game)


def advance(game: Game) -> None:
    game.fetch(Entry)
    if schedule.is_open(game):
        open_play.next_round(game)
    elif game.state.phase == BATTLES:
        open_round(game)
    elif game.state.phase == PAIRING:
        pair_the_rest(game)
    elif not lists.return_illegal(game):
        lock(game, [gang.seat for gang in _present(game, "ready")])
        if game.setting("pairing") != BY_HAND:
            pair_the_rest(game)


def open_round(game: Game) -> None:
    game.put(replace(game.state, turn=game.turn + 1, phase=LISTS))
    game.say(f"Round {game.turn} opens. {league_of(game).terms(game, game.turn)}", event="turn-opened")
    for battle in battles.current(game):
        if unplayed.missing(game, battle) and _set_in(game, battle.key) == game.turn - 1:
            # Going away can end a round on the spot, before the other side has reported what was played.
            unplayed.postpone(game, battle)
    unplayed.take_up_postponed(game)
    for gang in game.gangs():
        if gang.status != "retired":
            lists.renew(game, gang.seat)


def _set_in(game: Game, key: int) -> int:
    """The round whose lists a battle is fought with."""
    battle = battles.find(game, key, Battle)
    fielded = game.peek(records.Gang, battle.lists[0], battle.seats[0])
    return fielded.round if fielded else 0


def lock(game: Game, here: Collection[int]) -> None:
    playing = [gang for gang in _present(game, "ready") if gang.seat in here]
    game.put(replace(game.state, phase=PAIRING, unpaired=tuple(gang.seat for gang in playing)))
    for gang in playing:
        game.put(replace(gang, status="active", round=game.turn))
        league_of(game).locked(game, gang.seat)
    game.say(f"The lists for round {game.turn} are locked.")
    for seat in (gang.seat for gang in game.gangs() if gang.status in ("draft", "ready")):
        game.change_gang(seat, round=game.turn + 1)
        game.say(f"{game.name(seat)} sits out round {game.turn}.", seat)
    agreed = game.state.from_paper
    for first, second in agreed:
        if {first, second} <= set(unpaired(game)):
            pair(game, first, second)
        else:
            game.say(f"{game.name(first)} v {game.name(second)} lapses, for want of a list.")
    if agreed:
        game.put(replace(game.state, from_paper=()))


def players(game: Game) -> list[pairing.Player]:
    """Those still to be paired, best first."""
    waiting = unpaired(game)
    return [player for player in _everyone(game) if player.seat in waiting]


def _everyone(game: Game) -> list[pairing.Player]:
    met = defaultdict[int, list[int]](list)
    for battle in game.everything(Battle):
        for seat in battle.seats if battle.status != "called-off" else ():
            met[seat] += battle.rivals(seat)
    return [
        pairing.Player(
            row.seat,
            row.figures[0],
            (*met[row.seat], *(pairing.BYE for _ in game.seat(row.seat).byes)),
            league_of(game).camp(game, row.seat),
        )
        for row in turns.standings(game)
    ]


def pair(game: Game, first: int, second: int) -> None:
    rest = tuple(seat for seat in game.state.unpaired if seat not in (first, second))
    game.put(replace(game.state, unpaired=rest))
    if second != pairing.BYE:
        league_of(game).set_battle(game, ((first,), (second,)))
        return
    seat = game.seat(first)
    game.put(replace(seat, byes=(*seat.byes, game.turn)))
    points = words.count(game.number("win-points"), "point")
    game.say(f"{game.name(first)} has the bye, which is worth {points}.", first)


def pair_the_rest(game: Game) -> None:
    everyone, waiting = _everyone(game), unpaired(game)
    here = [player for player in everyone if player.seat in waiting]
    if game.setting("pairing") == ROUND_ROBIN:
        pairs = pairing.round_robin(here, [player for player in everyone if player.seat not in waiting])
    else:
        pairs = pairing.swiss(here)
    for first, second in pairs:
        pair(game, first, second)
    game.put(replace(game.state, phase=BATTLES, unpaired=()))


def task(game: Game, seat: int) -> Task | None:
    league, gang = league_of(game), game.peek_gang(seat)
    if gang is None or gang.status == "retired":
        return Task("Enter the league", f"Name your {game.ruleset.words['gang']}.", "gang", holds_turn=False)
    number = coming_round(game)
    if schedule.is_open(game) and game.turn and gang.status == "ready":
        return open_play.task(game, league.terms(game, number))
    if gang.status != "draft":
        return None
    if schedule.is_open(game):
        return Task("Hand in your list", league.terms(game, number), "gang", holds_turn=False)
    return Task(
        f"Hand in your list for round {number}", league.terms(game, number), "gang", 0, _awaited(game, seat)
    )


def hurry(game: Game, seat: int) -> None:
    if league_of(game).problems(game, seat):
        game.put(replace(game.seat(seat), done_turn=game.turn))
        game.say(f"{game.name(seat)} has no legal list, and round {game.turn} can go on without it.", seat)
    else:
        lists.hand_in(game, seat)


def phases(game: Game, seat: int) -> tuple[Phase, ...]:
    if schedule.is_open(game):
        return open_play.phases(game, seat)
    phase, gang = game.state.phase, game.peek_gang(seat)
    reached = {PAIRING: 1, BATTLES: 2, ENDED: 3}.get(phase, 0)
    if seat and phase != ENDED:
        reached = {"ready": 1, "active": reached}.get(gang.status, 0) if gang else 0
        if reached == 2 and not battles.current(game, seat):
            reached = 3
    return strip(("Lists", "Pairing", "Battles"), reached)


def reminders(game: Game, seat: int) -> Iterator[Note]:
    gang, phase = game.peek_gang(seat), game.state.phase
    if gang is None or phase == ENDED:
        return
    if schedule.is_open(game) and game.turn:
        if gang.status == "ready":
            yield Note(
                "Your list is in", "It is locked as a battle starts. To change it first, take it back."
            )
        return
    if gang.status in ("draft", "ready") and phase in (PAIRING, BATTLES):
        earlier = (each for each in game.scan(records.Gang, seat) if each.key != gang.key)
        if not any(each.round == game.turn and each.founded_after == gang.founded_after for each in earlier):
            yield Note(f"You sit out round {game.turn}", "Its lists were locked without yours.")
        elif gang.status == "draft":
            yield Note(
                "Your list is back with you",
                "Its secrets are out, so change what you like. "
                "Once you hand it in, you can be given another battle in this round.",
            )
    if gang.status == "ready":
        when = "an organizer starts the league" if phase == MUSTER else "every list for it is in"
        yield Note(f"Your list for round {coming_round(game)} is in", f"It is paired once {when}.")
    elif seat in game.state.unpaired:
        yield Note("Your list is locked", "An organizer is pairing this round by hand.")
    elif game.turn in game.seat(seat).byes:
        yield Note("You have the bye this round", "It is worth as much as a win.", "good")


class StartCampaign(Command, frozen=True):
    label = "Start round 1"
    place = "turn"
    who = "organizer"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if game.state.phase != MUSTER:
            raise Refused("The league has started.", code="stale")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        count, missing = len(_present(game, "ready")), start.not_ready(game)
        waits = missing and ("They can join late." if schedule.is_open(game) else WAITS)
        yield cls.offer(
            label="Start open play" if schedule.is_open(game) else cls.label,
            detail=f"{words.count(count, 'list')} handed in. {missing} {waits}".strip(),
            warning=missing and f"{missing} Start all the same?",
            refusal="" if count > 1 else "It takes two lists that are handed in.",
        )

    def check(self, game: Game, seat: int) -> None:
        if len(_present(game, "ready")) < 2:
            raise Refused("It takes two lists that are handed in.")

    def apply(self, game: Game, seat: int) -> None:
        open_round(game)


class Pairing(Command, frozen=True):
    place = "turn"
    who = "organizer"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if game.state.phase != PAIRING or len(unpaired(game)) < 2:
            raise Refused("Nobody is waiting to be paired.", code="stale")


class PairByHand(Pairing, frozen=True):
    label = "Pair two players"

    first: int
    second: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        waiting = players(game)
        options = tuple(
            Option(str(player.seat), game.name(player.seat), cls.form(game, player)) for player in waiting
        )
        first, second = map(str, pairing.swiss(waiting)[0])
        yield cls.offer(
            button="Pair these two",
            detail="Whoever is left over has the bye." if len(waiting) % 2 else "",
            fields=(
                Field("first", "Who plays?", "choice", options, first),
                Field("second", "Against", "choice", options, second),
            ),
        )

    @staticmethod
    def form(game: Game, player: pairing.Player) -> str:
        met = [game.name(seat) if seat else "the bye" for seat in dict.fromkeys(player.met)]
        facts = [
            words.count(player.points, "point"),
            player.camp,
            f"has had {words.listing(met)}" * bool(met),
        ]
        return " · ".join(filter(None, facts))

    def check(self, game: Game, seat: int) -> None:
        for field, given in (("first", self.first), ("second", self.second)):
            if given not in unpaired(game):
                raise Refused("Pick a player who is still waiting to be paired.", field=field)
        if self.first == self.second:
            raise Refused("Pick two different players.", field="second")

    def apply(self, game: Game, seat: int) -> None:
        pair(game, self.first, self.second)


class PairTheRest(Pairing, frozen=True):
    label = "Pair the rest by Swiss"

    def apply(self, game: Game, seat: int) -> None:
        game.fetch(Entry)
        pair_the_rest(game)


def organizers_tasks(game: Game) -> Iterator[str]:
    if game.state.phase == PAIRING and not due(game):
        yield f"Pair round {game.turn}"

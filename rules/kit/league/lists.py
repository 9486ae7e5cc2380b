"""A player's list: entering the league, handing it in, and the fresh copy for each round."""

from collections.abc import Iterator

from rules.core import words
from rules.core.display import Note, Section
from rules.core.errors import Refused
from rules.core.offers import Field, Offer
from rules.core.values import replace
from rules.engine.game import AnyGame
from rules.engine.inputs import Command
from rules.kit import founding, roster, schedule
from rules.kit.freeform.lines import TYPED, Entry, Form, form_of
from rules.kit.league.game import Game, coming_round, league_of, lines
from rules.kit.league.records import Battle, Gang


class ListForm(Form):
    def require_open(self, game: AnyGame, seat: int) -> None:
        gang = game.gang(seat)
        if gang.status == "ready":
            raise Refused("This list has been handed in. Take it back to change it.")
        if gang.status == "active":
            until = "its battle" if schedule.is_open(game) else f"round {gang.round}"
            raise Refused(f"This list is locked until {until} is over.")
        if gang.status == "retired":
            raise Refused("This player has left the league.")


def hand_in(game: Game, seat: int) -> None:
    gang = game.change_gang(seat, status="ready")
    when = "" if schedule.is_open(game) else f" for round {gang.round}"
    game.say(f"{gang.name} hands in its list{when}.", seat)


def return_illegal(game: Game) -> bool:
    """Give back the lists that a change of settings or scenario has made illegal. Says if there were any."""
    game.fetch(Entry)
    illegal = [
        gang for gang in game.gangs() if gang.status == "ready" and league_of(game).problems(game, gang.seat)
    ]
    for gang in illegal:
        game.put(replace(gang, status="draft"))
        game.say(f"{gang.name} gets its list back, since it is no longer legal.", gang.seat, tone="bad")
    return bool(illegal)


def renew(game: Game, seat: int) -> None:
    """A list that was locked is kept as it was, and the seat goes on with a copy."""
    last = game.gang(seat)
    if last.status != "active":
        game.put(replace(last, round=game.turn))
        return
    game.put(replace(last, status="retired"))
    fresh = game.put(replace(last, key=game.next_key(seat), status="draft", round=game.turn))
    game.put(replace(game.seat(seat), gang=fresh.key))
    for line in lines(game, seat, last.key, Entry):
        copy = replace(line, key=form_of(game).new_key(game, seat), gang=fresh.key, was=line.first_key)
        game.put(league_of(game).redrafted(game, copy))


def earlier(game: Game, seat: int) -> Iterator[Section]:
    """The last list that was fielded, which a postponed battle is still fought with."""
    league, present = league_of(game), game.seat(seat).gang
    for gang in [gang for gang in game.of(Gang, seat) if gang.key != present][-1:]:
        cards = (league.card(game, line) for line in lines(game, seat, gang.key, Entry))
        notes = tuple(
            Note(card.name, " · ".join(filter(None, [card.title, f"{card.value} pts", gear])))
            for card in cards
            for gear in [", ".join(note.name for note in (*card.gear, *card.badges))]
        )
        if notes:
            yield Section(f"The list for round {gang.round}", notes)


class FoundGang(founding.FoundGang, frozen=True):
    label = "Enter the league"

    faction: str = ""

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        league = league_of(game)
        name = Field("name", f"{game.ruleset.words['gang'].capitalize()} name", "text")
        yield cls.offer(
            detail=league.terms(game, coming_round(game)), fields=(name, league.faction_field(game))
        )

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        league_of(game).faction(game, self.faction)

    def apply(self, game: Game, seat: int) -> None:
        league = league_of(game)
        fields = {
            "faction": league.faction(game, self.faction),
            "round": coming_round(game),
            **league.new_gang,
        }
        game.say(f"{roster.found_gang(game, seat, self.name, **fields).name} enters the league.", seat)


class ChangeFaction(Command, frozen=True):
    label = "Change faction"
    place = "gang"

    faction: str = ""

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        form_of(game).require_open(game, seat)

    @staticmethod
    def from_the_book(game: Game, seat: int) -> list[Entry]:
        return [line for line in roster.everyone(game, seat, Entry) if line.profile != TYPED]

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        lost = len(cls.from_the_book(game, seat))
        yield cls.offer(
            warning=f"This takes {words.count(lost, 'unit')} off the list. Go ahead?" if lost else "",
            fields=(replace(league_of(game).faction_field(game), value=game.gang(seat).faction),),
        )

    def check(self, game: Game, seat: int) -> None:
        if league_of(game).faction(game, self.faction) == game.gang(seat).faction:
            raise Refused("That is its faction already.", field="faction")

    def apply(self, game: Game, seat: int) -> None:
        for line in self.from_the_book(game, seat):
            game.delete(line)
        game.change_gang(seat, faction=league_of(game).faction(game, self.faction))
        game.say(f"{game.name(seat)} changes its faction.", seat)


class Muster(founding.Muster, frozen=True):
    label = "Hand in the list"

    @staticmethod
    def require_open(game: Game, seat: int) -> None:
        form_of(game).require_open(game, seat)

    @staticmethod
    def problems(game: Game, seat: int) -> list[str]:
        return league_of(game).problems(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        if schedule.is_open(game):
            yield cls.offer(detail="Others can then start a battle with you. It is shown once you accept.")
        else:
            yield cls.offer(
                detail="You can take it back until the last list is in. Then it is locked for the round."
            )

    def apply(self, game: Game, seat: int) -> None:
        hand_in(game, seat)


class SameAgain(Muster, frozen=True):
    """Saves a visit to the builder, for a player who keeps the last round's list."""

    label = "Hand in the list as it stands"
    place = "now"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        super().ready(game, seat)
        if len(game.of(Gang, seat)) < 2:
            raise Refused("This is a first list. Hand it in from the builder.")


class Unmuster(Command, frozen=True):
    label = "Take the list back"
    place = "gang"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if game.gang(seat).status != "ready":
            raise Refused("A list can be taken back only between handing it in and its being locked.")

    def apply(self, game: Game, seat: int) -> None:
        game.change_gang(seat, status="draft")
        game.say(f"{game.name(seat)} takes its list back.", seat)


def violations(game: Game) -> Iterator[str]:
    fielded = [(seat, battle.list_of(seat)) for battle in game.everything(Battle) for seat in battle.seats]
    waiting = [
        (seat, each.list_of(seat)) for each in game.everything(Battle) if not each.over for seat in each.seats
    ]
    if len(set(waiting)) < len(waiting):
        yield "A list is in two battles at once"
    for seat, key in fielded:
        if (gang := game.peek(Gang, key, seat)) is None or gang.status in ("draft", "ready"):
            yield f"{game.name(seat)} has a battle with a list that is not locked"

"""Hired guns: hiring, keeping them on, and first pick when there are too few."""

from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option, refusal
from rules.core.prompts import ChoosePrompt, Prompt, Reply
from rules.core.values import replace
from rules.engine.inputs import Command, Steps
from rules.games.underhive.book.currencies import CREDITS, quarters
from rules.games.underhive.book.schema import HiredGun
from rules.games.underhive.display import profiles
from rules.games.underhive.game import FighterStep, Game
from rules.games.underhive.records import Fighter
from rules.games.underhive.roster import ranks
from rules.games.underhive.roster.holdings import hirelings, playing
from rules.games.underhive.turn import timing
from rules.kit import gear, money

MOST_MODELS = 99


def release(game: Game, hireling: Fighter) -> None:
    """What it was lent goes back to the stash."""
    for item in gear.carried(game, hireling):
        gear.move(game, item, None)
    game.delete(hireling)


def require_place(game: Game, seat: int, gun: HiredGun) -> None:
    hired = hirelings(game, seat)
    if len(hired) >= gun.together or any(each.profile != gun.id for each in hired):
        raise Refused("A gang may have one hired gun, or two Scum.", field="gun")


def claim(game: Game, seat: int, gun: HiredGun) -> Fighter | None:
    """In a shortage, the rival's hired gun that this gang has first pick of. Refuses if there is none."""
    if (supply := game.state.hired_guns.get(gun.id)) is None:
        return None
    game.fetch(Fighter)
    taken = [each for gang in playing(game) for each in hirelings(game, gang.seat) if each.profile == gun.id]
    if len(taken) < supply:
        return None

    def last_hired(employer: int) -> int:
        return game.gang(employer).last_hired.get(gun.id, 0)

    for rival in sorted(taken, key=lambda each: last_hired(each.seat)):
        committed = rival.fights or refusal(timing.require_calm, game, rival.seat)
        if not committed and last_hired(rival.seat) < last_hired(seat):
            return rival
    raise Refused(f"No {gun.name} is free, and this gang does not have first pick.", field="gun")


def take_on(game: Game, seat: int, gun: HiredGun, name: str, notes: str) -> Fighter:
    """Paying is up to the caller."""
    hireling = Fighter(
        seat=seat,
        name=ranks.new_name(game, seat, name),
        key=game.next_key(seat),
        gang=game.seat(seat).gang,
        profile=gun.id,
        title=gun.name,
        cost=quarters(gun.hire),
        stats=dict(gun.stats),
        hired=True,
        notes=words.typed(notes, "notes", "A note", 200) if notes.strip() else "",
    )
    return game.put(hireling)


class HireGun(Command, frozen=True):
    label = "Hire"
    place = "build"

    gun: str
    name: str = ""
    notes: str = ""

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_in_play(game, seat)
        if not game.seat(seat).battles:
            raise Refused("Hired guns are taken on once the gang has a fight to play.")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        options = tuple(
            Option(
                gun.id,
                gun.name,
                f"{profiles.hired_gun_text(gun)} {CREDITS.show(quarters(gun.keep))} to keep on.",
                CREDITS.show(quarters(gun.hire)),
                refusal(cls(gun.id).check, game, seat),
                stats=profiles.stat_line(gun.stats),
            )
            for gun in game.book.hired_guns.values()
        )
        notes = Field(
            "notes",
            "Notes",
            "text",
            help="A Wyrd's cards, or a Bounty Hunter's weapons and skills.",
            optional=True,
        )
        yield cls.offer(
            label="Hire a gun for this fight",
            detail="One hired gun, or two Scum.",
            fields=(Field("gun", "Who?", "choice", options), notes),
        )

    def check(self, game: Game, seat: int) -> None:
        if (gun := game.book.hired_guns.get(self.gun)) is None:
            raise Refused("Pick one of the hired guns that are listed.", field="gun")
        require_place(game, seat, gun)
        money.afford(game, seat, quarters(gun.hire), gun.name)
        claim(game, seat, gun)

    def apply(self, game: Game, seat: int) -> None:
        gun = game.book.hired_guns[self.gun]
        if rival := claim(game, seat, gun):
            release(game, rival)
            why = f"{game.name(seat)} has first pick of the {gun.name}; {game.name(rival.seat)} is repaid."
            money.earn(game, rival.seat, rival.cost, why)
        hireling = take_on(game, seat, gun, self.name, self.notes.strip() or _cards(game, gun))
        money.pay(game, seat, hireling.cost, f"{game.name(seat)} hires {hireling.name} ({gun.name}).")


def _cards(game: Game, gun: HiredGun) -> str:
    deck, drawn = list(game.book.skill_classes["psy"].deck), []
    for _ in range(min(gun.psyker_cards, len(deck))):
        drawn.append(game.pick(deck))
        deck.remove(drawn[-1])
    return words.listing(drawn) if drawn else ""


class KeepHiredGun(FighterStep, frozen=True):
    def fee(self, game: Game) -> int:
        return quarters(game.book.hired_guns[self.subject(game).profile].keep)

    def ask(self, game: Game) -> Prompt | None:
        hireling, fee = self.subject(game), self.fee(game)
        if fee > money.balance(game, self.seat):
            return None
        return ChoosePrompt(
            seat=self.seat,
            title=f"Keep {hireling.name} the {hireling.title} for another fight?",
            options=(Option("keep", "Keep", price=CREDITS.show(fee)), Option("release", "Let go")),
            default="release",
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        hireling, name = self.subject(game), game.name(self.seat)
        if reply.text == "keep":
            money.pay(game, self.seat, self.fee(game), f"{name} keeps {hireling.name} on.")
        else:
            release(game, hireling)
            game.say(f"{hireling.name} the {hireling.title} leaves {name}.", self.seat)
        return None


class LimitHiredGuns(Command, frozen=True):
    """A kind that is left out has no limit."""

    label = "Limit the hired guns"
    place = "campaign"
    who = "organizer"

    models: dict[str, int] = {}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        supply = game.state.hired_guns
        fields = tuple(
            Field(
                f"models.{gun.id}", gun.name, "number", (), supply.get(gun.id), 0, MOST_MODELS, optional=True
            )
            for gun in game.book.hired_guns.values()
        )
        yield cls.offer(
            detail="How many models the club has; empty means plenty. The last to hire one gets first pick.",
            fields=fields,
        )

    def check(self, game: Game, seat: int) -> None:
        for gun, number in sorted(self.models.items()):
            if gun not in game.book.hired_guns:
                raise Refused("That is not one of the hired guns.", field="models")
            if not 0 <= number <= MOST_MODELS:
                raise Refused(f"Enter from 0 to {MOST_MODELS} models.", field=f"models.{gun}")

    def apply(self, game: Game, seat: int) -> None:
        game.put(replace(game.state, hired_guns=self.models))
        guns = game.book.hired_guns
        limits = [f"{guns[gun].name} {number}" for gun, number in sorted(self.models.items())]
        game.say(f"Hired guns: {', '.join(limits) or 'plenty of each'}.")

"""Each player's force: a roster that is typed in, and its three tallies."""

from collections.abc import Iterator

from rules.core import words
from rules.core.currency import POINTS
from rules.core.display import Sheet, Standing, Stat
from rules.core.errors import Refused
from rules.core.offers import Field, Offer
from rules.engine.game import Game
from rules.games.uprising.records import TALLIES
from rules.kit import founding, money, roster
from rules.kit.freeform import cards
from rules.kit.freeform.lines import Entry, Form

FORCE = "force"  # the one faction
STATS = {"m": "M", "a": "A", "h": "H"}
NOBODY = "A force needs at least one model."


class ForceForm(Form):
    """The arc has no force rules, so a roster can change from game to game."""

    def require_open(self, game: Game, seat: int) -> None:
        if game.gang(seat).status == "retired":
            raise Refused("This force has left the campaign.")


def sheet(game: Game, seat: int) -> Sheet:
    entries, drafting = roster.everyone(game, seat, Entry), game.gang(seat).status == "draft"
    standing = [entry for entry in entries if entry.alive]
    size = (Stat("Points", POINTS.figure(cards.total(standing))), Stat("Models", str(len(standing))))
    tallies = tuple(Stat(tally.name, str(money.balance(game, seat, tally.id))) for tally in TALLIES)
    return Sheet(
        faction="Against the uprising",
        figures=size if drafting else (*tallies, size[0]),
        cards=tuple(cards.card(game, entry) for entry in standing),
        former=tuple(cards.card(game, entry) for entry in entries if not entry.alive),
        problems=(NOBODY,) if drafting and not standing else (),
    )


def standings(game: Game) -> list[Standing]:
    rows = []
    for gang in game.gangs():
        tallies = [gang.funds.get(tally.id, 0) for tally in TALLIES]
        rows.append(
            Standing(
                seat=gang.seat,
                figures=(sum(tallies), *tallies),
                record=f"{gang.won}–{gang.drawn}–{gang.lost}",
            )
        )
    return rows


class FoundGang(founding.FoundGang, frozen=True):
    label = "Raise the force"

    faction: str = FORCE

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(
            detail="Bring whatever models you like, and type them in.",
            fields=(Field("name", "Name", "text"),),
        )

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        if self.faction != FORCE:
            raise Refused("The uprising has no factions to choose from.", field="faction")

    def apply(self, game: Game, seat: int) -> None:
        game.say(f"{roster.found_gang(game, seat, self.name, faction=FORCE).name} joins the fight.", seat)


class Muster(founding.Muster, frozen=True):
    label = "The force is ready"

    @staticmethod
    def require_open(game: Game, seat: int) -> None:
        if not founding.drafting(game, seat):
            raise Refused("This force has reported for duty already.", code="stale")

    @staticmethod
    def problems(game: Game, seat: int) -> list[str]:
        return [] if roster.living(game, seat, Entry) else [NOBODY]

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(detail="You can still change the roster between games.")

    def apply(self, game: Game, seat: int) -> None:
        self.join(game, seat)
        game.say(
            f"{game.name(seat)} musters {words.count(len(roster.living(game, seat, Entry)), 'model')}.",
            seat,
        )

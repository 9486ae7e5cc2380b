"""Bringing models into view: as the list is locked, as they deploy, and when the battle is over."""

from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.values import replace
from rules.games.punkapocalyptic.game import Game
from rules.games.punkapocalyptic.numbering import dealt_again
from rules.games.punkapocalyptic.records import Battle, Model
from rules.kit import battles
from rules.kit.league import lists, matches
from rules.kit.league.game import lines

KEYS_A_LIST = 1_000


def bring_into_view(
    game: Game, seat: int, gang: int, keys: set[int], to: tuple[int, ...] = ()
) -> list[Model]:
    """Into everyone's, or only that of the seats in `to`.

    Their keys and numbered names follow on from those in view, so that no gap betrays another model.
    """
    models = lines(game, seat, gang, Model)
    coming = [model for model in models if not model.on_the_table and model.key in keys]
    staying = [model for model in models if not model.on_the_table and model.key not in keys]
    names = dealt_again([model.name for model in coming], [model.name for model in staying])
    shown, first_key = [], gang * KEYS_A_LIST + len(models) - len(names) + 1
    for place, (model, name) in enumerate(zip(coming + staying, names, strict=True)):
        if place < len(coming):
            game.delete(model)
            seen = replace(
                model, key=first_key + place, was=model.first_key, name=name, in_view=not to, seen_by=to
            )
            shown.append(game.put(seen))
        elif name != model.name:
            game.put(replace(model, name=name))
    if changes := [
        f"{model.name} goes by {name}"
        for model, name in zip(coming + staying, names, strict=True)
        if name != model.name
    ]:
        game.say(f"So that no gap gives a late model away, {words.listing(changes)}.", seat, secret=True)
    game.revealed = True
    return shown


def lock(game: Game, seat: int) -> None:
    gang = game.seat(seat).gang
    starting = {model.key for model in lines(game, seat, gang, Model) if not model.deploys_late}
    bring_into_view(game, seat, gang, starting)


def in_reserve(game: Game, battle: Battle, seat: int) -> list[Model]:
    return [model for model in lines(game, seat, battle.list_of(seat), Model) if not model.on_the_table]


def _is_committed(game: Game, battle: Battle, seat: int) -> bool:
    """To a list besides this battle's. Each starts as a copy of the last, so one would betray the other."""
    others = set(game.seat(seat).battles) - {battle.key}
    return bool(others) or game.gang(seat).status == "ready" or seat in game.state.unpaired


def _audience(game: Game, battle: Battle, seat: int) -> tuple[int, ...]:
    """Who alone may see a model deploy, or () for everyone. It never widens, or keys would show a gap."""
    private = any(model.seen_by for model in lines(game, seat, battle.list_of(seat), Model))
    return battle.seats if private or _is_committed(game, battle, seat) else ()


def _is_out(model: Model) -> bool:
    return (model.deploys_late and model.on_the_table) or bool(model.declared and model.declared.count)


def follow_up(game: Game, battle: Battle, seat: int) -> bool:
    """Declare what can be declared. Says whether secrets are out that the seat's present list shares."""
    place = game.seat(seat)
    fought = battle.status == "settled" and not battle.forfeited
    owed = tuple(dict.fromkeys([*place.undeclared, *[battle.list_of(seat)] * fought]))
    committed = not battle.over or _is_committed(game, battle, seat)
    may_yet_fight = battle.status == "called-off" and game.gang(seat).status == "active"  # if paired again
    kept = committed or may_yet_fight
    game.put(replace(place, undeclared=owed if kept else ()))
    if kept and fought:
        game.say(f"The secrets of {game.name(seat)} are kept until its next battle is over.", seat)
    for gang in () if kept else owed:
        _declare(game, seat, gang)
    fielded = sorted({*owed, battle.list_of(seat), place.gang})
    return not committed and any(_is_out(each) for gang in fielded for each in lines(game, seat, gang, Model))


def _declare(game: Game, seat: int, gang: int) -> None:
    late = bring_into_view(game, seat, gang, {model.key for model in lines(game, seat, gang, Model)})
    models = [
        game.put(replace(model, in_view=True, seen_by=(), declared=model.bullets))
        for model in lines(game, seat, gang, Model)
    ]
    loads = [f"{model.name} {model.known_bullets.count}" for model in models if model.known_bullets.count]
    held_back = f" Never deployed: {words.listing(model.name for model in late)}." if late else ""
    game.say(f"The bullets that {game.name(seat)} brought: {', '.join(loads) or 'none'}.{held_back}", seat)


class Deploy(battles.BattleCommand, frozen=True):
    label = "Deploy a model"
    at_the_table = True

    fighter: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for key in (
            battle.key
            for battle in battles.current(game, seat)
            if battle.status == "open" and not battle.invited
        ):
            if waiting := in_reserve(game, battle := battles.find(game, key, Battle), seat):
                options = tuple(Option(str(model.key), model.name, model.title) for model in waiting)
                who = "Only this battle's players see" if _audience(game, battle, seat) else "Everyone sees"
                yield cls.offer(
                    detail=f"{who} it from then on, but not its bullets.",
                    fixed={"battle": key},
                    fields=(Field("fighter", "Which?", "choice", options, options[0].value),),
                )

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        waiting = in_reserve(game, battles.find(game, self.battle, Battle), seat)
        if self.fighter not in (model.key for model in waiting):
            raise Refused("That model is not waiting to deploy.", field="fighter")

    def apply(self, game: Game, seat: int) -> None:
        battle = battles.find(game, self.battle, Battle)
        audience = _audience(game, battle, seat)
        [model] = bring_into_view(game, seat, battle.list_of(seat), {self.fighter}, audience)
        game.say(f"{game.name(seat)} deploys {model.name}.", seat, secret=bool(audience))


def after_battle(game: Game, battle: Battle) -> None:
    matches.after_battle(
        game, battle, exposed=[seat for seat in battle.seats if follow_up(game, battle, seat)]
    )


def hidden_again(game: Game, model: Model) -> Model:
    return replace(model, in_view=False, seen_by=(), declared=None)


def violations(game: Game) -> Iterator[str]:
    yield from lists.violations(game)
    unlocked = {(gang.seat, gang.key) for gang in game.gangs() if gang.status in ("draft", "ready")}
    for model in game.everything(Model):
        if model.on_the_table and (model.seat, model.gang) in unlocked:
            yield f"{model.name} is in view before its list is locked"

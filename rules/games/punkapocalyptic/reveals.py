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


def bring_into_view(game: Game, seat: int, gang: int, keys: set[int]) -> list[Model]:
    """Their keys and numbered names follow on from those in view, so that no gap betrays another model."""
    models = lines(game, seat, gang, Model)
    coming = [model for model in models if model.hidden and model.key in keys]
    staying = [model for model in models if model.hidden and model.key not in keys]
    names = dealt_again([model.name for model in coming], [model.name for model in staying])
    shown, first_key = [], gang * KEYS_A_LIST + len(models) - len(names) + 1
    for place, (model, name) in enumerate(zip(coming + staying, names, strict=True)):
        if place < len(coming):
            game.delete(model)
            shown.append(game.put(replace(model, key=first_key + place, name=name, in_view=True)))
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
    return [model for model in lines(game, seat, battle.list_of(seat), Model) if model.hidden]


def follow_up(game: Game, battle: Battle, seat: int) -> None:
    """Each list starts as a copy of the last, so none is shown while its player is committed to another."""
    place = game.seat(seat)
    fought = battle.status == "settled" and not battle.forfeited
    owed = tuple(dict.fromkeys([*place.undeclared, *[battle.list_of(seat)] * fought]))
    may_yet_fight = battle.status == "called-off" and game.gang(seat).status == "active"  # if paired again
    if place.battles or game.gang(seat).status == "ready" or seat in game.state.unpaired or may_yet_fight:
        game.put(replace(place, undeclared=owed))
        if fought:
            game.say(f"The secrets of {game.name(seat)} are kept until its next battle is over.", seat)
        return
    game.put(replace(place, undeclared=()))
    for gang in owed:
        _declare(game, seat, gang)


def _declare(game: Game, seat: int, gang: int) -> None:
    late = bring_into_view(game, seat, gang, {model.key for model in lines(game, seat, gang, Model)})
    models = [game.put(replace(model, declared=model.bullets)) for model in lines(game, seat, gang, Model)]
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
            if waiting := in_reserve(game, battles.find(game, key, Battle), seat):
                options = tuple(Option(str(model.key), model.name, model.title) for model in waiting)
                yield cls.offer(
                    detail="Everyone sees it from then on, but not its bullets.",
                    fixed={"battle": key},
                    fields=(Field("fighter", "Which?", "choice", options, options[0].value),),
                )

    def check(self, game: Game, seat: int) -> None:
        super().check(game, seat)
        waiting = in_reserve(game, battles.find(game, self.battle, Battle), seat)
        if self.fighter not in (model.key for model in waiting):
            raise Refused("That model is not waiting to deploy.", field="fighter")

    def apply(self, game: Game, seat: int) -> None:
        gang = battles.find(game, self.battle, Battle).list_of(seat)
        [model] = bring_into_view(game, seat, gang, {self.fighter})
        game.say(f"{game.name(seat)} deploys {model.name}.", seat)


def after_battle(game: Game, battle: Battle) -> None:
    for seat in battle.seats:
        follow_up(game, battle, seat)
    matches.after_battle(game, battle)


def has_secrets(game: Game, seat: int) -> bool:
    models = lines(game, seat, game.seat(seat).gang, Model)
    return any(model.known_bullets.count or model.deploys_late for model in models)


def hidden_again(game: Game, model: Model) -> Model:
    return replace(model, in_view=False, declared=None)


def violations(game: Game) -> Iterator[str]:
    yield from lists.violations(game)
    unlocked = {(gang.seat, gang.key) for gang in game.gangs() if gang.status in ("draft", "ready")}
    for model in game.everything(Model):
        if model.in_view and (model.seat, model.gang) in unlocked:
            yield f"{model.name} is in view before its list is locked"

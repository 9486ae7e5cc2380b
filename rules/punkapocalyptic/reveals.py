"""Bringing models into view: as the list is locked, as they deploy, and when the battle is over."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rules import words
from rules.common import battles
from rules.engine.game import Game
from rules.errors import Refused
from rules.forms import Field, Offer, Option
from rules.league.lookup import lines
from rules.punkapocalyptic.records import Battle, Model
from rules.values import replace

KEYS_A_LIST = 1_000


def bring_into_view(game: Game, seat: int, gang: int, keys: set[int]) -> list[Model]:
    """Their keys and numbered names follow on from those in view, so that no gap betrays another model."""
    models = sorted(lines(game, seat, gang, Model), key=lambda model: (model.hidden, model.key not in keys))
    shown = []
    for place, (model, name) in enumerate(zip(models, _renumbered(models), strict=True), 1):
        if model.key in keys:
            game.delete(model)
            shown.append(game.put(replace(model, key=gang * KEYS_A_LIST + place, name=name, in_view=True)))
        elif name != model.name:
            game.put(replace(model, name=name))
    game.revealed = True
    return shown


def _renumbered(models: list[Model]) -> list[str]:
    """Each run such as "Scout", "Scout 2" and "Scout 3" is dealt out again, in the order given."""
    names = [model.name for model in models]
    if not any(name[-1:].isdecimal() for name in names):
        return names
    runs = defaultdict(list)
    for place, name in enumerate(names):
        runs[re.sub(r" \d+$", "", name)].append(place)
    for stem, places in runs.items():
        run = [stem, *(f"{stem} {number}" for number in range(2, len(places) + 1))]
        if sorted(run) == sorted(names[place] for place in places):
            for place, name in zip(places, run, strict=True):
                names[place] = name
    return names


def lock(game: Game, seat: int) -> None:
    gang = game.seat(seat).gang
    starting = {model.key for model in lines(game, seat, gang, Model) if not model.deploys_late}
    bring_into_view(game, seat, gang, starting)


def in_reserve(game: Game, battle: Battle, seat: int) -> list[Model]:
    return [model for model in lines(game, seat, battle.list_of(seat), Model) if model.hidden]


def declare(game: Game, battle: Battle, seat: int) -> None:
    gang = battle.list_of(seat)
    late = bring_into_view(game, seat, gang, {model.key for model in in_reserve(game, battle, seat)})
    models = [game.put(replace(model, declared=model.bullets)) for model in lines(game, seat, gang, Model)]
    loads = [f"{model.name} {model.known_bullets.count}" for model in models if model.known_bullets.count]
    held_back = f" Never deployed: {words.listing(model.name for model in late)}." if late else ""
    game.say(f"The bullets that {game.name(seat)} brought: {', '.join(loads) or 'none'}.{held_back}", seat)


class Deploy(battles.BattleCommand, frozen=True):
    label = "Deploy a model"

    fighter: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for key in (battle.key for battle in battles.current(game, seat) if battle.status == "open"):
            if waiting := in_reserve(game, battles.find(game, key, Battle), seat):
                options = tuple(Option(str(model.key), model.name, model.title) for model in waiting)
                yield cls.offer(
                    detail="Your rival sees it from then on, but not its bullets.",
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

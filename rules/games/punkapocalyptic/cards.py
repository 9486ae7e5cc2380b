"""A gang as pages show it. Everything is worked out from the records that the viewer was given."""

from collections.abc import Iterator

from rules.core import words
from rules.core.display import Card, Note, Section, Sheet, Stat
from rules.core.values import replace
from rules.games.punkapocalyptic import gangs
from rules.games.punkapocalyptic.game import Game
from rules.games.punkapocalyptic.records import Model
from rules.kit import roster
from rules.kit.freeform import cards
from rules.kit.league import lists
from rules.kit.league.game import points_limit


def _badges(model: Model) -> Iterator[Note]:
    if (bullets := model.known_bullets).count:
        secret = "" if model.declared else " Rivals cannot see them."
        yield Note(words.count(bullets.count, "bullet"), f"They cost {bullets.cost:,} pts.{secret}")
    if model.deploys_late:
        unseen = "Rivals cannot see this model until it does." if model.hidden else ""
        yield Note("Deploys late", "Only its battle's players can see it." if model.seen_by else unseen)


def card(game: Game, model: Model) -> Card:
    return replace(cards.card(game, model), value=f"{gangs.total([model]):,}", badges=tuple(_badges(model)))


def sheet(game: Game, seat: int) -> Sheet:
    gang, models = game.gang(seat), roster.everyone(game, seat, Model)
    total, limit, sections = gangs.total(models), points_limit(game), tuple(lists.earlier(game, seat))
    if gang.whole:
        left = Stat("Left", game.ruleset.currency().figure(limit - total), "bad" if total > limit else "")
        figures = (Stat("Points", f"{total:,} / {limit:,}"), left, Stat("Models", str(len(models))))
    else:
        figures = (
            Stat("Points in view", f"{total:,}"),
            Stat("Limit", f"{limit:,}"),
            Stat("In view", str(len(models))),
        )
        unseen = (
            Note("This list is private", "You will see it once it is locked for the round.")
            if gang.status in ("draft", "ready")
            else Note(
                "Bullets and late deployment", "If it has any, they stay secret until its battle is over."
            )
        )
        if not any(model.declared for model in models):
            sections = (Section("What you cannot see", (unseen,)), *sections)
    return Sheet(
        faction=gang.faction,
        figures=(*figures, Stat("Round", str(gang.round))),
        cards=tuple(card(game, model) for model in models),
        problems=tuple(gangs.problems(game, seat)) if gang.whole and gang.status == "draft" else (),
        sections=sections,
    )

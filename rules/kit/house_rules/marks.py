"""Marking house rules wherever they show. A new entry or row takes the mark along in its name."""

from rules.core.offers import Offer, Option
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.ruleset import Ruleset
from rules.kit.house_rules.variants import rules_of

MARK = " (house)"


def marked(name: str) -> str:
    return name.removesuffix(MARK) + MARK


def repriced(ruleset: Ruleset) -> set[str]:
    """The keys of the prices that have been changed."""
    rules = (rule for rule in rules_of(ruleset) if not rule.withdrawn)
    return {rule.edit["item"] for rule in rules if rule.edit["command"] == "set-house-price"}


def on_price(ruleset: Ruleset, key: str) -> str:
    return MARK if key in repriced(ruleset) else ""


def on_offer(game: Game, seat: int, offer: Offer) -> Offer:
    gang = game.peek_gang(seat) if rules_of(game.ruleset) else None
    if not (gang and (ids := _repriced_ids(game.ruleset, gang.faction))):
        return offer
    fields = tuple(replace(field, options=_on_options(ids, field.options)) for field in offer.fields)
    return replace(offer, fields=fields)


def _repriced_ids(ruleset: Ruleset, faction: str) -> set[str]:
    """Two factions may each have a profile with one id, so a faction's list is "faction:ID"."""
    keys = (key.rpartition("/") for key in repriced(ruleset))
    return {
        id for listed, _, id in keys if not listed.startswith("faction:") or listed == f"faction:{faction}"
    }


def _on_options(ids: set[str], options: tuple[Option, ...]) -> tuple[Option, ...]:
    return tuple(
        replace(option, price=marked(option.price)) if option.price and option.value in ids else option
        for option in options
    )

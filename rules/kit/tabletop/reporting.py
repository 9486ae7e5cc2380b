"""A battle's report form, with the taps in it.

Once a report has been sent, whatever it says differently from the tracker of that moment was entered by hand.
Later taps are laid over it field by field, so both are kept.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from rules.core.basis import Change, based, in_words, labelled, resting_too, text_of
from rules.core.offers import Field, Group, Offer
from rules.core.records import Battle
from rules.core.values import replace
from rules.engine import run
from rules.engine.game import Game
from rules.kit import battles
from rules.kit.tabletop.table import Table
from rules.kit.tabletop.taps import Tap

Fields = dict[str, Field]

PLACE = "report"
LEFT_OUT, UNCOUNTED = "Tapped since the report", "Taps that are not counted"


class Reporting:
    """`reported` are the taps that had arrived when the latest report was sent."""

    def __init__(self, table: Table, reported: Sequence[Tap]) -> None:
        self.table = table
        self.battle = battles.find(table.game, table.key, Battle)
        self._reported = reported

    @cached_property
    def form(self) -> Offer | None:
        """What there is to send now, or None while no report can be."""
        form = self._merged
        if form is None:
            return None
        game, sent = self.table.game, self.battle.status != "open"
        rests_on = {"A report has been sent": self.battle.outcome * sent, UNCOUNTED: self._uncounted_in_words}
        warning = f"Send it without the taps that are not counted? {self._uncounted_in_words}"
        return based(replace(_titled(game, form), rests_on=rests_on, warning=warning * bool(self.uncounted)))

    def verdict(self, offer: Offer) -> Offer:
        """An offer to agree to the report, which has to say so if that would leave taps out."""
        rests_on = {LEFT_OUT: "; ".join(map(str, self.left_out)), UNCOUNTED: self._uncounted_in_words}
        if not (missing := " ".join(filter(None, rests_on.values()))):
            return offer
        label, warning = f"{offer.label}, without those taps", f"Leave these out for good? {missing}"
        return resting_too(offer, rests_on, label=label, warning=warning)

    @property
    def missing(self) -> list[str]:
        """In words: all that agreeing to the report would leave out."""
        return [*map(str, self.left_out), *self.uncounted] * (self.battle.status != "open")

    @cached_property
    def left_out(self) -> list[Change]:
        """What later taps would change in the report that has been sent."""
        if self.battle.status == "open" or not (self._sent and self._merged):
            return []
        return list(_differences(self._sent, _titled(self.table.game, self._merged)))

    @property
    def overruled(self) -> list[Change]:
        """Where the report says something other than what had been tapped."""
        if self.battle.status == "open" or not (self._reported and self._sent and self._then):
            return []
        untapped = _fields(self._drafted([]))
        tapped = {
            name for name, field in _fields(self._then).items() if _text(field) != _text(untapped.get(name))
        }
        return list(_differences(self._then, _titled(self.table.game, self._sent), only=tapped))

    @property
    def too_late(self) -> list[str]:
        """The taps that came after the report by which the battle was settled."""
        if self.battle.status != "settled" or self.battle.forfeited:
            return []
        later = self.table.taps[len(self._reported) :]
        return [tap.said for tap in later if tap.status == "counted" and not tap.secret]

    @cached_property
    def uncounted(self) -> list[str]:
        """The taps that clash or could not be taken, and that nobody has decided on."""
        return [each.text for each in self.table.history() if each.unsettled]

    @property
    def _uncounted_in_words(self) -> str:
        return "; ".join(self.uncounted)

    @cached_property
    def _merged(self) -> Offer | None:
        if all(tap.secret for tap in self.table.taps[len(self._reported) * (self.battle.status != "open") :]):
            return self._sent
        now = self._form_for(self.table.tracker.drafted())
        if self.battle.status == "open" or not (now and self._sent):
            return now
        return _merge(self._sent, _fields(self._then), now)

    @cached_property
    def _sent(self) -> Offer | None:
        return self._form_for(self.battle)

    @cached_property
    def _then(self) -> Offer | None:
        return self._drafted(self._reported)

    def _drafted(self, taps: Sequence[Tap]) -> Offer | None:
        table = self.table
        return self._form_for(Table(table.game, self.battle.key, taps, table.viewer).tracker.drafted())

    def _form_for(self, battle: Battle) -> Offer | None:
        game = Game(self.table.game.ruleset, self.table.game.source)  # a copy, which is never saved
        game.put(battle)
        offers = run.offers(game, battle.seats[0], organizer=False, places=[PLACE])
        return next((offer for offer in offers if offer.fixed.get("battle") == battle.key), None)


def as_filled_in(form: Offer) -> dict[str, Any]:
    """The command that the form sends if nothing in it is touched."""
    data: dict[str, Any] = {"command": form.command, **form.fixed}
    for field in form.every_field:
        if field.value not in (None, "", ()):
            *parents, last = field.name.split(".")
            level = data
            for parent in parents:
                level = level.setdefault(parent, {})
            level[last] = list(field.value) if isinstance(field.value, tuple) else field.value
    return data


def _titled(game: Game, form: Offer) -> Offer:
    def titled(group: Group) -> Group:
        return replace(group, full_title=f"{group.title}, {game.name(group.seat)}") if group.seat else group

    return replace(form, groups=tuple(map(titled, form.groups)))


def _fields(form: Offer | None) -> Fields:
    return {field.name: field for field in form.every_field} if form else {}


def _text(field: Field | None) -> str:
    return text_of(field, field.value) if field else ""


def _differences(before: Offer, after: Offer, only: set[str] | None = None) -> Iterator[Change]:
    earlier = _fields(before)
    for label, field in labelled(after):
        was = _text(earlier.get(field.name))
        if was != _text(field) and (only is None or field.name in only):
            yield Change(label, in_words(field, was), in_words(field, _text(field)))


def _merge(sent: Offer, then: Fields, tracked: Offer) -> Offer:
    written, now = _fields(sent), _fields(tracked)

    def merged(fields: Sequence[Field], theirs: Sequence[Field]) -> tuple[Field, ...]:
        # A tap may bring fields of its own, such as those of a card that was found.
        new = (
            each for each in theirs if each.name not in written and _text(each) != _text(then.get(each.name))
        )
        return (*(_one(each, then.get(each.name), now.get(each.name)) for each in fields), *new)

    def group(own: Group, theirs: Group) -> Group:
        fields, dependent = merged(own.fields, theirs.fields), merged(own.then, theirs.then)
        if (
            dependent != own.then
            and _text(fields[0]) not in own.then_if
            and _text(theirs.fields[0]) in own.then_if
        ):
            fields = (theirs.fields[0], *fields[1:])  # or the tap would count for nothing
        return replace(own, fields=fields, then=dependent, more=merged(own.more, theirs.more))

    groups = (group(*pair) for pair in zip(sent.groups, tracked.groups, strict=True))
    return replace(sent, fields=merged(sent.fields, tracked.fields), groups=tuple(groups))


def _one(written: Field, then: Field | None, now: Field | None) -> Field:
    """The later tap decides a choice. Ticks are pooled, and a count that both raised takes the higher."""
    own, was, tapped = _text(written), _text(then), _text(now)
    if was == tapped:
        return written
    if written.kind == "many":
        kept, earlier, later = (set(text.split(",")) for text in (own, was, tapped))
        ticked = (kept - (earlier - later)) | (later - earlier)
        return replace(written, value=tuple(each.value for each in written.options if each.value in ticked))
    if written.kind == "number":
        start = int(was or 0)
        by_hand, by_taps = int(own or 0) - start, int(tapped or 0) - start
        # A hand entry is a total, so it may well hold what a slow phone has only now sent.
        count = start + (max(by_hand, by_taps, key=abs) if by_hand * by_taps > 0 else by_hand + by_taps)
        count = count if written.low is None else max(count, written.low)
        return replace(written, value=count if written.high is None else min(count, written.high))
    return replace(written, value=now.value if now else None)

"""One battle's table: taking a new tap, and showing the whole."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal

from rules.core.dice import Roll
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.records import Battle
from rules.core.values import Value, plain, replace
from rules.engine.game import Game
from rules.engine.secrets import Viewer, shown
from rules.kit import battles
from rules.kit.tabletop.controls import Control, Panel, Row, Score
from rules.kit.tabletop.rolls import TableRoll
from rules.kit.tabletop.taps import INSIST, NEXT_TURN, TAKE_BACK, Sent, Status, Tap, counting, withdrawn
from rules.kit.tabletop.tracker import Tabletop, Tracker

Play = Callable[[TableRoll[Any], str], tuple[Roll, ...]]  # puts a tap's roll through the ledger


class Happening(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A tap, and what came of it. A "clash" waits for somebody to insist on it, or to take it back."""

    id: str
    seat: int
    turn: int
    text: str
    status: Status | Literal["withdrawn", "lapsed", "take-back"]
    why: str = ""
    rolls: tuple[Roll, ...] = ()
    secret: bool = False

    @property
    def unsettled(self) -> bool:
        """Whether it is still to be looked at. Taking it back puts it away."""
        return self.status in ("clash", "refused", "lapsed")


class TableView(Value, frozen=True, kw_only=True):
    """Turn 0 is the set-up. `result` is how the `report` command would come out if it were given now.

    `history` is newest first, and `seen` is the id to send with taps made while looking at this.
    """

    turn: int
    last_turn: int  # 0 if there is no limit
    out_of_turns: bool = False
    scores: tuple[Score, ...] = ()
    warnings: tuple[Note, ...] = ()
    set_up: tuple[Row, ...] = ()
    panels: tuple[Panel, ...] = ()
    ending: str = ""
    result: str = ""
    report: dict[str, Any] | None = None
    history: tuple[Happening, ...]
    seen: str


class Table:
    """As one viewer sees it. `game` is censored already, and the taps pass through the same gate here."""

    def __init__(self, game: Game, battle: int, taps: Sequence[Tap], viewer: Viewer) -> None:
        self.game = game
        self.viewer = viewer
        self.taps = [tap for tap in taps if shown(tap, viewer)]
        self._ids = {tap.key for tap in taps}
        self.key = battle

    @cached_property
    def tracker(self) -> Tracker[Any]:
        battle = battles.find(self.game, self.key, Battle)
        return self.game.ruleset.part(Tabletop).tracker(self.game, battle).fold(self.taps)

    @property
    def under_way(self) -> bool:
        """Whether anything has been tapped that is more than setting up."""
        return self._show_play(self.taps)

    @property
    def has_begun(self) -> bool:
        """The same, by any side's own word: taking back a rival's taps does not make a battle unplayed."""
        by = {tap.key: tap.seat for tap in self.taps}
        return self._show_play(
            [tap for tap in self.taps if tap.control != TAKE_BACK or by.get(tap.value) == tap.seat]
        )

    def _show_play(self, taps: Sequence[Tap]) -> bool:
        tapped = {tap.control for tap in counting(taps) if not tap.secret}
        rows = (row for panel in self.tracker.panels() for row in panel.rows) if tapped else ()
        return NEXT_TURN in tapped or any(each.id in tapped for row in rows for each in row.every_control)

    # Taking a tap

    def receive(self, sent: Sent, seat: int, play: Play) -> Tap | None:
        """The tap to keep, whether or not it counts; or None if it has been taken before."""
        if sent.id in self._ids:
            return None
        turn = self.tracker.turn if sent.turn is None else min(sent.turn, self.tracker.turn)
        tap = Tap(
            key=sent.id,
            seat=seat,
            device=sent.device,
            control=sent.control,
            value=sent.value,
            answers=sent.answers,
            turn=turn,
        )
        try:
            if tap.control == TAKE_BACK:
                tap = self._take_back(tap)
            elif self.tracker.battle.over:
                raise Refused("The battle had been settled.")
            else:
                tap = self._insisted(tap) if tap.control == INSIST else tap
                tap = (not tap.settles and self._collision(tap, sent.seen)) or self._counted(tap, sent, play)
        except Refused as refused:
            # Only its sender sees it, since its words may give a secret away.
            said = " ".join(sent.words.split()) or "A tap"
            tap = replace(tap, status="refused", why=refused.message, said=said, secret=True, settles="")
        self._ids.add(tap.key)
        self.taps.append(tap)
        if tap.control == TAKE_BACK:
            vars(self).pop("tracker", None)  # to be folded afresh
        return tap

    def _counted(self, tap: Tap, sent: Sent, play: Play) -> Tap:
        found = self.tracker.find(tap.control)
        secret = bool(found and found[1].secret_of)
        if secret and not self.viewer.knows(tap.seat):
            raise Refused("That is a secret of its own player.")
        tap = self.tracker.apply(tap, lambda roll: play(replace(roll, table_dice=sent.dice), tap.key))
        return replace(tap, secret=secret)

    def _target(self, tap: Tap) -> Tap:
        target = next((each for each in self.taps if each.key == tap.value), None)
        if target is None or (target.secret and target.seat != tap.seat):
            raise Refused("There is no such tap.")
        return target

    def _take_back(self, tap: Tap) -> Tap:
        target = self._target(tap)
        if target.control == TAKE_BACK and target.status == "counted":
            raise Refused("A tap that was taken back has to be made again.")
        if target.status == "counted" and self.tracker.battle.over:
            raise Refused("The battle had been settled.")
        verb = "Takes back" if target.status == "counted" else "Leaves out"
        status: Status = "repeat" if target.key in withdrawn(self.taps) else "counted"
        return replace(tap, said=f"{verb}: {target.said}", secret=target.secret, status=status)

    def _insisted(self, tap: Tap) -> Tap:
        held = self._target(tap)
        if held.status != "clash" or held.key in withdrawn(self.taps):
            raise Refused("That clash had been settled already.")
        return replace(
            held,
            key=tap.key,
            seat=tap.seat,
            device=tap.device,
            status="counted",
            against="",
            settles=held.key,
        )

    def _collision(self, tap: Tap, seen: str | None) -> Tap | None:
        """The tap set aside, if another phone used the same control and its sender had not seen that."""
        if tap.control == NEXT_TURN:
            ended = tap.turn < self.tracker.turn
            return replace(tap, status="repeat", said=f"Turn {tap.turn + 1} begins.") if ended else None
        keys = [each.key for each in self.taps]
        unseen = set() if seen is None else set(keys[keys.index(seen) + 1 :] if seen in keys else keys)
        found = self.tracker.find(tap.control)
        alike = [each for each in counting(self.taps) if each.control == tap.control]
        if found and found[1].kind in ("choice", "toggle"):
            alike = [each for each in alike if each.turn == tap.turn or not found[1].each_turn][-1:]
        else:
            # Two people may have counted one hit. Each tap of theirs calls just one of ours into question.
            answered = {each.against for each in self.taps if each.sender == tap.sender}
            alike = [each for each in alike if each.value == tap.value and each.key not in answered]
        rival = next((each for each in alike if each.key in unseen and each.sender != tap.sender), None)
        if rival is None:
            return None
        agrees = found is None or (found[1].kind in ("choice", "toggle") and rival.value == tap.value)
        said = self.tracker.describe(*found, tap.value) if found else rival.said
        return replace(tap, status="repeat" if agrees else "clash", against=rival.key, said=said)

    # Showing it

    @property
    def seen(self) -> str:
        return self.taps[-1].key if self.taps else ""

    def view(self) -> TableView:
        tracker = self.tracker
        view = TableView(
            turn=tracker.turn,
            last_turn=tracker.last_turn,
            history=tuple(self.history())[::-1],
            seen=self.seen,
        )
        if tracker.battle.over:  # the rosters have moved on since
            return replace(view, result=tracker.battle.outcome)
        report = tracker.report()
        try:
            result = report.preview(self.game, tracker.battle.seats[0])
        except Refused as refused:
            result = refused.message
        panels = (replace(panel, rows=tuple(map(self._censored, panel.rows))) for panel in tracker.panels())
        return replace(
            view,
            out_of_turns=tracker.out_of_turns,
            scores=tuple(tracker.scores()),
            warnings=tuple(tracker.warnings()),
            set_up=tuple(tracker.set_up()),
            panels=tuple(panel for panel in panels if panel.rows),
            ending=tracker.ending(),
            result=result,
            report=plain(report),
        )

    def _censored(self, row: Row) -> Row:
        def known(controls: Sequence[Control]) -> tuple[Control, ...]:
            return tuple(each for each in controls if not each.secret_of or self.viewer.knows(each.secret_of))

        quick = known([row.quick] if row.quick else [])
        return replace(row, quick=next(iter(quick), None), controls=known(row.controls), more=known(row.more))

    def history(self) -> Iterator[Happening]:
        gone, by_id = withdrawn(self.taps), {tap.key: tap for tap in self.taps}
        for tap in self.taps:
            told = Happening(
                id=tap.key,
                seat=tap.seat,
                turn=tap.turn,
                text=tap.said,
                status=tap.status,
                why=tap.why,
                rolls=tap.rolls,
                secret=tap.secret,
            )
            if tap.key in gone:
                told = replace(told, status="withdrawn")
            elif tap.control == TAKE_BACK and tap.status == "counted":
                told = replace(told, status="take-back")
            elif tap.status == "clash":
                rival = by_id[tap.against]
                where = ", on another device," * (rival.seat == tap.seat)
                told = replace(told, why=f"{self.game.name(rival.seat)}{where} had entered: {rival.said}")
            elif tap.key in self.tracker.lapsed and not self.tracker.battle.over:
                told = replace(told, status="lapsed", why=self.tracker.lapsed[tap.key])
            yield told

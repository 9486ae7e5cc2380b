"""Three devices tap, lose the network, fill in reports by hand, send them and confirm, in any order."""

from random import Random

import pytest

from rules.core.basis import text_of
from rules.engine import run
from rules.engine.game import Game
from rules.games.registry import IDS
from scenarios.models import Tap
from scenarios.tracker import tables
from tests.rules.kit.tabletop.phones import any_tap
from tests.scenarios.tracker.scenes import Phone, in_battle

STEPS = 50


class Evening:
    """Nobody here chooses to leave a tap out: they count what clashes, and confirm only what seems whole."""

    def __init__(self, ruleset, seed):
        self.club, self.chance = in_battle(ruleset), Random(f"{ruleset} {seed}")
        self.phones = [
            Phone(self.club, "player"),
            Phone(self.club, "rival"),
            Phone(self.club, "player", "tablet"),
        ]
        self.offline, self.reports, self.confirmations = set(), {}, {}
        self.made, self.insisted_on = [], set()
        self.by_hand = {}  # each hand entry that was sent, with what the tracker alone said then
        self.last_seen = None  # the report as sent, and the tracker alone

    def form(self, *, tracker_alone):
        access, key = self.club.access("player"), self.phones[0].key
        game = Game(access.game.ruleset, access.game.source)
        if tracker_alone:
            game.put(tables.table_for(access, key).tracker.drafted())
        return next(each for each in run.offers(game, 1, organizer=False, places=["report"]) if each.fixed)

    def parts(self, *, tracker_alone):
        """The values in each part of the form."""
        form = self.form(tracker_alone=tracker_alone)
        parts = [*(group.every_field for group in form.groups), *((field,) for field in form.fields)]
        return [{each.name: text for each in part if (text := text_of(each, each.value))} for part in parts]

    def note_the_report(self):
        """Whatever is sent next may settle it, and then the rosters move on."""
        self.last_seen = self.parts(tracker_alone=False), self.parts(tracker_alone=True)
        return self.phones[0].battle.reported_at

    def tap(self, phone):
        rows = (row for panel in phone.view.panels for row in panel.rows)
        controls = [each for row in rows for each in row.every_control if not each.dice]
        if self.chance.random() < 0.15:
            phone.tap("turn")
        else:
            value, answers = any_tap(control := self.chance.choice(controls), self.chance)
            phone.tap(control.id, value, answers={name: str(each) for name, each in answers.items()})
        self.made.append(phone.waiting[-1]["id"])
        if phone not in self.offline:
            phone.sync(hears_back=self.chance.random() < 0.7)

    def toggle_the_network(self, phone):
        self.offline ^= {phone}

    def open_the_page(self, phone):
        if phone not in self.offline:
            self.reports[phone] = phone.report_form()
            confirmation = phone.form("confirm-report")
            self.confirmations[phone] = (
                confirmation if confirmation and confirmation["_basis"] == "{}" else None
            )

    def enter_by_hand(self, phone):
        form = self.form(tracker_alone=False)
        firsts = [*(group.fields[0] for group in form.groups if group.fields), *form.fields]
        if self.reports.get(phone):
            field = self.chance.choice([each for each in firsts if each.kind in ("choice", "number")])
            values = [each.value for each in field.options if each.value != "absent"] or [1, 2]
            self.reports[phone].type({field.name: self.chance.choice(values)})

    def send(self, phone):
        if phone in self.offline or not (form := self.reports.pop(phone, None)):
            return
        phone.sync()
        before = self.note_the_report()
        reply = form.send()
        if reply.has_header("X-Changed"):  # it is drawn afresh, with what was typed
            typed, form = form.typed, phone.report_form()
            form.typed = typed
            reply = form.send()
        assert not reply.has_header("X-Changed")
        if phone.battle.reported_at != before:
            tracked = self.parts(tracker_alone=True)
            fields = self.form(tracker_alone=False)
            parts = [*(group.every_field for group in fields.groups), *((each,) for each in fields.fields)]
            for place, part in enumerate(parts):
                if part and part[0].name in form.typed:
                    self.by_hand[place] = part[0].name, text_of(part[0], form[part[0].name]), tracked[place]

    def confirm(self, phone):
        if phone not in self.offline and (form := self.confirmations.pop(phone, None)):
            phone.sync()
            self.note_the_report()
            form.send()

    def decide_on_clashes(self, phone):
        for each in phone.sync().view.history if phone not in self.offline else ():
            if each.unsettled:
                counts = each.status == "clash" and each.id not in self.insisted_on  # if the rules allow
                self.insisted_on.add(each.id)
                phone.tap("insist" if counts else "take-back", each.id)
                self.made.append(phone.waiting[-1]["id"])

    def moves(self):
        odds = {self.tap: 10, self.toggle_the_network: 2, self.open_the_page: 4, self.enter_by_hand: 4}
        odds |= {self.send: 4, self.decide_on_clashes: 1}
        for act in self.chance.choices(list(odds), list(odds.values()), k=STEPS):
            yield act, self.chance.choice(self.phones)
        self.offline.clear()
        reporter, other, spare = self.phones
        for attempt in range(6):
            yield from ((self.decide_on_clashes, phone) for phone in self.phones * 2)
            yield self.open_the_page, reporter
            yield from [(self.enter_by_hand, reporter)] * (2 if attempt == 0 else 0)
            yield from ((self.send, reporter), (self.open_the_page, other))
            if attempt < 3:  # taps slip in behind the page that has been opened to confirm
                yield from [(self.tap, spare)] * 3
            yield self.confirm, other

    def play(self):
        for act, phone in self.moves():
            act(phone)
            if phone.battle.over:
                return


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("ruleset", IDS)
def test_a_settled_report_has_every_tap_once_and_every_hand_entry(db, ruleset, seed):
    evening = Evening(ruleset, seed)
    evening.play()

    assert evening.phones[0].battle.status == "settled"
    arrived = set(Tap.objects.values_list("key", flat=True))
    for phone in evening.phones:  # whoever was still offline is told
        too_late = any(tap["id"] not in arrived and tap["control"] != "take-back" for tap in phone.waiting)
        phone.told.clear()
        assert phone.sync().told or not too_late
    assert sorted(Tap.objects.values_list("key", flat=True)) == sorted(evening.made)
    for place, (settled, tracked) in enumerate(zip(*evening.last_seen, strict=True)):
        if place not in evening.by_hand:
            assert settled == tracked
        elif (entry := evening.by_hand[place])[2] == tracked:  # no tap has touched that part since
            assert settled.get(entry[0], "") == entry[1]

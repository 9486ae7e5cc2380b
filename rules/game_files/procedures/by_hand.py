"""The way out: the player is told what to apply, and makes the edits, each of which is logged."""

from collections.abc import Iterator

from rules.core.offers import Option
from rules.core.prompts import ChoosePrompt, EnterPrompt, Prompt, Reply
from rules.core.values import replace
from rules.game_files.band import Member, member_at
from rules.game_files.format import effects
from rules.game_files.format.document import named
from rules.game_files.procedures.cursor import Handler, Handlers, Stage
from rules.game_files.roster import belongings, fighters
from rules.kit import money
from rules.kit.rosters import cells
from rules.kit.steps import DONE

MENU, WHO, GIVE, TAKE, REMOVE = "menu", "who", "give", "take", "remove"
MOST = 100_000


class ByHand(Handler[effects.ByHand]):
    """A stage is named after the edit that has been picked, such as "stat:ws"."""

    @property
    def subject(self) -> Member | None:
        member = member_at(self.game, self.frame.stage.fighter) if self.frame.stage else self.member
        return (
            member
            if member and member.fighter.status == "active" and member.fighter.seat == self.seat
            else None
        )

    def edits(self) -> Iterator[Option]:
        book, subject = self.game.book, self.subject
        whose, word = subject.fighter.name if subject else "", self.game.ruleset.words["fighter"]
        yield Option(DONE, "That is all")
        gang = self.game.name(self.seat)
        yield from (
            Option(f"money:{each.id}", f"Change {each.name}", heading=gang) for each in book.currencies
        )
        for of, heading in (("gang", gang), *[("fighter", whose)] * bool(subject)):
            counters = ((id, each) for id, each in book.counters.items() if each.of == of and each.shown)
            yield from (
                Option(f"counter:{id}", f"Change {named(id, each)}", heading=heading) for id, each in counters
            )
        for id, label in book.stat_labels.items() if subject else ():
            yield Option(f"stat:{id}", f"Change {label}", heading=whose)
        yield Option(GIVE, "Add something", heading=whose or gang)
        if (subject or self.scope.band).held:
            yield Option(TAKE, "Take something away", heading=whose or gang)
        if subject:
            yield Option(REMOVE, "Remove from the roster", heading=whose)
        if not self.member and self.scope.band.active:
            yield Option(WHO, f"Change {'another' if subject else 'one'} {word}…", heading=gang)

    def ask(self) -> Prompt | None:
        edit = self.frame.stage.name if self.frame.stage else MENU
        asking = self.asking(self.frame.cause or "By hand", self.scope.text(self.effect.by_hand))
        back = Option(DONE, "Back")
        if edit == MENU:
            return ChoosePrompt(**asking, options=tuple(self.edits()), default=DONE)
        if edit == WHO:
            options = (
                Option(each.ref, each.fighter.name, each.fighter.title) for each in self.scope.band.active
            )
            return ChoosePrompt(**asking, options=(back, *options), default=DONE)
        if edit == TAKE:
            held = {ware.id: ware.name for ware, _, _ in (self.subject or self.scope.band).held}
            return ChoosePrompt(**asking, options=(back, *map(Option, held, held.values())), default=DONE)
        if edit == GIVE:
            return replace(EnterPrompt(**asking, default="none"), title="Its name, or “none”")
        label = next((each.label for each in self.edits() if each.value == edit), "Change it")
        return replace(EnterPrompt(**asking, default=0, low=-MOST, high=MOST), title=f"{label} by")

    def do(self, reply: Reply) -> None:
        stage, subject = self.frame.stage or Stage(MENU, fighter=self.frame.fighter), self.subject
        if not self.frame.stage:
            self.say(f"Applied by hand: {self.scope.text(self.effect.by_hand)}")
        if stage.name == MENU and reply.text == REMOVE and subject:
            fighters.remove(self.game, subject, "dead", "removed by hand")
            self.cursor.bereaved.add(self.seat)
            self.again(stage)
        elif stage.name == MENU:
            if reply.text != DONE:
                self.again(Stage(reply.text, fighter=stage.fighter))
        else:
            self.edit(stage.name, reply, subject)
            chosen = stage.name == WHO and reply.text != DONE
            self.again(Stage(MENU, fighter=reply.text if chosen else stage.fighter))

    def edit(self, edit: str, reply: Reply, subject: Member | None) -> None:
        game, seat, (kind, _, id), change = self.game, self.seat, edit.partition(":"), reply.number
        scope = self.scope.on(subject)
        if kind == "money" and change:
            change = max(change, -max(money.balance(game, seat, id), 0))
            money.earn(game, seat, change, f"By hand: {money.show(game, change, id)}.", id)
        elif kind == "counter" and (held := belongings.counters_of(scope, id)) is not None:
            belongings.set_counter(scope, id, held.get(id, 0) + change)
        elif kind == "stat" and subject and change:
            belongings.modify(game, subject, self.frame.cause, {id: change})
        elif kind == TAKE and reply.text != DONE:
            belongings.take(game, seat, subject, reply.text, 1)
        elif kind == GIVE and not cells.blank(reply.text):
            known = cells.by_name(game.book.wares.values(), lambda ware: [ware.name])
            ware = cells.match(reply.text, known)
            if subject and not ware:
                belongings.modify(game, subject, reply.text, {})
            else:
                known = {name: each for name, each in known.items() if subject or each.shelf != "abilities"}
                belongings.give(game, seat, subject, cells.find(reply.text, known, "in this game", "text"))


WORDS: Handlers = {effects.ByHand: ByHand}

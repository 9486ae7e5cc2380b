"""One change to a draft: a form is saved, or a part is added, moved or removed."""

import json
from typing import Any

from rules.core import words
from rules.core.errors import BadData, Refused
from rules.game_files.editing import draft, extras, forms, labels, profiles, recipes, stats, territories
from rules.game_files.editing.forms import Control, Sent
from rules.game_files.editing.phrases import Phrases
from rules.game_files.editing.places import Data, Gone, Place, find
from rules.game_files.editing.sections import STEPS, section_of
from rules.game_files.format import document, effects, reading
from rules.game_files.format.faults import Path
from rules.game_files.format.writing import as_data
from rules.kit.house_rules.fields import fields_of

PLAIN = "plain"  # as a kind of new entry: the one that its list holds


def kinds_for(place: Place) -> dict[str, type]:
    """What can be added to a list."""
    if place.holds is effects.Effect:
        return {**recipes.FOR_THE_GANG, **recipes.FOR_A_FIGHTER, **effects.WORDS}
    if place.holds is document.Limit:
        return {**recipes.LIMITS, PLAIN: document.Limit}
    if place.holds in (None, document.Example):
        return {}
    return {PLAIN: document.Entry if place.holds is tuple else place.holds}


class Editing:
    """`file` and `faults` are of the draft as it was read. Changes go to `data`."""

    def __init__(self, text: str) -> None:
        self.data: Data = json.loads(text)
        self.file, self.faults = draft.read(text)
        self.phrases = Phrases(self.file)
        self.notes: list[str] = []  # of what was done besides

    def at(self, path: Path) -> Place:
        return find(self.data, path)

    def text(self) -> str:
        for hook in set(document.HOOKS) - self.file.procedures.keys():
            if self.data.get("procedures", {}).get(hook) == []:  # it was only looked at
                del self.data["procedures"][hook]
        return draft.as_text(draft.typed(self.data, document.GameFile))

    def form(self, place: Place) -> list[Control]:
        if not place.shape:
            return []
        return extras.around(
            self.data, self.phrases, place.path, forms.controls(place.shape, place.value, self.phrases)
        )

    def new_form(self, place: Place, kind: str) -> list[Control]:
        if not (shape := kinds_for(place).get(kind)):
            raise Gone
        start = extras.start(self.file, place.path)
        if issubclass(shape, recipes.Recipe):
            start = recipes.start(shape, self.file)
        form = forms.controls(shape, start, self.phrases, new=True)
        return extras.around(
            self.data, self.phrases, (*place.path, ""), form[:1] if place.holds is tuple else form
        )

    def save(self, place: Place, sent: Sent) -> None:
        changed = forms.changes(self.form(place), sent)
        besides = extras.taken_from(changed)
        extras.apply(self, place.path, forms.fill(place.value, changed), besides)

    def add(self, place: Place, kind: str, sent: Sent) -> Path:
        given = forms.changes(self.new_form(place, kind), sent, new=True)
        besides, shape = extras.taken_from(given), kinds_for(place)[kind]
        value: Any = forms.fill(extras.start(self.file, place.path), given)
        needed = [each.encode_name for each in fields_of(shape) if each.required]
        if issubclass(shape, recipes.Recipe):
            value = draft.typed(value, shape).made(self.file, self.data)
        else:
            value = {key: [] for key in needed if key in labels.BRANCHES} | value
        if isinstance(place.value, list):
            if len(place.value) >= reading.LONGEST_LIST:
                raise Refused("This list is full.")
            place.value.append(value)
            path = (*place.path, len(place.value) - 1)
        else:
            path = (*place.path, id := self._id_for(place, value["name"]))
            place.value[id] = [] if place.holds is tuple else value
        extras.apply(self, path, value, besides)
        self._follow_up(path)
        return path

    def _id_for(self, place: Place, name: str) -> str:
        section = section_of(place.path)
        wanted = draft.slug(name, section.one.split()[-1] if section else "entry")
        apart = place.path[0] in ("charts", "procedures", "actions", "scenarios", "shops")
        return draft.unused(wanted, {*place.value, *(draft.RESERVED if apart else draft.names_in(self.file))})

    def _follow_up(self, added: Path) -> None:
        data, part = self.data, added[:-1]
        if part == ("stats",):
            stats.keep_in_step(self.file, data)
        elif part == ("gear",):
            extras.put_on_sale(data, str(added[-1]))
        elif part == ("holdings",) and data["holdings"][added[-1]].get("type") == territories.TYPE:
            territories.require_type(data)
        elif (
            part == ("factions",) and self.file.typed and [*map(as_data, self.file.factions.values())] == [{}]
        ):
            [stand_in] = self.file.factions  # which is there only because a game needs one
            if not any(stand_in in each.factions for each in self.file.profiles.values()):
                del data["factions"][stand_in]
        elif added == (*STEPS, 0) and self.file.typed and self.file.typed.write_up:
            data["typed"]["write-up"] = False
            self.notes.append("Your steps now take the place of the form in which players type results.")

    def remove(self, path: Path) -> None:
        if path == ("typed",) and self.file.typed:
            del self.data["typed"]
            for part, id in self.phrases.stand_ins:
                self.data[part].pop(id, None)
            return
        holder, step = self._holder(path)
        del holder.value[step]
        if holder.path == ("stats",):
            stats.keep_in_step(self.file, self.data)
        elif holder.path == ("holdings",):
            territories.forget(self.data, str(step))

    def move_up(self, path: Path) -> None:
        holder, step = self._holder(path)
        is_list = isinstance(holder.value, list)
        entries = list(enumerate(holder.value) if is_list else holder.value.items())
        if at := [key for key, _ in entries].index(step):
            entries[at - 1 : at + 1] = entries[at], entries[at - 1]
        self.at(path[:-2]).value[holder.path[-1]] = (
            [each for _, each in entries] if is_list else dict(entries)
        )
        if holder.path == ("stats",):
            stats.keep_in_step(self.file, self.data)

    def _holder(self, path: Path) -> tuple[Place, str | int]:
        if not path or not (holder := self.at(path[:-1])).holds:
            raise Gone
        return holder, holder.inside(path[-1]).path[-1]

    def name_stats(self, text: str) -> None:
        stats.name_all(self.file, self.data, text)

    def paste_profiles(self, text: str) -> None:
        try:
            profiles.enter(self.phrases, self.data, pasted := profiles.read(self.phrases, text))
        except BadData as error:
            raise Refused(str(error), field="pasted") from None
        self.notes += [
            f"{words.count(len(pasted), 'profile')} set.",
            *stats.spot_targets(self.file, self.data),
        ]

    def paste_prices(self, text: str) -> None:
        """Gear that is there already gets the new price."""
        try:
            priced, left_out = extras.price_list(self.file, text)
        except BadData as error:
            raise Refused(str(error), field="pasted") from None
        had = {name.casefold(): id for id, name in self.phrases.part("gear").items()}
        taken, gear = draft.names_in(self.file), self.data.setdefault("gear", {})
        for name, cost, about in priced:
            if not (id := had.get(name.casefold())):
                taken.add(id := draft.unused(draft.slug(name, "gear"), taken))
                gear[id] = {"name": name, "text": about}
                extras.put_on_sale(self.data, id)
            gear[id]["cost"] = cost
        skipped = f" {words.count(len(left_out), 'line')} had none." * bool(left_out)
        self.notes.append(f"{words.count(len(priced), 'price')} set.{skipped}")

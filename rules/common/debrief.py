"""The before-and-after summary at the end of a gang's aftermath, from any ruleset's cards."""

from collections import Counter

from rules.common import battles, roster
from rules.engine.game import Game
from rules.engine.inputs import Step, Steps
from rules.prompts import Reply
from rules.records import Battle, Debrief, Difference, Fighter, Story
from rules.views import Likeness, Stat


class Summarise(Step, frozen=True):
    """Made before the aftermath, when it takes the gang's likeness, and queued last."""

    seat: int
    battle: int
    figures: tuple[Stat, ...]
    fighters: tuple[Likeness, ...]

    @classmethod
    def from_now(cls, game: Game, seat: int, battle: int) -> "Summarise":
        now = game.ruleset.portrait(game, seat)
        return cls(seat, battle, now.figures, now.fighters)

    def resolve(self, game: Game, reply: Reply) -> Steps:
        battle = battles.find(game, self.battle, Battle)
        portrait = game.ruleset.portrait(game, self.seat, {before.key for before in self.fighters})
        after = {likeness.key: likeness for likeness in portrait.fighters}
        stories = [
            _story(roster.find(game, self.seat, before.key, Fighter).name, before, after[before.key])
            for before in self.fighters
            if after.get(before.key, before) != before
        ]
        earlier = {figure.label: figure.value for figure in self.figures}
        game.put(
            Debrief(
                seat=self.seat,
                battle=battle.key,
                turn=game.turn,
                title=battles.title(game, battle),
                outcome=battle.outcome,
                figures=tuple(
                    Difference(now.label, earlier.get(now.label, "–"), now.value) for now in portrait.figures
                ),
                stories=tuple(story for story in stories if story.differences or story.notes),
            )
        )
        return None


def _story(name: str, before: Likeness, after: Likeness) -> Story:
    earlier = {stat.label: stat.value for stat in before.stats}
    differences = tuple(
        Difference(stat.label, earlier.get(stat.label, "–"), stat.value, stat.tone)
        for stat in after.stats
        if earlier.get(stat.label) != stat.value
    )
    gained = Counter(after.marks)
    gained.subtract(before.marks)
    # "+1 RAC" beside "RAC D → C" would say it twice.
    said = [[each.label] for each in differences]
    notes = (note for note, more in gained.items() if more > 0 and note.name.split()[1:] not in said)
    return Story(name, differences, tuple(notes))

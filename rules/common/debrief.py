"""The before-and-after summary at the end of a gang's aftermath, from any ruleset's cards."""

from collections import Counter

from rules.common import battles
from rules.engine.game import Game
from rules.engine.inputs import Step, Steps
from rules.prompts import Reply
from rules.records import Battle, Debrief, Difference, Story
from rules.values import Value
from rules.views import Card, Note, Stat


class Likeness(Value, frozen=True):
    """As much of a card as is worth comparing."""

    key: int
    stats: tuple[Stat, ...]
    marks: tuple[Note, ...]

    @classmethod
    def of(cls, card: Card) -> "Likeness":
        notes = (
            *card.badges,
            *(note for section in card.sections if section.compared for note in section.notes),
        )
        return cls(card.key, card.stats, tuple(Note(note.name, tone=note.tone) for note in notes))


class Summarise(Step, frozen=True):
    """Made before the aftermath, when it takes the gang's likeness, and queued last."""

    seat: int
    battle: int
    figures: tuple[Stat, ...]
    fighters: tuple[Likeness, ...]

    @classmethod
    def from_now(cls, game: Game, seat: int, battle: int) -> "Summarise":
        sheet = game.ruleset.sheet(game, seat)
        return cls(seat, battle, sheet.figures, tuple(map(Likeness.of, sheet.cards)))

    def resolve(self, game: Game, reply: Reply) -> Steps:
        battle = battles.find(game, self.battle, Battle)
        sheet = game.ruleset.sheet(game, self.seat)
        cards = {card.key: card for card in (*sheet.cards, *sheet.former)}
        stories = [_story(before, cards[before.key]) for before in self.fighters if before.key in cards]
        earlier = {figure.label: figure.value for figure in self.figures}
        game.put(
            Debrief(
                seat=self.seat,
                battle=battle.key,
                turn=game.turn,
                title=battles.title(game, battle),
                outcome=battle.outcome,
                figures=tuple(
                    Difference(now.label, earlier.get(now.label, "–"), now.value) for now in sheet.figures
                ),
                stories=tuple(story for story in stories if story.differences or story.notes),
            )
        )
        return None


def _story(before: Likeness, card: Card) -> Story:
    earlier = {stat.label: stat.value for stat in before.stats}
    differences = tuple(
        Difference(stat.label, earlier.get(stat.label, "–"), stat.value, stat.tone)
        for stat in card.stats
        if earlier.get(stat.label) != stat.value
    )
    gained = Counter(Likeness.of(card).marks) - Counter(before.marks)
    # "+1 RAC" beside "RAC D → C" would say it twice.
    notes = (note for note in gained if all(note.name.split()[1:] != [each.label] for each in differences))
    return Story(card.name, differences, tuple(notes))

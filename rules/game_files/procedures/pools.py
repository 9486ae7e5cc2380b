"""A pool of dice that its player drops, rerolls, nudges and keeps, a die at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb

from rules.core import words
from rules.core.dice import Dice
from rules.core.offers import Option
from rules.core.prompts import ChoosePrompt, PickDiePrompt, Prompt, Reply, RollPrompt, Stake
from rules.game_files.format import effects
from rules.game_files.procedures.amounts import stakes_by_total, stakes_of
from rules.game_files.procedures.cursor import Handler, Handlers, Stage
from rules.kit.steps import DONE

MOST_DICE = 20
MOST_HANDS = 1_000  # different sets of kept dice, past which a first roll shows no odds
ROLL, PAIRS, DROP, REROLL, NUDGE, KEEP = ORDER = "roll", "pairs", "drop", "reroll", "nudge", "keep"
REROLLING = "rerolling"


def figures(faces: Sequence[int]) -> dict[str, int]:
    """The largest set counts, and of two that are as large, the higher."""
    size, face = max(((size, face) for face, size in Counter(faces).items() if size > 1), default=(0, 0))
    return {"sum_of_dice": sum(faces), "set_size": size, "set_face": face}


def _with(faces: tuple[int, ...], index: int, *instead: int) -> tuple[int, ...]:
    return *faces[:index], *instead, *faces[index + 1 :]


@lru_cache(maxsize=256)
def best_totals(sides: int, singles: int, pairs: int, kept: int) -> dict[int, Fraction]:
    """The odds of each total for one who keeps the higher of each pair, and then the highest dice."""
    all_count = kept >= singles + pairs
    if not all_count and comb(kept + sides - 1, kept) > MOST_HANDS:
        return {}
    hands = Counter[tuple[int, ...]]({(): 1})
    for is_a_pair in [True] * pairs + [False] * singles:
        before, hands = hands, Counter()
        for hand, ways in before.items():
            for face in range(1, sides + 1):
                after = [sum(hand) + face] if all_count else sorted((*hand, face), reverse=True)[:kept]
                hands[tuple(after)] += ways * (2 * face - 1 if is_a_pair else 1)
    totals = Counter[int]()
    for hand, ways in hands.items():
        totals[sum(hand)] += ways
    return {total: Fraction(totals[total], hands.total()) for total in sorted(totals)}


class Pool(Handler[effects.Pool]):
    """While pairs are left, they are the first dice. `spent` has the places of those that were rerolled."""

    @cached_property
    def stage(self) -> Stage:
        return self.frame.stage or Stage(ROLL)

    @cached_property
    def pairs(self) -> int:
        return max(
            0, min(self.scope.number(self.effect.twice), self.scope.number(self.effect.pool), MOST_DICE // 2)
        )

    @property
    def size(self) -> int:
        return max(0, min(self.scope.number(self.effect.pool) + self.pairs, MOST_DICE))

    @cached_property
    def most(self) -> int:
        return max(self.scope.number(self.effect.keep), 0) if self.effect.keep else MOST_DICE

    def brings(self, faces: Sequence[int]) -> str:
        found = figures(faces)
        like = f"{found['set_size']} × {found['set_face']}" if found["set_size"] else "no set"
        return ", ".join(
            filter(None, [self.scope.given(found).text(self.effect.shows) or f"Total {sum(faces)}", like])
        )

    def prospects(self, kept: int) -> tuple[Stake, ...]:
        """By the total, so there are none if what the dice bring could rest on a set."""
        shows, formulas = self.effect.shows, self.game.book.file.formulas.values()
        if not shows.source or any("set_" in each.source for each in (shows, *formulas)):
            return ()
        totals = best_totals(self.effect.sides, self.size - 2 * self.pairs, self.pairs, kept)
        return stakes_by_total(totals, lambda total: self.scope.given({"sum_of_dice": total}).text(shows))

    def first_roll(self) -> Prompt:
        effect, number = self.effect, self.scope.number
        kept = max(min(self.size - self.pairs - max(number(effect.drop), 0), self.most), 0)
        stakes = self.prospects(kept)
        terms = [f"for keeping the best {kept}"] * (kept < self.size)
        terms += ["before any die is changed"] * (number(effect.reroll) > 0 or number(effect.nudge) > 0)
        detail = f"The odds are {', '.join(terms)}." if stakes and terms else ""
        asking = self.asking(f"Roll {words.count(self.size, 'die', 'dice')}", detail)
        return RollPrompt(**asking, dice=Dice.numbered(effect.sides, self.size), stakes=stakes)

    def asks(self) -> bool:
        return self.stage.name != ROLL or self.size > 0

    def ask(self) -> Prompt | None:
        stage, die = self.stage, Dice.numbered(self.effect.sides)
        if stage.name == ROLL:
            return self.first_roll() if self.asks() else None
        if stage.name == REROLLING:
            odds = stakes_of(die, lambda face: self.brings(_with(stage.faces, stage.spent[-1], face)))
            asking = self.asking("The dice", detail=f"Rerolling the {stage.faces[stage.spent[-1]]}.")
            return RollPrompt(**asking, dice=die, stakes=odds)
        if stage.name == NUDGE:
            asking = self.asking("The dice", detail=f"You may turn one die by 1: {self.shown(stage.faces)}.")
            return ChoosePrompt(**asking, options=(*self.nudges(), self.enough), default=DONE)
        options = tuple(map(self.option, range(len(stage.faces))))
        lowest = min((n for n, each in enumerate(options) if not each.refusal), key=stage.faces.__getitem__)
        rerolling = stage.name == REROLL
        detail = f"Tap a die to {'reroll' if rerolling else 'drop'} it. {stage.left} to go."
        return PickDiePrompt(
            **self.asking("The dice", detail=detail),
            options=(*options, *[self.enough] * rerolling),
            default=DONE if rerolling else str(lowest),
            die=die.name,
            faces=stage.faces,
        )

    @property
    def enough(self) -> Option:
        return Option(DONE, "Leave them as they are", self.brings(self.stage.faces))

    def option(self, index: int) -> Option:
        name, faces, sides = self.stage.name, self.stage.faces, self.effect.sides
        if name != REROLL:
            why = "Drop one of the pair first." * (name == PAIRS and index // 2 != self.stage.left - 1)
            return Option(
                str(index), f"Drop the {faces[index]}", self.brings(_with(faces, index)), refusal=why
            )
        ways = Counter(self.brings(_with(faces, index, face)) for face in range(sides, 0, -1))
        odds = "; ".join(f"{count} in {sides}: {outcome}" for outcome, count in ways.items())
        why = "It has been rerolled already." * (index in self.stage.spent)
        return Option(str(index), f"Reroll the {faces[index]}", odds, refusal=why)

    def nudges(self) -> Iterator[Option]:
        faces = self.stage.faces
        for face in sorted(set(faces)):
            for turned in (face - 1, face + 1):
                if 1 <= turned <= self.effect.sides:
                    after = _with(faces, faces.index(face), turned)
                    yield Option(f"{face}-{turned}", f"Turn a {face} into a {turned}", self.brings(after))

    @staticmethod
    def shown(faces: Sequence[int]) -> str:
        return " ".join(map(str, faces)) or "none"

    def do(self, reply: Reply) -> None:
        stage, title = self.stage, self.title("The dice")
        name, faces, spent, left = stage.name, stage.faces, stage.spent, stage.left - 1
        if reply.text == DONE:
            left = 0
        elif name == ROLL:
            faces = reply.faces
            self.say(f"{title}: {self.shown(faces)}.")
        elif name == REROLL:
            name, spent, left = REROLLING, (*spent, int(reply.text)), stage.left
        elif name == REROLLING:
            self.say(f"{title}: the {faces[spent[-1]]} is rerolled to {reply.number}.")
            name, faces = REROLL, _with(faces, spent[-1], reply.number)
        elif name == NUDGE:
            face, turned = map(int, reply.text.split("-"))
            self.say(f"{title}: a {face} is turned to {turned}.")
            faces = _with(faces, faces.index(face), turned)
        else:
            self.say(f"{title}: a {faces[int(reply.text)]} is dropped.")
            faces = _with(faces, int(reply.text))
        self.go_on(Stage(name, faces, spent, left))

    def go_on(self, stage: Stage) -> None:
        if stage.left > 0:
            return self.again(stage)
        for name in ORDER[ORDER.index(stage.name) + 1 :]:
            if (left := min(self.allowance(name, stage.faces), len(stage.faces))) > 0:
                return self.again(Stage(name, stage.faces, left=left))
        for variable, figure in figures(stage.faces).items():
            self.set(variable, figure)
        if stage.name != ROLL:
            self.say(f"{self.title('The dice')}: {self.shown(stage.faces)} are kept.")
        return None

    def allowance(self, name: str, faces: Sequence[int]) -> int:
        if name in (PAIRS, KEEP):
            return self.pairs if name == PAIRS else len(faces) - self.most
        return self.scope.number(getattr(self.effect, name))


WORDS: Handlers = {effects.Pool: Pool}

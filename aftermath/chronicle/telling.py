"""The ledger's record of a season, woven together with what its players wrote and photographed."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from aftermath.careers import epitaphs
from aftermath.careers.annals import Annals
from aftermath.chronicle.scenes import Banner, Scene, closing_scenes
from aftermath.photos.album import Album
from aftermath.seasons.hall import Season
from aftermath.seasons.honours import Award
from aftermath.stories.shelf import Shelf
from campaigns import subjects
from campaigns.access import Access
from campaigns.models import Campaign
from campaigns.past_standings import past_standings
from campaigns.subjects import Subject, Tag
from rules.core.display import Board, Standing, Stat
from rules.core.records import ENDED, Battle, Fighter, Gang
from rules.core.values import Value
from rules.kit import battles, turns

TOP_FIGHTERS = 10


class WriteUp(Value, frozen=True):
    gang: Banner
    text: str


class Fought(Value, frozen=True):
    """One that is not `settled` is told only for its write-ups or photos.

    One that was settled `late` is not yet in the standings of its own turn.
    """

    title: str
    outcome: str
    key: int
    settled: bool
    late: bool
    write_ups: list[WriteUp]
    photos: list[str]


class Fallen(Value, frozen=True):
    name: str
    title: str
    gang: Banner
    fate: str
    epitaph: str
    portrait: str | None


class Honoured(Value, frozen=True):
    name: str
    title: str
    gang: Banner
    feats: tuple[Stat, ...]
    dead: bool


class Character(Value, frozen=True):
    name: str
    title: str
    dead: bool
    notes: str
    portrait: str | None


class GangTold(Value, frozen=True):
    """`fighters` are its present roster, and any others that have notes."""

    gang: Banner
    faction: str
    story: str
    photos: list[str]
    fighters: list[Character]


class TurnTold(Value, frozen=True, kw_only=True):
    """`board` and `standings` are as the turn closed, or as they are now if it is `open`."""

    number: int
    open: bool
    gangs: list[Banner]
    board: Board | None
    standings: list[Standing]
    battles: list[Fought]
    fallen: list[Fallen]


class Chronicle(Value, frozen=True):
    """Texts are Markdown, and photos are ids. There are `awards` once the campaign has ended."""

    name: str
    turns: list[TurnTold]
    top_fighters: list[Honoured]
    gangs: list[GangTold]
    awards: list[Award]


def chronicle(campaign: Campaign) -> Chronicle:
    with (public := Access(campaign)).looking():
        teller = Teller(public)
        return teller.tell(teller.turn_numbers)


class Teller:
    """Make and use it inside `public.looking()`."""

    def __init__(self, public: Access) -> None:
        self.public, self.game, self.annals, self.album = (
            public,
            public.game,
            Annals(public.game),
            Album(public),
        )
        self.standings = past_standings(public) | {self.game.turn: turns.standings(self.game)}
        self.banners = {(gang.seat, gang.key): Banner.of(gang) for gang in self.game.everything(Gang)}
        self.fighters = [
            each for each in self.game.everything(Fighter) if (each.seat, each.gang) in self.banners
        ]
        self.texts: dict[tuple[Tag, int], str] = {
            (subject.tag, story.side): story.text for story, subject in Shelf(public).everything() if subject
        }

    @cached_property
    def turn_numbers(self) -> list[int]:
        """With those that were played on paper, which the ledger lacks."""
        closed = self.public.campaign.turns.filter(standings__isnull=False).values_list("number", flat=True)
        known = {*closed, self.game.turn, *(battle.turn for battle in self.annals.settled)}
        return sorted(number for number in known if 0 < number <= self.game.turn)

    def tell(self, numbers: Sequence[int], *, with_the_rest: bool = True) -> Chronicle:
        name, told = self.public.campaign.name, self._turns(numbers)
        if not with_the_rest:
            return Chronicle(name, told, [], [], [])
        awards = Season(self.public).awards() if self.game.state.phase == ENDED else []
        return Chronicle(
            name, told, self._top_fighters(), [self._gang(each) for each in self.game.gangs()], awards
        )

    def _photos(self, subject: Subject) -> list[str]:
        return [photo.digest for photo in self.album.of(subject)]

    def _turns(self, numbers: Sequence[int]) -> list[TurnTold]:
        game, now = self.game, Scene.of(self.game)
        scenes = closing_scenes(self.public.campaign, set(numbers) - {game.turn}) | {game.turn: now}
        fought, fallen = defaultdict[int, list[Fought]](list), defaultdict(list)
        others = (each for each in game.everything(Battle) if each.status != "settled")
        for battle in (*self.annals.settled, *others):
            if battle.turn in numbers:
                told = self._battle(battle, late=battle.key in scenes.get(battle.turn, now).unsettled)
                fought[battle.turn] += [told] * bool(told.settled or told.write_ups or told.photos)
        for fighter in (each for each in self.fighters if each.status == "dead"):
            fallen[self.annals.end(fighter).turn].append(fighter)
        own_words = epitaphs.written(self.public.campaign)
        return [
            TurnTold(
                number=number,
                open=number == game.turn and game.state.phase != ENDED,
                gangs=scenes.get(number, now).gangs,
                board=scenes[number].board if number in scenes else None,
                standings=self.standings.get(number, []),
                battles=fought[number],
                fallen=[
                    self._fallen(each, epitaphs.grave(self.annals, each, own_words))
                    for each in fallen[number]
                ],
            )
            for number in numbers
        ]

    def _battle(self, battle: Battle, *, late: bool) -> Fought:
        subject = subjects.of_battle(self.game, battle)
        write_ups = [
            WriteUp(Banner.of(gang), text)
            for seat in battle.seats
            if (text := self.texts.get((subject.tag, seat)))
            and (gang := battles.gang_in(self.game, battle, seat))
        ]
        settled, outcome = battle.status == "settled", battle.outcome if battle.over else "Not settled yet."
        photos = self._photos(subject)[::-1]
        return Fought(subject.name, outcome, battle.key, settled, settled and late, write_ups, photos)

    def _fallen(self, fighter: Fighter, grave: epitaphs.Grave) -> Fallen:
        portrait = next(iter(self._photos(subjects.of_fighter(self.public, fighter))), None)
        gang = self.banners[fighter.seat, fighter.gang]
        return Fallen(fighter.name, fighter.title, gang, fighter.fate, grave.epitaph, portrait)

    def _gang(self, gang: Gang) -> GangTold:
        subject, own = subjects.of_gang(self.game, gang), self.game.scan(Fighter, gang.seat)
        latest = max((each.gang for each in own), default=0)  # a league's next list may be a secret
        shown = latest if subject.number == 0 else gang.key
        cast = (self._character(each) for each in own if each.gang == shown)
        return GangTold(
            Banner.of(gang),
            self.game.ruleset.sheet(self.game, gang.seat).faction,
            self.texts.get((subject.tag, gang.seat), ""),
            self._photos(subject),
            [each for alive, each in cast if alive or each.notes],
        )

    def _character(self, fighter: Fighter) -> tuple[bool, Character]:
        subject = subjects.of_fighter(self.public, fighter)
        notes, portrait = (
            self.texts.get((subject.tag, fighter.seat), ""),
            next(iter(self._photos(subject)), None),
        )
        return fighter.alive, Character(
            fighter.name, fighter.title, fighter.status == "dead", notes, portrait
        )

    def _top_fighters(self) -> list[Honoured]:
        ruleset, feats = self.game.ruleset, self.game.ruleset.feats

        def figures(fighter: Fighter) -> list[int]:
            return [getattr(fighter, field) for field in feats]

        blooded = (each for each in self.fighters if feats and getattr(each, ruleset.kills_field))
        return [
            Honoured(
                each.name,
                each.title,
                self.banners[each.seat, each.gang],
                tuple(map(Stat, feats.values(), map(str, figures(each)))),
                each.status == "dead",
            )
            for each in sorted(blooded, key=figures, reverse=True)[:TOP_FIGHTERS]
        ]

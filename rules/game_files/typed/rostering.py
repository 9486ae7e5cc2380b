"""Roster lines for a game that takes typed-in fighters. One whose profile it has is hired as that."""

import re
from typing import Any

from rules.core import words
from rules.core.errors import Refused
from rules.core.values import replace
from rules.game_files.band import Band, Member, band_of
from rules.game_files.book import Book, Game
from rules.game_files.format.catalogue import Ware
from rules.game_files.roster import building
from rules.game_files.roster.edits import MOST
from rules.game_files.roster.rostering import Rosters
from rules.game_files.typed.lines import as_entry, own_counters, typed_names, typing_of
from rules.game_files.typed.matching import Match, match
from rules.kit import gear, money
from rules.kit.features.rosters import Column, Faction, Layout, Listed, Pick, Quote, Roster, RosterLine
from rules.kit.freeform.lines import MOST_COST, MOST_NAMES, names
from rules.kit.rosters import cells
from rules.kit.rosters.giving import filled, give

SKILLS = Column("skills", "Skills", ("Skill", "Special rules", "Rules", "Traits", "Abilities", "Spells"))
INJURIES = Column("injuries", "Injuries", ("Injury", "Lasting injuries", "Serious injuries"))
EXPERIENCE = ("XP", "Exp", "Experience")


def _has_lists(book: Book) -> bool:
    return any(profile.cost for profile in book.file.profiles.values())


def _each_by_itself(listed: Listed, field: str = "gear", joints: str = "+;,") -> list[str]:
    """`Axe x2` is two. Any other number may be part of a name, since there is no list to tell by."""
    if isinstance(listed, str):
        parts = cells.split(listed, field, joints)
        found = ((part, re.fullmatch(r"(.+) [×x]([1-9][0-9]?)", part)) for part in parts)
        listed = tuple(Pick(match[1], int(match[2])) if match else Pick(part) for part, match in found)
    return [pick.name for pick in listed for _ in range(min(pick.count, MOST_NAMES + 1))]


class TypedRosters(Rosters):
    def __init__(self, book: Book) -> None:
        super().__init__(book)
        stats = (
            Column(id, book.stat_labels[id], (each.text,) * bool(each.text), stat=True)
            for id, each in book.file.stats.items()
        )
        counters = (
            Column(id, name, EXPERIENCE * (name in EXPERIENCE)) for id, name in own_counters(book).items()
        )
        self.layout = Layout((*stats, *counters, SKILLS, INJURIES), free_form=not _has_lists(book))
        self.pays = typing_of(book).paid
        self.builder = (*Rosters.builder, "add-line", "edit-line")

    def factions(self, game: Game) -> list[Faction]:
        return [] if building.factions_are_typed(game.book) else list(super().factions(game))

    def limit(self, game: Game, seat: int) -> int | None:
        return super().limit(game, seat) if self.pays else None

    def set_limit(self, game: Game, seat: int, limit: int) -> None:
        if self.pays:
            super().set_limit(game, seat, limit)

    def begin(self, game: Game, seat: int, roster: Roster) -> None:
        if (
            building.factions_are_typed(game.book)
            and game.peek_gang(seat)
            and game.gang(seat).status == "draft"
        ):
            kind = building.kind_of(game, roster.faction)
            roster = replace(roster, faction=game.change_gang(seat, **{"style": "", **kind}).faction)
        super().begin(game, seat, roster)

    def roster(self, game: Game, seat: int) -> Roster:
        roster = super().roster(game, seat)
        return (
            replace(roster, faction=game.gang(seat).style)
            if building.factions_are_typed(game.book)
            else roster
        )

    def is_listed(self, game: Game, seat: int, line: RosterLine) -> bool:
        """Whether it is one of the game's own profiles, or the stores."""
        found = cells.match(line.profile or line.name, self.known_profiles(game, band_of(game, seat)))
        return found is not None and found != typing_of(game.book).profile and _has_lists(game.book)

    def matched(self, game: Game, seat: int, line: RosterLine) -> Match | None:
        """For a line of one of the game's own profiles."""
        band = band_of(game, seat)
        profile = cells.match(line.profile or line.name, self.known_profiles(game, band))
        return match(game, band, profile, line) if profile and self.is_listed(game, seat, line) else None

    def read(self, game: Game, band: Band, line: RosterLine) -> tuple[str, list[Ware], list[Ware]]:
        if found := self.matched(game, band.gang.seat, line):
            return found.profile, found.gear, found.abilities
        return super().read(game, band, line)

    def typed(self, game: Game, line: RosterLine) -> dict[str, Any]:
        if not (line.name or line.profile):
            raise Refused("A line needs a name.", field="name")
        counted = ((id, name, cells.text_in(line, id)) for id, name in own_counters(game.book).items())
        return {
            "name": line.name or line.profile,
            "title": line.profile if line.name else "",
            "count": cells.count(line),
            "cost": 0 if cells.blank(line.cost) else cells.whole(line.cost, "Cost", "cost", 0, MOST_COST),
            "gear": _each_by_itself(line.gear),
            "special_rules": _each_by_itself(line.more.get(SKILLS.id, ""), SKILLS.id, ";,"),
            "injuries": _each_by_itself(line.more.get(INJURIES.id, ""), INJURIES.id, ";,"),
            "stats": {id: cells.text_in(line, id) for id in game.book.file.stats if id in line.more},
            "counters": {
                id: cells.whole(text, name, id, 0, MOST)
                for id, name, text in counted
                if not cells.blank(text)
            },
        }

    def quote(self, game: Game, seat: int, line: RosterLine) -> Quote:
        if (found := self.matched(game, seat, line)) and found.unknown:
            quote, price = super().quote(game, seat, line), money.show(game, found.surplus)
            told = f"Not on its list, and entered as written for {price}: {cells.some(found.unknown)}."
            return quote._replace(cost=quote.cost + found.surplus * quote.models, warnings=(told,))
        if self.is_listed(game, seat, line) or (self.pays and cells.blank(line.cost)):
            return super().quote(game, seat, line)
        typed = self.typed(game, line)
        unknown = f"The game has no {cells.quoted(line.profile or line.name)}, so it is entered as written."
        warnings = (unknown,) * _has_lists(game.book)
        return Quote(typed["cost"] * typed["count"], typed["count"], listed=False, warnings=warnings)

    def hire(self, game: Game, seat: int, line: RosterLine) -> list[int]:
        if not self.is_listed(game, seat, line):
            give(game, seat, "add-line", line=self.typed(game, line))
            return []
        found, keys = self.matched(game, seat, line), super().hire(game, seat, line)
        for key in keys:
            if found and found.unknown:
                self.write_in(game, band_of(game, seat).members[key], found)
        return keys

    @staticmethod
    def write_in(game: Game, member: Member, found: Match) -> None:
        """A line has one cost for all of them, so the first stands for it."""
        fighter, kind = member.fighter, typing_of(game.book).gear
        seat, total = fighter.seat, found.surplus * fighter.models
        listed = names(tuple(found.unknown), "gear", "A piece of gear")
        money.afford(game, seat, total, "That")
        for index, name in enumerate(listed):
            paid = 0 if index else found.surplus
            gear.give(game, seat, gear=kind, name=name, count=fighter.models, holder=fighter.key, paid=paid)
        money.pay(game, seat, total, f"{fighter.name} also has {words.listing(listed)}.")

    def line(self, member: Member) -> RosterLine:
        line, typing = super().line(member), typing_of(member.book)
        if member.fighter.profile != typing.profile:
            return line
        entry = as_entry(member)
        stats: dict[str, Listed] = {
            id: str(entry.stats[id]) for id in member.book.file.stats if id in entry.stats
        }
        lists = {
            SKILLS.id: cells.picks(entry.special_rules),
            INJURIES.id: cells.picks(typed_names(member, typing.injuries)),
        }
        counters = {id: member.fighter.counters.get(id) for id in own_counters(member.book)}
        return replace(line, more=stats | filled({**counters, **lists}))

"""The one ruleset that plays any game file."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock

from rules.core.data import Ruling
from rules.core.display import Column
from rules.core.records import State as CommonState
from rules.core.values import replace
from rules.engine.ruleset import Inputs, Ruleset
from rules.game_files import bot, editions, house_rules, rounds
from rules.game_files.battle import aftermath, report, setting_up
from rules.game_files.battle.appearances import appearances
from rules.game_files.battle.tracking import FileTracker
from rules.game_files.book import Book
from rules.game_files.display import cards, reference
from rules.game_files.editions import Edition
from rules.game_files.format import loading
from rules.game_files.procedures.running import Run
from rules.game_files.records import Battle, Fighter, Gang, Item, Seat, State
from rules.game_files.roster import actions, building, corrections, takeover, trade, veterans
from rules.game_files.roster.fighters import HELD
from rules.game_files.roster.rostering import Rosters
from rules.game_files.typed import lines, measures, write_up
from rules.game_files.typed.rostering import TypedRosters
from rules.kit import schedule
from rules.kit.founding import Unmuster
from rules.kit.freeform.lines import Form
from rules.kit.house_rules.prices import SetHousePrice
from rules.kit.house_rules.rows import SetHouseRow
from rules.kit.house_rules.sharing import LoadHouseRules
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.kit.matches import AcceptBattle, AddBattle, DeclineBattle, Matches, PlayAfterAll, StartBattle
from rules.kit.open_play import CloseRound
from rules.kit.rosters.entering import EnterRoster
from rules.kit.ruleset import COMMON, KitRuleset
from rules.kit.tabletop.tracker import Tabletop
from rules.kit.takeover import AwaitPlay, StartFromPaper, StrikeOff
from rules.kit.tonight import StartTonight

MOST_KEPT = 24  # editions, in each process

libraries: list[Callable[[str], bytes | None]] = []  # each gives a stored edition's file, by its digest

INPUTS: Inputs = (
    trade,
    *COMMON,
    *(building, Unmuster, actions, Run, setting_up, report, rounds, corrections, EnterRoster),
    *(StartBattle, AddBattle, AcceptBattle, DeclineBattle, PlayAfterAll, StartTonight, CloseRound),
    *(SetHousePrice, WithdrawHouseRule, SetHouseRow, LoadHouseRules, house_rules, editions),
    *(AwaitPlay, StartFromPaper, StrikeOff, takeover),
)
TYPED_INPUTS: Inputs = (lines, write_up, measures)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class FileRuleset(KitRuleset[Book]):
    def __post_init__(self) -> None:
        """These follow from the book, which a house rule replaces."""
        object.__setattr__(self, "currencies", self.book.currencies)
        rosters = TypedRosters(self.book) if self.book.file.typed else Rosters(self.book)
        object.__setattr__(self, "parts", (*self.parts, rosters, Form(self.book.stat_labels)))

    def as_played(self, state: CommonState) -> Ruleset[Book]:
        digest = state.edition if isinstance(state, State) else ""
        if digest and digest != self.part(Edition).digest:
            return by_digest(digest).as_played(state)
        return super().as_played(state)


def digest_of(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()


_kept: OrderedDict[str, FileRuleset] = OrderedDict()
_lock = Lock()


def _recalled(digest: str, made: FileRuleset | None = None) -> FileRuleset | None:
    with _lock:
        if found := _kept.pop(digest, made):
            _kept[digest] = found
        while len(_kept) > MOST_KEPT:
            _kept.popitem(last=False)
        return found


def from_file(source: bytes) -> FileRuleset:
    """Raises `Faulty`."""
    digest = digest_of(source)
    found = _recalled(digest) or _recalled(digest, _made(Edition(digest, source, stored)))
    assert found
    return found


def stored(digest: str) -> FileRuleset | None:
    """Only one that a library has, whatever else has been loaded."""
    return next((from_file(source) for library in libraries if (source := library(digest))), None)


def by_digest(digest: str) -> FileRuleset:
    if (found := _recalled(digest) or stored(digest)) is None:
        raise LookupError(f"No edition has the digest {digest}.")
    return found


def _kit_rulings() -> list[Ruling]:
    rounds_or_open, ranking = schedule.rulings(schedule.SWITCH, "ranking")
    switches = tuple(replace(each, default=schedule.OPEN) for each in rounds_or_open.switches)
    return [replace(rounds_or_open, switches=switches), ranking]


def _made(edition: Edition) -> FileRuleset:
    book = Book.of(file := loading.load(edition.source))
    matches = Matches(
        require_time=setting_up.require_started,
        require_fit=setting_up.require_fit,
        arrange=setting_up.arrange,
        begin=setting_up.begin,
        most_teams=file.report.most_teams,
        make_way=rounds.make_way,
        left_over=rounds.sit_out,
        round_closed=rounds.round_closed,
    )
    return FileRuleset(
        id=file.id,
        name=file.name,
        summary=file.summary,
        credit=file.credit or file.name,
        features=frozenset({"market"} if file.shops else ()),
        currencies=book.currencies,
        words={word: getattr(file.words, word) for word in ("gang", "fighter", "turn", "battle", "stores")},
        records=(State, Seat, Gang, Fighter, Item, Battle),
        inputs=(*INPUTS, *TYPED_INPUTS) if file.typed else INPUTS,
        parts=(
            edition,
            Tabletop(FileTracker),
            house_rules.FileHouse(),
            corrections.FileMender(),
            matches,
            veterans.REHIRING,
        ),
        book=book,
        rulings={ruling.id: ruling for ruling in (*file.rulings, *_kit_rulings())},
        charts_in=lambda book: book.charts.values(),
        catalogue_of=reference.catalogue,
        chapters_of=reference.chapters,
        task=rounds.task,
        organizers_tasks=rounds.organizers_tasks,
        phases=rounds.phases,
        due=rounds.due,
        advance=rounds.advance,
        hurry=rounds.sit_out,
        withdraw=rounds.withdraw,
        battle_ended=aftermath.begin,
        sheet=cards.sheet,
        reminders=cards.reminders,
        portrait=cards.portrait,
        holdings=cards.holdings,
        standing_columns=tuple(
            Column("-".join(each.name.lower().split()), each.name, each.plotted) for each in file.ranking
        ),
        standings=cards.standings,
        feats={"victims": "Felled", "outings": f"{file.words.battle.capitalize()}s"},
        kills_field="victims",
        appearances=appearances,
        capture_told=HELD,
        bot=bot.choose,
        violations=corrections.violations,
    )

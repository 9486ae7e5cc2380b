"""Jail, bans, bounties, training and the like: what a fighter carries that is not a wound."""

from rules.core.records import Modifier
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Fighter
from rules.kit import roster

JAILED, BOUNTY, TRAINED, PAINKILLERS = "jailed", "bounty", "trained", "painkillers"


def give(game: Game, fighter: Fighter, status_id: str, source: str, turns: int | None = None) -> Fighter:
    """A status never stacks: a second one only keeps the later end."""
    status = game.book.statuses[status_id]
    ends = [each.last_turn or 0 for each in fighter.modifiers if each.id == status_id]
    last_turn = None if turns is None else max([game.turn + turns, *ends])
    until = f" Until the end of turn {last_turn}." if last_turn else ""
    game.say(f"{fighter.name}: {status.name}. {status.text}{until}", fighter.seat, tone=status.tone)
    modifier = Modifier(
        id=status.id,
        name=status.name,
        text=status.text,
        source=source,
        tone=status.tone,
        changes=status.changes,
        last_turn=last_turn,
        one_battle=status.one_battle,
    )
    return roster.modify(game, end(game, fighter, status_id), modifier)


def end(game: Game, fighter: Fighter, *status_ids: str) -> Fighter:
    return roster.unmodify(game, fighter, lambda modifier: modifier.id in status_ids)

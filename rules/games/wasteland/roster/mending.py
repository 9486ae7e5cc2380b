"""What else goes with removing or restoring a fighter or a wound: bodies, pens, contracts and levels."""

import re
from typing import Literal

from rules.core.errors import Refused
from rules.core.records import Belonging, Party
from rules.core.values import plain, replace
from rules.games.wasteland.battle import scenarios
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.post_game import deaths, prisoners, wounds
from rules.games.wasteland.records import Block, Contract, Fighter, Item
from rules.games.wasteland.roster import equipment, recruiting, stats
from rules.games.wasteland.trade import addiction, mercenaries
from rules.kit import departures
from rules.kit.mending import BY_AN_ORGANIZER, Mender, Parts, gang_called, named_in_fate


def _captor(game: Game, fighter: Fighter) -> Party | None:
    if fighter.held_by:
        return departures.party(game, fighter.held_by)
    in_a_cell = re.search(": (executed|enslaved) by ", fighter.fate)
    noted = fighter.departure.captor if fighter.departure else None
    return noted or (named_in_fate(game, fighter) if in_a_cell else None)


def _was_searched(fighter: Fighter) -> bool:
    return bool(fighter.departure and fighter.departure.searched)


def _printed_kit(game: Game, fighter: Fighter) -> list[Item]:
    book = game.book
    profiles = (*book.factions[game.gang(fighter.seat).faction].profiles, *book.mercenaries.values())
    kit = next((profile.gear for profile in profiles if profile.id == fighter.profile), {})
    own = Item(seat=fighter.seat, key=0, gang=fighter.gang, gear="", name="", holder=fighter.key)
    return [
        replace(
            own,
            gear=key,
            name=book.gear[key].name,
            count=count,
            issued_to=fighter.key,
            worth=book.list_price(key) or 0,
        )
        for key, count in sorted(kit.items())
        if not book.gear[key].natural
    ]


class WastelandMender(Mender[Fighter]):
    def remove(self, game: Game, fighter: Fighter, status: Literal["dead", "retired"]) -> None:
        seat = fighter.seat
        if status == "dead" and game.turn and game.gang(seat).status == "active":
            deaths.lose(game, fighter, status, BY_AN_ORGANIZER)
            game.say(f"{game.name(fighter.held_by or seat)} has the body until the turn ends.", seat)
        elif status == "retired" and mercenaries.TAG in fighter.tags:
            mercenaries.release(
                game, fighter, f"{BY_AN_ORGANIZER}, with the printed kit, and free to be hired"
            )
        else:
            super().remove(game, fighter, status)
        if game.gang(seat).status == "ready" and (broken := recruiting.problems(game, seat)):
            raise Refused(f"{broken[0]} Have the player reopen the roster instead.")

    def belongings(self, game: Game, fighter: Fighter) -> tuple[Belonging, ...]:
        """Where nothing was noted of what a captor took or a mercenary left with, it is the printed kit."""
        noted = fighter.belongings
        if (captor := _captor(game, fighter)) and not _was_searched(fighter):
            return (*noted, *(Belonging(plain(item), False, captor) for item in _printed_kit(game, fighter)))
        contract = game.peek(Contract, fighter.profile)
        if contract and contract.released and not fighter.departure:
            return (*noted, *(Belonging(plain(item), True) for item in _printed_kit(game, fighter)))
        return noted

    def restore(self, game: Game, fighter: Fighter) -> None:
        seat, value, captor = fighter.seat, equipment.gang_value(game, fighter.seat), _captor(game, fighter)
        rescue_is_set = fighter.held_by and prisoners.rescue_pending(game, fighter)
        super().restore(game, fighter)
        equipment.require_room(game, seat, equipment.gang_value(game, seat) - value, value)
        if mercenaries.TAG in fighter.tags:
            self._renew_contract(game, fighter)
        if fighter.status == "dead":
            self._take_back_body(game, fighter, captor.seat if captor else seat)
        if captor and ": enslaved by " in fighter.fate:
            self._take_from_pen(game, fighter, captor)
        if not fighter.alive:
            self._put_on_its_feet(game, departures.latest(game, fighter))
            self._settle_the_lead(game, fighter)
        if captor and not _was_searched(fighter):
            game.say(f"Any other gear stays with {gang_called(game, captor)}, as none is on record.", seat)
        if captor and fighter.tortured:
            game.say("What the torturers did and learned stands.", seat)
        if rescue_is_set:
            game.say("The Rescue Mission is still set, until an organizer calls it off.", seat)
        game.say("Any advancement roll that was missed is not made.", seat)

    def _renew_contract(self, game: Game, fighter: Fighter) -> None:
        contract = game.get(Contract, fighter.profile)
        if contract and (contract.employer, contract.fighter) != (fighter.seat, fighter.key):
            raise Refused(f"{fighter.name} has been hired since, by {game.name(contract.employer)}.")
        game.put(Contract(key=fighter.profile, employer=fighter.seat, fighter=fighter.key))

    def _take_back_body(self, game: Game, fighter: Fighter, keeper: int) -> None:
        bodies = list(game.gang(keeper).bodies)
        if fighter.name in bodies and deaths.died_this_turn(game, fighter):
            bodies.remove(fighter.name)
            game.change_gang(keeper, bodies=tuple(bodies))
            game.say(f"{game.name(keeper)} has no body of {fighter.name} to sell.", keeper)
        elif not fighter.departure:
            game.say("Anything that the body or a guarantee fetched is not on record, and stays.", keeper)

    def _take_from_pen(self, game: Game, fighter: Fighter, captor: Party) -> None:
        noted = game.get(Block, fighter.departure.pen) if fighter.departure else None
        pens = [noted] if noted else areas.holdings(game, captor.seat)
        if pen := next((block for block in pens if block.captives), None):
            game.put(replace(pen, captives=pen.captives - 1))
            game.say(f"The pen at {pen.key} has one captive fewer.", pen.owner or 0)
        else:
            game.say("The pen has been emptied since, and whatever a sale fetched stays.", captor.seat)

    def _put_on_its_feet(self, game: Game, fighter: Fighter) -> None:
        legs = [each for each in fighter.modifiers if each.id == wounds.LEG_WOUND]
        while legs and not stats.move(game, departures.latest(game, fighter), lasting_only=True):
            self.take_off(game, departures.latest(game, fighter), (legs.pop(),))

    def _settle_the_lead(self, game: Game, fighter: Fighter) -> None:
        gang = game.gang(fighter.seat)
        successor = game.get(Fighter, gang.leader or 0, gang.seat)
        if fighter.departure and fighter.departure.led:
            game.change_gang(gang.seat, leader=fighter.key)
            instead = f", in place of {successor.name}" if successor else ""
            game.say(f"{fighter.name} leads {gang.name} again{instead}.", gang.seat)
        elif not fighter.departure:  # nothing says whether it led
            stays = f"{successor.name} stays the leader." if successor else "The player names the leader."
            game.say(stays, gang.seat)

    def wounds_and_advances(self, game: Game, fighter: Fighter) -> list[Parts]:
        suffered = wounds.suffered(game, fighter)
        others = [(each,) for each in fighter.modifiers if not any(each in parts for parts in suffered)]
        return sorted(suffered + others, key=lambda parts: parts[0].key)

    def take_off(self, game: Game, fighter: Fighter, parts: Parts) -> None:
        first, seat = parts[0], fighter.seat
        if (drug := first.id.removeprefix(addiction.ADDICTED)) != first.id:
            dry = {other: battles for other, battles in fighter.dry_battles.items() if other != drug}
            fighter = game.put(replace(fighter, dry_battles=dry))
        ends_too = {"lodged-in-bone": scenarios.ACHING.id}.get(first.id)
        if drug != first.id and not addiction.cravings(fighter):
            ends_too = addiction.WITHDRAWAL
        super().take_off(
            game, fighter, (*parts, *(each for each in fighter.modifiers if each.id == ends_too))
        )
        if first.id == wounds.SEVERED_ARM and not parts[1:]:
            game.say("DC and RAC stay as they are, since no loss of either is recorded with it.", seat)
        if first.id == "advance" and re.search(r": level \d+$", first.source) and fighter.level:
            fighter = game.put(replace(departures.latest(game, fighter), level=fighter.level - 1))
            game.say(
                f"The level that brought it goes too: {fighter.name} is level {fighter.level}. "
                f"The advancement threshold stays at {fighter.threshold}.",
                seat,
            )

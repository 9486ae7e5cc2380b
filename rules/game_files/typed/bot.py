"""What a bot types."""

from random import Random

from rules.game_files.band import Band
from rules.game_files.typed.lines import AddLine, Line, own_counters
from rules.game_files.typed.write_up import Befell, WriteUp


def made_up_fighter(band: Band, chance: Random) -> AddLine:
    names = band.book.file.names or ("Fighter",)
    stats: dict[str, int | str] = {id: chance.randint(2, 5) for id in [*band.book.file.stats][:9]}
    taken = {member.fighter.name for member in band.members.values()}
    name = chance.choice([name for name in names if name not in taken] or names)
    return AddLine(
        Line(
            name=name,
            cost=5 * chance.randint(4, 12),
            stats=stats,
            gear=("Blade", "Pistol")[: chance.randint(1, 2)],
        )
    )


def made_up_aftermath(band: Band, chance: Random) -> WriteUp:
    def befell(down: bool) -> Befell:
        gains = {id: chance.randint(1, 3) for id in [*own_counters(band.book)][:1]}
        if not down:
            return Befell(gains)
        return Befell(
            gains, chance.choice(("fit", "fit", "fit", "rests", "dead")), chance.choice(("", "", "Bad knee"))
        )

    fought = (each.fighter for each in band.active if each.fighter.last.get("fought"))
    fighters = {str(each.key): befell(bool(each.last["down"])) for each in fought}
    return WriteUp(band.gang.unwritten, fighters, {band.book.currencies[0].id: 10 * chance.randint(1, 6)})

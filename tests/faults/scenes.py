from rules.games.wasteland.roster.recruiting import FoundGang, Muster, Recruit


def muster(club, seats):
    """Gangs of one fighter, which are much quicker to make than the bots' own."""
    for seat in seats:
        for command in (FoundGang(f"Gang {seat}", "swat"), Recruit("cadet"), Muster()):
            club.bots.give(command, seat)
    return club

"""Run on a server's data folder, this sets battles up for the browser tests, and prints where they are."""

import json
import os

import django


def main():
    from rules.common import battles
    from rules.wasteland import equipment, scenarios
    from rules.wasteland.lookup import available
    from rules.wasteland.recruiting import FoundGang, Muster, Recruit
    from tests.club import Club
    from tests.rules.wasteland.scenes import GANG_NAMES, NAMES, RAIDERS, SWAT

    def wasteland(scenario):
        club = Club()
        for seat, (faction, *profiles) in enumerate((SWAT, RAIDERS), 1):
            club.table.play(FoundGang(GANG_NAMES[seat], faction), seat)
            for profile, name in zip(profiles, NAMES[seat], strict=False):
                club.table.play(Recruit(profile, name), seat)
            club.table.play(Muster(), seat)
        club.play_until(lambda game: game.state.phase == "orders")
        club.arrange(lambda game: equipment.give(game, 1, "medkit", 3, holder=available(game, 1)[0].key))
        club.arrange(lambda game: scenarios.set_battle(game, 1, 2, scenario))
        return club

    clubs = {scenario: wasteland(scenario) for scenario in ("skirmish", "patrol", "rescue")}
    for ruleset in ("underhive", "uprising", "apocalypse-z", "punkapocalyptic"):
        clubs[ruleset] = Club(ruleset).play_until_a_battle()
    found = {name: club.url("battle", battles.current(club.look(), 1)[0].key) for name, club in clubs.items()}
    found["cookies"] = {
        name: {key: cookie.value for key, cookie in clubs["skirmish"].client(name).cookies.items()}
        for name in ("player", "rival")
    }
    print(json.dumps(found))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "aftermath.settings"
    django.setup()
    main()

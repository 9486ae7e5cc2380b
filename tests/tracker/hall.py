"""Run on a server's data folder, this sets battles up for the browser tests, and prints where they are."""

import json
import os

import django


def main():
    from rules.common import battles
    from tests.club import Club
    from tests.tracker.scenes import wasteland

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

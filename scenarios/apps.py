from django.apps import AppConfig


class ScenariosConfig(AppConfig):
    name = "scenarios"

    def ready(self) -> None:
        from campaigns import guards
        from scenarios.tracker import guards as tracker

        guards.amenders.append(tracker.with_taps)
        guards.trackers.append(tracker.under_way)
        guards.checks += [tracker.leaves_no_tap_out_unseen, tracker.keeps_rosters_as_they_fight]

from django.apps import AppConfig


class ScenariosConfig(AppConfig):
    name = "scenarios"

    def ready(self) -> None:
        from campaigns import access, play
        from scenarios.tonight import attendance
        from scenarios.tracker import guards

        access.offer_amenders += [guards.with_taps, attendance.with_those_here_first]
        play.trackers.append(guards.under_way)
        access.command_checks += [guards.leaves_no_tap_out_unseen, guards.keeps_rosters_as_they_fight]

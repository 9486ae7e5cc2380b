"""“Try it”. Each campaign is a job that brings on the next, so that several people's trials take turns."""

import time
from dataclasses import dataclass

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from campaigns import jobs
from campaigns.games.editor import drafts
from campaigns.games.editor.models import GameDraft, Trial
from campaigns.models import Job
from rules.core.errors import Refused
from rules.game_files.editing import trial as bots
from rules.game_files.format.faults import Faulty
from rules.game_files.ruleset import from_file

KIND = "trial"
LEFT, RIGHT, TOP, BOTTOM = 52, 372, 12, 150  # as on the dashboard


def _waiting() -> QuerySet[Job]:
    return Job.objects.filter(kind=KIND, status=Job.Status.WAITING)


def is_running(trial: Trial) -> bool:
    return not trial.finished and _waiting().filter(payload__trial=trial.pk).exists()


@transaction.atomic
def start(draft: GameDraft) -> None:
    GameDraft.objects.select_for_update().only("pk").get(pk=draft.pk)
    for other in Trial.objects.filter(draft__maker=draft.maker_id, finished=False).defer("text"):
        if is_running(other) and other.draft_id != draft.pk:
            raise Refused("Bots are still playing another draft of yours. Wait for them to finish.")
        if is_running(other) and other.version == draft.version:
            return
    Trial.objects.filter(draft=draft).delete()
    Job.objects.filter(kind=KIND).exclude(status=Job.Status.WAITING).delete()
    trial = Trial.objects.create(draft=draft, version=draft.version, text=draft.text)
    jobs.schedule(None, KIND, payload={"trial": trial.pk, "played": 0})


# Like a job that waits on the network, it has a thread of its own and holds no transaction.
@jobs.handler(KIND, "Trying a game out", network=True)
def play_one(job: Job) -> None:
    found = Trial.objects.filter(pk=job.payload["trial"], finished=False)
    if not (trial := found.first()) or len(trial.campaigns) != job.payload["played"]:
        return
    jobs.let_go_of_the_database()
    began = time.thread_time()
    try:  # sleeping for no time lets the threads that serve pages go first
        played = bots.play(
            from_file(drafts.source(trial.text)), len(trial.campaigns) + 1, lambda: time.sleep(0)
        )
    except Faulty as faulty:
        played = bots.Played([], faulty.faults[0].message)
    seconds = trial.seconds + time.thread_time() - began
    campaigns = [*trial.campaigns, msgspec.to_builtins(played)]
    hopeless = len(campaigns) >= 3 and not any(each["rounds"] for each in campaigns)
    finished = len(campaigns) >= bots.CAMPAIGNS or seconds >= bots.SECONDS_IN_ALL or hopeless
    with transaction.atomic():
        untouched = found.filter(seconds=trial.seconds)  # by a twin of this job
        if untouched.update(campaigns=campaigns, seconds=seconds, finished=finished) and not finished:
            jobs.schedule(None, KIND, payload={"trial": trial.pk, "played": len(campaigns)})


@dataclass(frozen=True)
class Plot:
    name: str
    about: str
    figure: float
    low: float
    high: float
    points: list[bots.Point]
    line: str
    band: str


def played(trial: Trial) -> list[bots.Played]:
    return msgspec.convert(trial.campaigns, list[bots.Played])


def plots(campaigns: list[bots.Played], currency: str, column: str) -> list[Plot]:
    deaths, money, gap = bots.curves(campaigns)
    if not deaths:
        return []
    return [
        _plot("Deaths a battle", "all sides together", bots.deaths_a_battle(campaigns), deaths),
        _plot("Money over time", f"{currency} in a gang's hands at the end", money[-1].mean, money),
        _plot("First to last", f"gap in {column} at the end", gap[-1].mean, gap),
    ]


def _plot(name: str, about: str, figure: float, points: list[bots.Point]) -> Plot:
    low, high = min(0, *(each.low for each in points)), max(1, *(each.high for each in points))

    def drawn(values: list[float]) -> list[str]:
        across, down = (RIGHT - LEFT) / max(len(values) - 1, 1), (BOTTOM - TOP) / (high - low)
        return [
            f"{LEFT + at * across:.0f},{BOTTOM - (value - low) * down:.0f}" for at, value in enumerate(values)
        ]

    means, lows, highs = (drawn(list(values)) for values in zip(*points, strict=True))
    return Plot(name, about, figure, low, high, points, " ".join(means), " ".join(highs + lows[::-1]))

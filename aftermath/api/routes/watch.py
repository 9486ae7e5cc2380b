"""What a spectator sees. The code of the spectator link stands in for a token."""

from django.urls import path

from aftermath.api.routes import campaigns, careers, ledger, state, tracker

_SHOWN = {
    "campaign": ("", campaigns.OneCampaign),
    "gangs": ("gangs/", state.Gangs),
    "gang": ("gangs/<number:seat>/", state.OneGang),
    "map": ("map/", state.Map),
    "battles": ("battles/", state.Battles),
    "battle": ("battles/<number:battle>/", state.OneBattle),
    "briefing": ("battles/<number:battle>/briefing/", tracker.BattleBriefing),
    "tracker": ("battles/<number:battle>/tracker/", tracker.BattleTracker),
    "standings": ("standings/", state.Standings),
    "ledger": ("ledger/", ledger.Ledger),
    "dice": ("dice/", ledger.Dice),
    **careers.READABLE,
}

urlpatterns = [
    path(
        f"watch/<slug:link>/{part}", endpoint.as_view(http_method_names=["get", "head"]), name=f"watch-{name}"
    )
    for name, (part, endpoint) in _SHOWN.items()
]

"""What a spectator sees. The code of the spectator link stands in for a token."""

from django.urls import path

from aftermath.api.routes import campaigns, ledger, state

_SHOWN = {
    "": campaigns.OneCampaign,
    "gangs/": state.Gangs,
    "map/": state.Map,
    "standings/": state.Standings,
    "ledger/": ledger.Ledger,
    "dice/": ledger.Dice,
}

urlpatterns = [
    path(
        f"watch/<slug:link>/{part}",
        endpoint.as_view(http_method_names=["get", "head"]),
        name=f"watch-{part.strip('/') or 'campaign'}",
    )
    for part, endpoint in _SHOWN.items()
]

"""The next season tells the same people and channels, at the same usual times."""

from collections.abc import Mapping

from aftermath.notices import following
from aftermath.notices.models import Noticeboard, Subscription, Webhook
from campaigns.models import Campaign, Member


def carry_over(finished: Campaign, next_season: Campaign, members: Mapping[int, Member]) -> None:
    """`members` are the next season's, by the ids that they had. A calendar's address is for one season."""
    if (old := Noticeboard.objects.filter(campaign=finished).first()) is None:
        return
    board = following.new_board(next_season)
    for name in ("origin", "time_zone", "reminder_hours", "routine"):
        setattr(board, name, getattr(old, name))
    board.save()
    users = [member.user_id for member in members.values()]
    subscriptions = Subscription.objects.filter(campaign=finished, user__in=users)
    Subscription.objects.bulk_create(
        Subscription(campaign=next_season, **kept)
        for kept in subscriptions.values("user_id", "email", "confirmed", "refused", "discord_id")
    )
    for old_hook in finished.webhooks.filter(active=True):
        same = {name: getattr(old_hook, name) for name in ("url", "format", "events", "secret")}
        Webhook.objects.create(campaign=next_season, added_by=members.get(old_hook.added_by_id or 0), **same)

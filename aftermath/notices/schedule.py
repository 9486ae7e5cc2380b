from datetime import UTC, datetime, time, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

import msgspec

from rules.core.values import Value


class UsualTime(Value, frozen=True):
    """When a phase usually ends, by the campaign's clock. `weekday` is 0 for Monday, or null for daily."""

    time: Annotated[str, msgspec.Meta(pattern=r"\A([01][0-9]|2[0-3]):[0-5][0-9]\Z", examples=["20:00"])]
    weekday: Annotated[int, msgspec.Meta(ge=0, le=6)] | None = None

    def next_after(self, earliest: datetime, zone: ZoneInfo) -> datetime:
        days = (earliest.astimezone(zone).date() + timedelta(days=ahead) for ahead in range(8))
        moments = (
            datetime.combine(day, time.fromisoformat(self.time), zone).astimezone(UTC)
            for day in days
            if self.weekday in (None, day.weekday())
        )
        return next(moment for moment in moments if moment >= earliest)

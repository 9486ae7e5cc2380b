from datetime import datetime
from typing import Any

import msgspec
from django import forms
from django.core.validators import MaxValueValidator
from django.http import QueryDict

from aftermath.notices.board import MOST_REMINDER_HOURS
from aftermath.notices.schedule import UsualTime
from campaigns.forms import Flag, Several, Text, WholeNumber
from rules.core.errors import Refused

_HOURS = f"Enter from 0 to {MOST_REMINDER_HOURS} hours."


class Moment(forms.Field):
    """Django's own field would put it in the site's time zone, and not in the campaign's."""

    def clean(self, value: str | None) -> datetime | None:
        try:
            return datetime.fromisoformat(value) if value else None
        except ValueError:
            raise forms.ValidationError("Enter a date and a time.") from None


class RoutineForm(forms.Form):
    """It has a day and a time for each `phase` that it was drawn with, which come out as one `routine`."""

    phase = Several()
    time_zone = Text()
    reminder_hours = WholeNumber(_HOURS, validators=[MaxValueValidator(MOST_REMINDER_HOURS, _HOURS)])

    def __init__(self, data: QueryDict, files: Any) -> None:
        super().__init__(data, files)
        for row in range(len(data.getlist("phase"))):
            self.fields |= {f"day-{row}": Text(), f"time-{row}": Text()}

    def clean(self) -> dict[str, Any]:
        given, routine = self.cleaned_data, {}
        for row, phase in enumerate(given.pop("phase")):
            day, time = given.pop(f"day-{row}"), given.pop(f"time-{row}")
            if not day:
                continue
            try:
                usual = {"time": time, "weekday": None if day == "daily" else day}
                routine[phase] = msgspec.convert(usual, UsualTime, strict=False)
            except msgspec.ValidationError:
                raise Refused("Choose a day and a time.", field=f"time-{row}") from None
        return given | {"routine": routine}


class MailLinkForm(forms.Form):
    confirm = Flag()

"""Stories on other apps' pages. This is a tag and not a panel, since spectators see them too."""

from typing import Any

from django import template
from django.template import Context

from aftermath.stories.markdown import as_html
from aftermath.stories.pages import CALLED, writing_url
from aftermath.stories.shelf import Shelf
from campaigns import subjects

register = template.Library()
register.filter("markdown", as_html)


@register.inclusion_tag("stories/told.html", takes_context=True)
def stories(context: Context, **place: int) -> dict[str, Any]:
    """A subject's, and the way to write one's own. The keywords are those of `subjects.find`."""
    access = context["access"]
    subject, shelf = subjects.find(access, **place), Shelf(access)
    texts = shelf.of(subject)
    may_write = access.seat in subject.keepers and not access.campaign.archived
    return {
        **{name: context.get(name) for name in ("access", "gangs", "words", "battle")},
        "called": CALLED[subject.kind],
        "texts": texts.items(),
        "written": access.seat in texts,
        "url": may_write and writing_url(access, subject, access.seat),
    }

"""A notice as a Discord message."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from aftermath.notices.events import Notice

LONGEST = 2000  # counted here in UTF-16 units, which is never fewer than Discord counts
MOST_MENTIONS = 64  # which leaves room for the text
NO_LINK_PREVIEWS = 1 << 2
GONE = {401, 404}  # its token was replaced, or it was deleted
NEVER_ACCEPTED = {400, 403, 405, 413}  # however often it is sent

_MARKUP = re.compile(r"[\\*_~`|<>#\[\]():/-]")


def waiting(path: str) -> str:
    """Without `wait`, Discord answers 204 even for a message that it drops."""
    start, _, query = path.partition("?")
    return f"{start}?{urlencode(dict(parse_qsl(query)) | {'wait': 'true'})}"


def plain_text(text: str) -> str:
    """Text on one line that Discord shows as it is: no markup, link, emoji code or mention."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).replace("@", "@\u200b")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _cut(text: str, room: int) -> str:
    """Escaped and shortened, never between a backslash and what it escapes."""
    if _length(whole := plain_text(text)) <= room:
        return whole
    kept = ""
    for piece in re.findall(r"\\.|.", whole):
        if _length(kept + piece) >= room:
            break
        kept += piece
    return f"{kept}…"


def message(notice: Notice, user_ids: Sequence[str] = ()) -> dict[str, Any]:
    pinged = list(user_ids[:MOST_MENTIONS])
    heading, link = f"**{plain_text(notice.data.campaign_name)}** · ", f" [Open]({notice.data.url})"
    link += "".join(f" <@{user_id}>" for user_id in pinged)
    return {
        "content": heading + _cut(notice.data.text, LONGEST - _length(heading + link)) + link,
        "allowed_mentions": {"parse": [], "users": pinged},
        "flags": NO_LINK_PREVIEWS,
    }

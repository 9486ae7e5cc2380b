import re

from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from aftermath.notices.discord import message
from aftermath.notices.events import Notice, NoticeData

LINK = " [Open](https://club.example/campaigns/1/)"


def posted(text, name="Dust", pinged=()):
    data = NoticeData(1, name, "https://club.example/campaigns/1/", text, (), None)
    return message(Notice("result", timezone.now(), data), pinged)


def test_a_name_can_neither_mention_nor_mark_up():
    said = posted("@everyone <@&1> [a](https://b.example)\n# ||c||", "**Dust")
    assert said["allowed_mentions"] == {"parse": [], "users": []}
    assert said["content"] == (
        "**\\*\\*Dust** · @\u200beveryone \\<@\u200b&1\\> "
        "\\[a\\]\\(https\\:\\/\\/b.example\\) \\# \\|\\|c\\|\\|" + LINK
    )


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("\\*_`~|<>@#[]():/\n a💀", min_size=1, max_size=12), st.integers(1, 2500))
def test_any_text_fits_with_no_markup_left_bare(piece, times):
    content = posted(piece * times)["content"]
    assert len(content.encode("utf-16-le")) <= 2 * 2000
    bare = re.sub(r"\\.|@\u200b", "", content.removeprefix("**Dust** · ").removesuffix(LINK))
    assert set(bare) <= set(" a💀…")


def test_a_crowd_of_mentions_fits_and_only_those_written_are_allowed():
    said = posted("*" * 3000, "*" * 60, [str(10**18 + number) for number in range(100)])
    assert len(said["content"]) <= 2000
    assert re.findall(r"<@(\d+)>", said["content"]) == said["allowed_mentions"]["users"]
    assert len(said["allowed_mentions"]["users"]) == 64

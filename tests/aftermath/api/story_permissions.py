"""The rows for stories, sharing and seasons. The scene's story and link are seat 1's, and it has a vote."""

from tests.aftermath.api.permissions import HERE, SEAT_ONE, Row, everyone, members, organizers

CHANGES = (401, 404, 403, 204, 204)
BALLOT, LINK = f"{HERE}ballots/{{ballot}}/", f"{HERE}gangs/{{seat}}/link/"
READABLE = ("stories/", "awards/", "hall-of-fame/")
WRITABLE = (
    "gangs/{seat}/story/",
    "gangs/{seat}/fighters/{fighter}/notes/",
    "battles/{battle}/write-ups/{seat}/",
)

ROWS = [
    *(Row("GET", HERE + part, members()) for part in (*READABLE, "sequel/", "chronicle/book/")),
    *(Row("GET", f"/watch/{{link}}/{part}", everyone()) for part in (*READABLE, "chronicle/book/")),
    *(Row("PUT", HERE + part, CHANGES, "write", {"text": "Hello"}) for part in WRITABLE),
    Row("DELETE", f"{HERE}stories/{{story}}/", CHANGES, "write"),
    Row("GET", LINK, SEAT_ONE),
    Row("PUT", LINK, (401, 404, 403, 200, 403), "write"),
    Row("DELETE", LINK, CHANGES, "write"),
    Row("GET", "/shared-gangs/{shown}/", everyone()),
    Row("GET", "/shared-gangs/{shown}/photos/{photo}/", everyone()),
    Row("GET", "/shared-gangs/{link}/", everyone(404)),
    Row("POST", f"{HERE}ballots/", organizers(201), "write", {"name": "Best terrain"}),
    Row("DELETE", BALLOT, organizers(204), "write"),
    Row("PUT", f"{BALLOT}vote/", members(204), "write", {"seat": 3}),
    Row("POST", f"{BALLOT}count/", organizers(204), "write"),
    Row("POST", f"{HERE}sequel/", organizers(422), "account", {"name": "Next"}),  # it has not ended
]

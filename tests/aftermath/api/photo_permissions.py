"""The rows for photos. The scene's photo is of seat 1's gang."""

from tests.aftermath.api.permissions import HERE, Row, everyone, members
from tests.aftermath.photos.pictures import picture

ADDS = (401, 404, 403, 201, 201)

ROWS = [
    Row("GET", f"{HERE}photos/", members()),
    Row("GET", f"{HERE}photos/{{photo}}/", members()),
    Row("DELETE", f"{HERE}photos/{{photo}}/", (401, 404, 403, 204, 204), "write"),
    *(
        Row("POST", f"{HERE}{subject}/photos/", ADDS, "write", picture("blue"))
        for subject in ("gangs/{seat}", "gangs/{seat}/fighters/{fighter}", "battles/{battle}")
    ),
    Row("GET", "/watch/{link}/photos/", everyone()),
    Row("GET", "/watch/{link}/photos/{photo}/", everyone()),
]

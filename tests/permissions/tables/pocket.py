from tests.permissions.rows import EVERYONE, MEMBERS, Row, nothing

ROWS = [
    Row("manifest", EVERYONE, nothing),
    Row("service_worker", EVERYONE, nothing),
    Row("offline", EVERYONE, nothing),
    Row("saved_pages", MEMBERS),
]

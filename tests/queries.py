from django.db import connection
from django.test.utils import CaptureQueriesContext


def queries(send):
    with CaptureQueriesContext(connection) as captured:
        response = send()
    assert response.status_code in (200, 204), response.text
    return sum("SAVEPOINT" not in query["sql"] for query in captured)  # those are the test's own transaction

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from aftermath.api.errors import error_response


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return error_response(
        "not-found", "There is no such route. /api/v1/docs/ lists them; each ends in a slash."
    )

"""The routes that describe the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import conditional_page, require_safe

from aftermath.api.errors import error_response, json_response
from aftermath.api.schema import document


@require_safe
@conditional_page
def schema(request: HttpRequest) -> HttpResponse:
    return json_response(document())


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    message = "There is no such route. /api/v1/docs/ lists them, and each ends in a slash."
    return error_response("not-found", message)

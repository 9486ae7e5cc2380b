"""Reading a page's forms. What the API takes too is checked once, by the function that both give it to."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.views import View

from rules.core.errors import Refused

Outcome = TypeVar("Outcome")


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The form's values, or its first error as a refusal that is shown beside that field."""
    for name, errors in form.errors.items():
        raise Refused(str(errors[0]), field=name if name in form.fields else "", code="invalid")
    return form.cleaned_data


def takes(
    form_class: type[forms.Form] = forms.Form, /, **fields: forms.Field
) -> Callable[[Callable[..., Outcome]], Callable[[View], Outcome]]:
    """Give an action its form's values as arguments. A small form can be named by its fields alone."""
    form = type(form_class.__name__, (form_class,), fields)

    def bind(action: Callable[..., Outcome]) -> Callable[[View], Outcome]:
        @wraps(action)
        def bound(page: View) -> Outcome:
            return action(page, **cleaned(form(page.request.POST, page.request.FILES)))

        return bound

    return bind


def whole_number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 10 else None


class Text(forms.Field):
    """Just as it was typed."""

    def clean(self, value: str | None) -> str:
        return value or ""


class Flag(forms.Field):
    """Whether the box or button was sent at all, since a button need have no value."""

    def clean(self, value: str | None) -> bool:
        return value is not None


class Several(forms.Field):
    """Every value that was sent under its name."""

    widget = forms.CheckboxSelectMultiple

    def clean(self, value: list[str]) -> list[str]:
        return value


class WholeNumber(forms.Field):
    """Anything else is None, or is refused if there is a `refusal`."""

    def __init__(self, refusal: str = "", **options: Any) -> None:
        super().__init__(required=bool(refusal), error_messages={"required": refusal}, **options)

    def to_python(self, value: str | None) -> int | None:
        return whole_number(value)


class Upload(forms.FileField):
    """An empty file is let through, for its reader to explain."""

    widget = forms.FileInput
    default_error_messages = {"required": "Choose a file."}

    def __init__(self, *, required: bool = True) -> None:
        super().__init__(required=required, allow_empty_file=True)

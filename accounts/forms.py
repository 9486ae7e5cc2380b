from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import User

_PASSWORD_HELP = "At least 8 characters, and not a common one."
_NAME_HELP = "Other players see it, and you sign in with it."


class _RewordedForm(forms.Form):
    """Rewords allauth's fields, and drops the placeholders that only repeat a label."""

    wording: dict[str, tuple[str, str]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, help_text) in self.wording.items():
            field = self.fields[name]
            field.label, field.help_text = label, help_text
            field.widget.attrs.pop("placeholder", None)


class SignInForm(_RewordedForm, allauth.LoginForm):  # type: ignore[misc]
    wording = {"login": ("Name", ""), "password": ("Password", "")}

    def clean_login(self) -> str:
        return User.normalize_username(str(self.cleaned_data["login"]))


class SignUpForm(_RewordedForm, allauth.SignupForm):  # type: ignore[misc]
    wording = {"username": ("Name", _NAME_HELP), "password1": ("Password", _PASSWORD_HELP)}


class ChangePasswordForm(_RewordedForm, allauth.ChangePasswordForm):  # type: ignore[misc]
    wording = {
        "oldpassword": ("Current password", ""),
        "password1": ("New password", _PASSWORD_HELP),
        "password2": ("New password again", ""),
    }


class NextPageForm(forms.Form):
    next = forms.RegexField("^/")

    def address(self) -> str:
        """Only one on this site."""
        wanted: str = self.cleaned_data["next"] if self.is_valid() else ""
        return wanted if url_has_allowed_host_and_scheme(wanted, allowed_hosts=None) else "home"


class NewPasswordForm(forms.Form):
    password = forms.CharField(
        label="New password",
        help_text=_PASSWORD_HELP,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

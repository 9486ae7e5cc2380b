"""Of allauth's pages, only those that work without e-mail."""

from allauth.account import views as allauth
from django.urls import path

from accounts import views

urlpatterns = [
    path("accounts/", views.account, name="account"),
    path("accounts/login/", views.SignIn.as_view(), name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/signup/", allauth.signup, name="account_signup"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/", views.ChangePassword.as_view(), name="account_change_password"),
    path("accounts/password/none/", views.no_password, name="account_set_password"),
    path("accounts/reset/<int:user_id>/<slug:token>/", views.reset_password, name="reset_password"),
    path("accounts/demo/<slug:username>/", views.demo_sign_in, name="demo_sign_in"),
    path("site/setup/<slug:token>/", views.setup, name="setup"),
]

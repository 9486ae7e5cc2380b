"""Settings, read from the environment. With none set, Aftermath runs on SQLite with no other service."""

from pathlib import Path
from typing import Any

import django_stubs_ext
import platformdirs
from django.http.request import split_domain_port

from aftermath.hosting import environment as env
from aftermath.hosting import tls
from aftermath.hosting.secret_key import stored_secret_key

django_stubs_ext.monkeypatch()  # lets annotations subscript Django's generic classes

_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent  # wheel, or checkout
DATA_DIR = Path(env.text("AFTERMATH_DATA") or platformdirs.user_data_dir("aftermath", False))
DATA_DIR = DATA_DIR.expanduser().resolve()

DEBUG = env.flag("AFTERMATH_DEBUG")
DEMO = env.flag("AFTERMATH_DEMO")  # set by `serve --demo`
DATABASE_URL = "" if DEMO else env.text("DATABASE_URL")
REDIS_URL = "" if DEMO else env.broker("REDIS_URL")
_stored_key = stored_secret_key(DATA_DIR)  # which also proves that the folder can be used
SECRET_KEY = env.secret_key("AFTERMATH_SECRET_KEY") or _stored_key
WEB_PROCESSES = env.number("AFTERMATH_WEB_PROCESSES", 2, least=1)  # of gunicorn

# The site's address, and the proxy in front of it

_site = None if DEMO else env.site("AFTERMATH_URL")
SITE_URL = f"{_site.scheme}://{_site.netloc.lower()}" if _site else ""
NAMED_HOSTS = [*env.hosts("AFTERMATH_HOSTS"), *([split_domain_port(_site.netloc)[0]] if _site else [])]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *NAMED_HOSTS]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
LAN_URL = ""  # set by `serve` when it listens on every interface

_https = SITE_URL.startswith("https:")
PROXIES = env.number("AFTERMATH_PROXIES", 1 if _https else 0)  # with none, X-Forwarded-For is a forgery
if _https and DEBUG:
    env.refuse("AFTERMATH_DEBUG", "be off on an https site, since its error pages show secrets")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_SSL_HOST = _site.netloc.lower() if _site else None  # since its own port speaks no HTTPS
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]  # a health check does not come through the proxy
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
# These bind other sites under the name, and cannot be taken back, so they are the owner's to choose.
SECURE_HSTS_PRELOAD = env.flag("AFTERMATH_HSTS_PRELOAD")
SECURE_HSTS_INCLUDE_SUBDOMAINS = env.flag("AFTERMATH_HSTS_SUBDOMAINS") or SECURE_HSTS_PRELOAD
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None  # over HTTP, browsers log an error

INSTALLED_APPS = [
    "aftermath",
    "aftermath.api",
    "aftermath.careers",
    "aftermath.chronicle",
    "aftermath.dashboard",
    "aftermath.notices",
    "aftermath.photos",
    "aftermath.seasons",
    "aftermath.sharing",
    "aftermath.stories",
    "trade_center",
    "scenarios",
    "factions",
    "campaigns",
    "accounts",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials.apps.SimpleAppConfig",
    "rest_framework",
    "drf_spectacular_sidecar",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "aftermath.hosting.middleware.forget_redirects",
    "django.middleware.security.SecurityMiddleware",
    "aftermath.hosting.middleware.CompressText",
    "aftermath.hosting.middleware.content_security_policy",
    "aftermath.hosting.middleware.keep_versioned_files",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "aftermath.hosting.middleware.sign_in_on_a_whole_page",
    "aftermath.hosting.resending.ResentFormMiddleware",
    "aftermath.hosting.command_limiter.CommandLimiter",  # after the CSRF check, which reads a slow upload
]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

ROOT_URLCONF = "aftermath.urls"
WSGI_APPLICATION = "aftermath.wsgi.application"

# Database

DATABASES: dict[str, dict[str, Any]]
if DATABASE_URL:
    DATABASES = {"default": env.database("DATABASE_URL")}
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True  # the pool outlives a restart of the server
    # The pool doubles its wait after each failure to connect. Giving up soon makes it start afresh.
    _pool = {"min_size": 1, "max_size": 20, "timeout": 10, "reconnect_timeout": 3}
    # Planning a page's small queries costs PostgreSQL more than running them, so they are prepared.
    _prepared = {"server_side_binding": True, "prepare_threshold": 2}
    DATABASES["default"].setdefault("OPTIONS", {}).update(pool=_pool, **_prepared)
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / ("demo.sqlite3" if DEMO else "aftermath.sqlite3"),
            "CONN_MAX_AGE": None,
            # Writers queue for the lock up front, where they would otherwise fail on upgrading a read.
            "OPTIONS": {
                # Ledger entries of about 2 kB leave a fifth of a 4 kB page unused.
                "init_command": "PRAGMA page_size=1024; PRAGMA journal_mode=WAL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    # allauth counts attempts to sign in here, so every process has to share it, with or without Redis.
    "default": {
        "BACKEND": "aftermath.hosting.health.StrictDatabaseCache",
        "LOCATION": "aftermath_cacheentry",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    "rates": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "rates",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
}

# Celery only wakes a worker; the job's row is the truth. So a dead broker must fail fast, not hang a request.

CELERY_BROKER_URL = REDIS_URL or "memory://"
REDIS_TLS = tls.for_redis() if REDIS_URL.startswith("rediss:") else {}
CELERY_BROKER_USE_SSL = REDIS_TLS
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for Redis to come back
CELERY_BROKER_CONNECTION_TIMEOUT = 1
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "max_retries": 0,
    "socket_timeout": 1,
    "socket_connect_timeout": 1,
    # Handing unfinished tasks back to a Redis that has gone crashes the worker. The sweep redelivers instead.
    "ack_emulation": False,
}
CELERY_TASK_ACKS_LATE = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_REJECT_ON_WORKER_LOST = True
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_BEAT_SYNC_EVERY = 1  # the age of its schedule file is its health check
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "campaigns.tasks.sweep", "schedule": 5, "options": {"expires": 5}},
}

# Pages

_LOADERS = ["django.template.loaders.filesystem.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                ("template_partials.loader.Loader", [("django.template.loaders.cached.Loader", _LOADERS)])
            ],
            "builtins": [
                "template_partials.templatetags.partials",
                "aftermath.templatetags.ui",
                "campaigns.templatetags.fragments",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # the report of a battle between two full gangs
FORM_RENDERER = "aftermath.forms.FormRenderer"

STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "aftermath.hosting.storage.VersionedStorage"},
}
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # no collectstatic step
WHITENOISE_MAX_AGE = 0 if DEBUG else 24 * 60 * 60

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"

# Signing in

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.sessions.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
INVITE_CHECK = "campaigns.membership.invite_makes_accounts"
ANYONE_STARTS_CAMPAIGNS = env.flag("AFTERMATH_ANYONE_STARTS_CAMPAIGNS")
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60  # a campaign's length: there is no mail to reset a password with
# Cookies ignore the port, so the demo and a real site on one machine need different names.
SESSION_COOKIE_NAME = "aftermath_demo" if DEMO else "aftermath_session"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "signup": "accounts.forms.SignUpForm",
    "change_password": "accounts.forms.ChangePasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
# A whole club signs in from one address, on the hall's Wi-Fi.
ACCOUNT_RATE_LIMITS = {"login": "120/m/ip", "login_failed": "30/m/ip,5/5m/key", "signup": "60/m/ip"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*"]
ACCOUNT_USER_MODEL_EMAIL_FIELD = None
ALLAUTH_TRUSTED_PROXY_COUNT = PROXIES

# API

API_REQUESTS_A_MINUTE = env.number("AFTERMATH_API_RATE", 600)  # 0 for no limit
REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "aftermath.api.authentication.BearerToken",
        "aftermath.api.authentication.Session",
    ],
    "DEFAULT_PARSER_CLASSES": ["aftermath.api.reading.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_THROTTLE_CLASSES": ["aftermath.api.rates.RateLimit"],
    "EXCEPTION_HANDLER": "aftermath.api.errors.handle",
    "NUM_PROXIES": PROXIES,
}

# Telling people

WEBHOOK_HOSTS = env.items("AFTERMATH_WEBHOOK_HOSTS")  # allowed although private
SENDS_MAIL = not DEMO and bool(env.text("EMAIL_URL"))
if SENDS_MAIL:
    globals().update(env.mail("EMAIL_URL"))
DEFAULT_FROM_EMAIL = env.text("EMAIL_FROM", "Aftermath <aftermath@localhost>")
EMAIL_TIMEOUT = 10

# With DEBUG off Django would only mail errors, and there is no mail. Standard output is kept for results.
LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "aftermath.hosting.logs.ScrubbingFormatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},  # it would warn of every 404
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # scanners; the error page explains it
        "waitress.queue": {"level": "ERROR"},
    },
}

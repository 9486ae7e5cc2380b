"""The real settings, on a scratch data folder. DATABASE_URL and REDIS_URL switch services on as usual."""

# ruff: noqa: E402  (Django has to be set up before its models are imported)
import atexit
import os
import shutil
import tempfile
from pathlib import Path

_scratch = Path(tempfile.mkdtemp(prefix="aftermath-test-"))  # one for each xdist worker
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["AFTERMATH_DATA"] = str(_scratch)
for _name in ("AFTERMATH_DEBUG", "AFTERMATH_DEMO", "AFTERMATH_HOSTS", "AFTERMATH_URL"):
    os.environ.pop(_name, None)

from aftermath.settings import *  # noqa: F403
from aftermath.settings import DATABASE_URL, DATABASES, LOGGING

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each new test client would list every static file before its first request
# Test processes share a Redis but not a database, so each has a queue, which it names to its own worker.
CELERY_TASK_DEFAULT_QUEUE = os.environ.get("AFTERMATH_TEST_QUEUE", _scratch.name)
LOGGING["loggers"]["celery"] = {"level": "INFO"}  # tests wait for a worker's "ready" and "succeeded"

if not DATABASE_URL:
    # In a file, so that threads lock it as they do in use; unsynced, since nothing need survive a power cut.
    DATABASES["default"]["TEST"] = {"NAME": str(_scratch / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

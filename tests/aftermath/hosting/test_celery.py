import socket
import subprocess
import sys

from django.utils.module_loading import import_string

from accounts.models import User
from tests.processes import environment
from tests.tasks import create_user


def test_a_real_worker_runs_a_task_on_our_database(worker):
    create_user.delay("Wanda")
    worker.wait_for("succeeded", seconds=30)
    assert User.objects.get().username == "Wanda"


def test_what_beat_asks_for_exists(settings):
    asked = [entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()]
    assert [import_string(task).name for task in asked] == asked


def test_a_frozen_broker_raises_where_it_would_hang(tmp_path):
    send = "from aftermath.celery import app; app.send_task('wake', ignore_result=True)"
    with socket.create_server(("127.0.0.1", 0)) as silent:
        env = environment(tmp_path, REDIS_URL=f"redis://127.0.0.1:{silent.getsockname()[1]}")
        result = subprocess.run([sys.executable, "-c", send], env=env, capture_output=True, timeout=60)
    assert b"kombu.exceptions.OperationalError" in result.stderr


def test_calling_a_worker_does_not_wait_for_the_broker(tmp_path):
    script = """
from aftermath.celery import app
from campaigns.waking import call_a_worker

app.conf.broker_transport_options = {}  # no timeouts: a call that waited would wait for ever
call_a_worker(1)
print("Carried on.", flush=True)
input()
"""
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(180)
        env = environment(tmp_path, REDIS_URL=f"redis://127.0.0.1:{silent.getsockname()[1]}")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-c", script], env=env, **pipes) as caller:
            try:
                with silent.accept()[0]:  # the call is under way, and gets no answer
                    assert caller.communicate(b"\n", timeout=60)[0] == b"Carried on.\n"
            finally:
                caller.kill()

import socket
import subprocess
import sys

from accounts.models import User
from tests.processes import environment
from tests.tasks import create_user


def test_a_real_worker_runs_a_task_on_our_database(worker):
    create_user.delay("Wanda")
    worker.wait_for("succeeded", seconds=30)
    assert User.objects.get().username == "Wanda"


def test_a_frozen_broker_raises_where_it_would_hang(tmp_path):
    send = "from aftermath.celery import app; app.send_task('wake', ignore_result=True)"
    with socket.create_server(("127.0.0.1", 0)) as silent:
        env = environment(tmp_path, REDIS_URL=f"redis://127.0.0.1:{silent.getsockname()[1]}")
        result = subprocess.run([sys.executable, "-c", send], env=env, capture_output=True, timeout=60)
    assert b"kombu.exceptions.OperationalError" in result.stderr

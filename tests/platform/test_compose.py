"""There is no Docker engine in CI. So the file is read, and its own commands run as plain processes."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import urllib3
import yaml

from tests.faults.services import Redis, free_port
from tests.processes import ROOT, Process, environment, wait_until

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
OURS = ("web", "worker", "beat")


def interpolate(text, variables):
    """As Compose does: ${NAME:?message} is needed, ${NAME:-default} is not, and $$ is a dollar."""

    def value(match):
        if match[0] == "$$":
            return "$"
        name, kind, default = match.groups()
        return variables[name] if kind == "?" else variables.get(name, default)

    return re.sub(r"\$\$|\$\{(\w+):([?-])([^}]*)\}", value, text)


def test_every_service_is_watched_and_starts_after_the_migration():
    assert {name for name, service in SERVICES.items() if "healthcheck" not in service} == {"upgrade"}
    for name in OURS:
        assert SERVICES[name]["depends_on"]["upgrade"] == {"condition": "service_completed_successfully"}
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web"]


def test_there_is_no_default_password():
    assert SERVICES["postgres"]["environment"]["POSTGRES_PASSWORD"].startswith("${POSTGRES_PASSWORD:?")
    assert "\nPOSTGRES_PASSWORD=\n" in (ROOT / ".env.example").read_text()


def test_the_image_runs_the_web_command_and_not_as_root():
    assert re.findall(r"^USER (.*)", DOCKERFILE, re.MULTILINE) == ["10001"]
    assert json.loads(re.search(r"^CMD (.*)", DOCKERFILE, re.MULTILINE)[1]) == SERVICES["web"]["command"]


@pytest.mark.packaging
def test_the_images_build_steps_work_on_what_docker_would_be_sent(tmp_path):
    source, venv = tmp_path / "source", tmp_path / "venv"
    source.mkdir()
    sent = [
        path
        for name in re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M)
        for path in ROOT.glob(name)
    ]
    env = environment(
        tmp_path / "data", UV_PROJECT_ENVIRONMENT=str(venv), UV_PYTHON=sys.executable, UV_FROZEN="0"
    )
    for verb, rest in re.findall(r"^(COPY(?! --from)|RUN(?= uv)) (.*)", DOCKERFILE, re.MULTILINE):
        if verb == "RUN":
            subprocess.run(rest.split(), cwd=source, env=env, check=True, timeout=600)
            continue
        for path in sent:
            if {".", path.name} & set(rest.split()[:-1]):
                (shutil.copytree if path.is_dir() else shutil.copy)(path, source / path.name)
    shutil.rmtree(source)  # only the environment is copied to the image

    check = [venv / "bin/gunicorn", *SERVICES["web"]["command"][1:], "--check-config"]
    subprocess.run(check, cwd=tmp_path, env=env, check=True, timeout=300)
    subprocess.run(
        [venv / "bin/aftermath", "ruleset", "wasteland"], cwd=tmp_path, env=env, check=True, timeout=300
    )


def test_its_commands_and_health_checks_as_plain_processes(own_postgres, tmp_path, request):
    redis, port = Redis(), free_port()
    request.addfinalizer(redis.__enter__().__exit__)
    own_postgres.create_database("aftermath")
    dotenv = {"POSTGRES_PASSWORD": own_postgres.password, "AFTERMATH_URL": "https://club.example"}
    addresses = {
        "postgres:5432": f"127.0.0.1:{own_postgres.port}",
        "redis:6379": f"127.0.0.1:{redis.port}",
        "0.0.0.0:8000": f"127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{port}",
    }

    def local(text):
        return re.sub(
            "|".join(map(re.escape, addresses)), lambda m: addresses[m[0]], interpolate(text, dotenv)
        )

    def env(name):
        given = {key: local(value) for key, value in SERVICES[name]["environment"].items()}
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return environment(tmp_path / "data", PATH=path, PYTHONPATH=str(ROOT), **given)

    def run(name, *command):
        options = {"env": env(name), "cwd": tmp_path, "capture_output": True, "text": True, "timeout": 300}
        return subprocess.run(list(map(local, command)), **options)

    def is_healthy(name):
        kind, *command = SERVICES[name]["healthcheck"]["test"]
        return run(name, *(["sh", "-c"] if kind == "CMD-SHELL" else []), *command).returncode == 0

    assert "Run `aftermath upgrade`" in run("web", *SERVICES["web"]["command"]).stderr
    assert run("upgrade", *SERVICES["upgrade"]["command"]).returncode == 0
    assert not any(map(is_healthy, OURS))
    running = {}
    for name in OURS:
        command = list(map(local, SERVICES[name]["command"]))
        running[name] = Process(command, env=env(name), log=tmp_path / f"{name}.log", cwd=tmp_path)
        request.addfinalizer(running[name].kill)
    for name in OURS:
        wait_until(lambda name=name: is_healthy(name), f"{name} is healthy", pause=1)

    site, proxy = f"http://127.0.0.1:{port}", {"Host": "club.example", "X-Forwarded-Proto": "https"}
    health = urllib3.request("GET", f"{site}/healthz", timeout=60).json()
    assert health == {
        "status": "ok",
        "database": "ok",
        "disk": "ok",
        "broker": "ok",
        "oldest_due_job_seconds": None,
    }
    link = run("web", "aftermath", "setup-link").stdout.strip()
    page = urllib3.request("GET", link.replace("https://club.example", site), headers=proxy, timeout=60)
    assert page.status == 200
    assert "; Secure" in page.headers["Set-Cookie"]

    assert [process.stop() for process in running.values()] == [0, 0, 0]
    logs = "".join(process.output for process in running.values())
    assert not [text for text in ("Traceback", own_postgres.password, link.split("/")[-2]) if text in logs], (
        logs
    )

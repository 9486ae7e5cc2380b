import re
import subprocess
import sys

import pytest

from tests.platform.visitor import Visitor
from tests.processes import ROOT


def uv(*arguments):
    subprocess.run(["uv", "--quiet", *arguments], check=True, timeout=600)


def wheel(folder):
    uv("build", "--out-dir", folder / "dist", ROOT)  # by way of the source archive
    return next((folder / "dist").glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.packaging
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_outside_the_checkout_serves(source, tmp_path, serve):
    venv = tmp_path / "venv"
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, source(tmp_path))

    visitor = Visitor(serve("--demo", program=[venv / "bin" / "aftermath"]))
    page = visitor.get("/accounts/login/").text
    assert "Enter as player" in page
    assert "--accent" in visitor.get("/static/aftermath.css").text
    files = [*re.findall(r'"(/static/[^"]+)"', page), "/static/fonts/barlow-condensed-latin.woff2"]
    assert {path: visitor.get(path).status for path in files} == dict.fromkeys(files, 200)


def test_the_lock_file_names_only_public_hosts():
    hosts = set(re.findall(r"https?://([^/\"]+)", (ROOT / "uv.lock").read_text(encoding="utf-8")))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}


PLATFORMS = ["unknown-linux-gnu", "apple-darwin", "pc-windows-msvc"]


@pytest.mark.packaging
@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_the_readmes_first_command_needs_no_compiler(processor, platform):
    options = ["--frozen", "--dry-run", "--no-build", "--no-install-project", "--project", ROOT]
    if (processor, platform) == ("aarch64", "pc-windows-msvc") and sys.version_info < (3, 12):
        # There PyYAML's wheels start at Python 3.12, as the README says.
        assert re.search(r"pyyaml-\S+-cp312-win_arm64", (ROOT / "uv.lock").read_text(encoding="utf-8"))
        options += ["--no-install-package", "pyyaml"]
    uv("sync", *options, "--python-platform", f"{processor}-{platform}")

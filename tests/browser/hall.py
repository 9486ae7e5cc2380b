"""A server with campaigns set up in it, and phones that are signed in to them."""

import json
import sys
from subprocess import CalledProcessError, check_output

from tests.processes import ROOT, Server, environment

HOST = "club.test"  # no secure context, unlike 127.0.0.1; it is reached by using the server as the proxy


def proxy_to(server):
    return {"server": server.url, "bypass": ".com"}  # not for Chromium's own calls


class Hall:
    """`scenes` are named in `tests.browser.scenes`."""

    def __init__(self, folder, *scenes):
        self.server = Server(folder, AFTERMATH_HOSTS=HOST)
        script = "import django; django.setup(); from tests.browser.scenes import main; main()"
        env = environment(self.server.data, DJANGO_SETTINGS_MODULE="aftermath.settings")
        try:
            printed = check_output([sys.executable, "-c", script, *scenes], env=env, cwd=ROOT)
        except CalledProcessError:
            self.server.stop()
            raise
        self.scenes = json.loads(printed)

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.server.stop()
        assert "Traceback" not in self.server.output, self.server.output

    def sign_in(self, page, name, site):
        cookies = self.scenes["cookies"][name].items()
        page.context.add_cookies([{"name": key, "value": value, "url": site} for key, value in cookies])
        return page

    def open(self, device, name, scene, page="tracker/", through=None, **options):
        """On plain HTTP, as a club's own network serves it. `through` is a `WiFi`."""
        proxy = proxy_to(through or self.server)
        opened = self.sign_in(device(proxy=proxy, **options), name, f"http://{HOST}")
        opened.goto(f"http://{HOST}{self.scenes[scene]}{page}")
        return opened

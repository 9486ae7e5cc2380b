import signal
import socket
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connections
from waitress.server import create_server

from accounts import one_time
from accounts.commands import ProductCommand, one_process_at_a_time, prepare_database
from aftermath.hosting import network

CONNECTIONS = 400
FILES_A_CONNECTION, OTHER_FILES = 2, 160  # its socket and a large body; the database's, and webhooks'


def _room_for_connections() -> int:
    """macOS starts a process with 256 descriptors, and lets it ask for more."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    wanted = CONNECTIONS * FILES_A_CONNECTION + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return CONNECTIONS
    granted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (granted, hard))
    return max((granted - OTHER_FILES) // FILES_A_CONNECTION, 10)


class Command(ProductCommand):
    help = "Run the site."
    interrupted = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in phones on the same Wi-Fi")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s; 0 picks a free one")
        parser.add_argument("--url", help="the https:// address of a tunnel or proxy that leads here")
        parser.add_argument(
            "--demo", action="store_true", help="serve sample campaigns, kept apart from yours"
        )

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        if demo and options["url"]:
            raise CommandError("The demo lets in anybody with no password, so it takes no --url.")
        if demo and not settings.DEMO:
            raise CommandError(
                "Start the demo with `aftermath serve --demo`, which gives it its own database."
            )
        try:
            listener = network.listen(host, port)  # first, so that a busy port fails before anything changes
        except network.CannotListen as error:
            raise CommandError(error) from error
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, self._interrupt)
        with listener, suppress(KeyboardInterrupt):
            self._serve(host, listener)
        self._say("Stopped.")

    def _interrupt(self, *signalled: object) -> None:
        self.interrupted = True  # since Python drops an exception that lands in a finalizer or a callback
        raise KeyboardInterrupt

    def _serve(self, host: str, listener: socket.socket) -> None:
        # Imported late: `aftermath --help` loads this module, and should not load the game.
        from aftermath.demo.campaigns import ensure_demo
        from aftermath.hosting import housekeeping
        from campaigns.jobs import start_runner

        prepare_database(migrate_server=True)
        if settings.DEMO:
            self._say("Preparing the demo...")
            with one_process_at_a_time():
                ensure_demo()
        welcome = self._open_to(host, *listener.getsockname()[:2])
        connections.close_all()
        server = create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=8,
            connection_limit=_room_for_connections(),
            clear_untrusted_proxy_headers=not (settings.PROXIES or settings.SECURE_PROXY_SSL_HEADER),
        )
        if self.interrupted:
            return
        housekeeping.start()
        if not settings.REDIS_URL:
            start_runner()
        self._say("\n".join([*welcome, "Press Ctrl-C to stop."]))
        server.run()  # when interrupted, lets the requests in hand finish

    def _open_to(self, host: str, address: str, port: int) -> list[str]:
        """Accept the names that visitors will use, and return the lines that announce them."""
        everywhere = address in (network.EVERY_INTERFACE, "::")
        if everywhere:
            host = "127.0.0.1" if address == network.EVERY_INTERFACE else "::1"
        name = f"[{host}]" if ":" in host else host
        lan = network.lan_addresses() if address == network.EVERY_INTERFACE else []
        settings.LAN_URL = f"http://{lan[0]}:{port}" if lan else ""
        # A laptop's address and name change with the hall. Any will do unless AFTERMATH_HOSTS names some:
        # there is no mail, so a link built from a forged Host goes only to its forger.
        any_name = ["*"] if everywhere and not settings.NAMED_HOSTS else []
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, name, *lan, *any_name]

        site = f"http://{name}:{port}"
        lines = [f"{'The Aftermath demo' if settings.DEMO else 'Aftermath'} is running at {site}/"]
        if settings.SITE_URL:
            lines.append(f"People reach it at {settings.SITE_URL}/")
        elif lan:
            lines.append(f"Phones on the same Wi-Fi: http://{lan[0]}:{port}/")
            lines += [f"  or, on another of this computer's networks: http://{ip}:{port}/" for ip in lan[1:]]
        elif address == network.EVERY_INTERFACE:
            lines.append(
                "Phones cannot reach this computer: it is on no network. Join the Wi-Fi and start again."
            )
        lines.append(f"Its data is in {'DATABASE_URL' if settings.DATABASE_URL else settings.DATA_DIR}")
        if not (settings.DEMO or one_time.site_has_owner()):
            lines += [
                "",
                "Open this one-time link to create the site's owner:",
                (settings.SITE_URL or site) + one_time.setup_path(),
                "",
            ]
        return lines

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

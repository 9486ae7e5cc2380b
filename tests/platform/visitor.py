import http.client
import re
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit


class Visitor:
    """A plain-HTTP browser that always connects over loopback, whatever name it calls the server."""

    def __init__(self, server, host="127.0.0.1"):
        self.port, self.host, self.cookies = server.port, f"{host}:{server.port}", SimpleCookie()

    def get(self, url):
        return self._send("GET", url, None, {})

    def submit(self, url, *, form_page=None, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(form_page or url).text)[1]
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Origin": f"http://{self.host}"}
        return self._send("POST", url, urlencode({"csrfmiddlewaretoken": token, **fields}), headers)

    def _send(self, method, url, body, headers):
        cookies = "; ".join(f"{name}={c.coded_value}" for name, c in self.cookies.items() if not c["secure"])
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request(
            method, urlsplit(url).path, body, {"Host": self.host, "Cookie": cookies, **headers}
        )
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        connection.close()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

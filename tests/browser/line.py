"""A connection that a test can spoil."""

import re

# Playwright reads a binary frame asynchronously, so a later text frame can overtake it. The page asks for text only.
_NO_GZIP = """document.addEventListener("readystatechange", () => {
    const socket = document.getElementById("socket");
    socket?.setAttribute("hx-ws:connect", socket.getAttribute("hx-ws:connect").replace("encoding=gzip&", ""));
}, { once: true })"""


class Line:
    """Stands between one page and the server."""

    def __init__(self, person):
        self.up = self.down = self.open = True
        self.sockets = []
        person.page.route_web_socket(re.compile("/socket"), self._connect)
        person.page.add_init_script(_NO_GZIP)
        person.page.reload()
        person.is_live()

    def _connect(self, page):
        if not self.open:
            page.close(code=1011)
            return
        server = page.connect_to_server()
        page.on_message(lambda message: self.up and server.send(message))
        server.on_message(lambda message: self.down and page.send(message))
        self.sockets.append(page)

    def cut(self):
        self.open = False
        self.sockets[-1].close(code=1011)

    def mend(self):
        self.up = self.down = self.open = True

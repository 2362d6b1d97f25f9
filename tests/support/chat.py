"""A chat service on loopback. It takes a post only in the form that its path's service documents."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

SECRET = "s3cretT0ken"
PATHS = {
    "discord": f"/api/webhooks/123/{SECRET}",
    "slack": f"/services/T1/B1/{SECRET}",
    "telegram": f"/bot123:{SECRET}/sendMessage?chat_id=-100",
    "ntfy": f"/{SECRET}",
}


class Post(NamedTuple):
    path: str
    query: dict
    headers: object
    body: object
    text: str


class ChatService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.posts = []
        """Those that it took."""
        self.tries = 0
        self.failures = []
        """Answers to give first, each a status and its headers, or None to drop the connection."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def address(self, service):
        return self.url + PATHS[service]

    @property
    def texts(self):
        return [post.text for post in self.posts]


def _read(path, query, headers, raw):
    """The body, its text, and whether the service would take it."""
    if re.fullmatch(r"/[\w-]+", path):
        return raw, raw.decode(), len(raw) <= 4096
    body = json.loads(raw) if headers["Content-Type"] == "application/json" else {}
    if path.startswith("/api/webhooks/"):
        return body, body["content"], len(body["content"].encode("utf-16-le")) <= 2 * 2000
    if path.startswith("/services/"):
        texts = [block["text"]["text"] for block in body["blocks"]]
        return body, "\n".join(texts), all(0 < len(text) <= 3000 for text in texts)
    return (
        body,
        body["text"],
        path.endswith("/sendMessage") and "chat_id" in query and len(body["text"]) <= 4096,
    )


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, url = self.server, urlsplit(self.path)
        raw, query = self.rfile.read(int(self.headers["Content-Length"])), dict(parse_qsl(url.query))
        body, text, is_valid = _read(url.path, query, self.headers, raw)
        server.tries += 1
        if (answer := server.failures.pop(0) if server.failures else (200 if is_valid else 400, {})) is None:
            return
        if answer[0] == 200:
            server.posts.append(Post(url.path, query, self.headers, body, text))
        self.send_response(answer[0])
        for header in answer[1].items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *_):
        pass

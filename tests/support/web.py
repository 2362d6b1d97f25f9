"""HTTP requests to the servers that tests start."""

import asyncio
import json
import socket
from email.message import Message
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import unquote, urlsplit


class Reply(NamedTuple):
    status: int
    headers: Message
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)


async def get(url, headers=None, method="GET", source=None):
    """One request, sent as written: no proxy, no redirect, no decompression, and any status is a reply.

    `source` is the loopback address to send it from.
    """
    return await asyncio.to_thread(_get, url, headers or {}, method, source)


def _get(url, headers, method, source):
    host = urlsplit(url).netloc
    connection = HTTPConnection(host, timeout=20, source_address=source and (source, 0))
    try:
        connection.request(method, url.partition(host)[2] or "/", headers=headers)
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())
    finally:
        connection.close()


async def call(app, target, headers=None, peer="127.0.0.1"):
    """One GET of an ASGI application in this process."""
    path, _, query = target.partition("?")
    scope = {
        "type": "http",
        "method": "GET",
        "path": unquote(path),
        "raw_path": path.encode(),
        "query_string": query.encode(),
        "headers": [(name.lower().encode(), value.encode()) for name, value in (headers or {}).items()],
        "client": (peer, 1),
    }
    sent = asyncio.Queue()
    await app(scope, None, sent.put)
    start, answered = sent.get_nowait(), Message()
    for name, value in start["headers"]:
        answered[name.decode()] = value.decode()
    return Reply(start["status"], answered, sent.get_nowait()["body"])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]

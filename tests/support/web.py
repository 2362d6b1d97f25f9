"""HTTP requests to the servers that tests start."""

import asyncio
import json
import socket
from email.message import Message
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit


class Reply(NamedTuple):
    status: int
    headers: Message
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)


async def get(url, headers=None):
    """One GET, sent as written: no proxy, no redirect, no decompression, and any status is a reply."""
    return await asyncio.to_thread(_get, url, headers or {})


def _get(url, headers):
    host = urlsplit(url).netloc
    connection = HTTPConnection(host, timeout=20)
    try:
        connection.request("GET", url.partition(host)[2] or "/", headers=headers)
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())
    finally:
        connection.close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]

"""The client's WebSocket connection."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any, Final

import msgpack
from websockets.asyncio.client import ClientConnection
from websockets.asyncio.client import connect as dial
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.headers import build_authorization_basic
from websockets.typing import Subprotocol

from samedeal.client.view import new_id
from samedeal.errors import Refused, SameDealError
from samedeal.protocol.base import SUBPROTOCOL
from samedeal.protocol.passphrase import PassphraseNeeded, WrongPassphrase

Reply = dict[str, Any]

_SILENCE_S: Final = 5.0
_RETRY_S: Final = 0.05
_LONGEST_RETRY_S: Final = 2.0
_TRIES_AT_FIRST: Final = 3
_LARGEST_MESSAGE: Final = 65536
"""The server hangs up on a larger one, which would then be sent again for ever."""
_LOST: Final = (OSError, TimeoutError, WebSocketException)


def socket_url(url: str) -> str:
    scheme, _, rest = url.strip().rpartition("://")
    rest = rest.rstrip("/").removesuffix("/ws")
    return f"{'wss' if scheme.lower() in ('https', 'wss') else 'ws'}://{rest}/ws"


class Connection:
    """Reconnects whenever its socket is lost, and resends the requests that were not answered."""

    def __init__(
        self,
        url: str,
        greet: Callable[[], Awaitable[None]],
        hear: Callable[[Any], None],
        passphrase: str | None,
    ) -> None:
        """`greet` runs first on each new socket. `hear` gets every message that answers no request."""
        self.bucket: int | None = None
        """Asks a balancer to put the next socket on a room's node."""
        self._url = socket_url(url)
        self._headers = {"Authorization": build_authorization_basic("", passphrase)} if passphrase else {}
        self._greet = greet
        self._hear = hear
        self._socket: ClientConnection | None = None
        self._outbox: asyncio.Queue[Any] | None = None
        self._greeted = False
        self._requests: dict[int, tuple[Reply, asyncio.Future[Reply]]] = {}

    async def run(self, connected: asyncio.Event) -> None:
        """Runs until cancelled, or until the server refuses the greeting or cannot be reached at first."""
        failures = 0
        while True:
            try:
                async with dial(
                    self._address(failures),
                    subprotocols=[Subprotocol(SUBPROTOCOL)],
                    additional_headers=self._headers,
                    compression=None,
                    open_timeout=_SILENCE_S,
                    ping_interval=_SILENCE_S,
                    ping_timeout=_SILENCE_S,
                    close_timeout=1,
                    max_size=None,
                ) as socket:
                    await self._run_socket(socket, connected)
            except (*_LOST, Refused) as error:
                if isinstance(error, Refused) and error.code != "unavailable":
                    raise
                if isinstance(error, InvalidStatus) and error.response.status_code == HTTPStatus.UNAUTHORIZED:
                    raise Refused(WrongPassphrase() if self._headers else PassphraseNeeded()) from None
                failures = 0 if self._greeted else failures + 1
                if not connected.is_set() and failures >= _TRIES_AT_FIRST:
                    raise SameDealError(f"Cannot connect to {self._url}: {error}") from None
            self._greeted = False
            # Jitter keeps a crowd from coming back all at once.
            await asyncio.sleep(
                min(_RETRY_S * 2 ** min(failures, 8), _LONGEST_RETRY_S) * random.uniform(0.5, 1)
            )

    async def reopen(self) -> None:
        if self._socket is not None:
            await self._socket.close()

    def send(self, message: Any) -> None:
        """Sends on the present socket, if there is one."""
        if self._outbox is not None:
            self._outbox.put_nowait(message)

    async def request(self, kind: str, fields: Reply, *, greeting: bool = False) -> Reply:
        """A greeting belongs to one socket. Any other request is sent again until it is answered."""
        request_id = new_id()
        message = {**fields, "type": kind, "id": request_id}
        if len(msgpack.packb(message)) > _LARGEST_MESSAGE:
            raise Refused("limit", "That request is too large to send.")
        try:
            while True:
                answer: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
                self._requests[request_id] = message, answer
                if greeting or self._greeted:
                    self.send(message)
                reply = await answer
                if reply["type"] == "ok":
                    return reply
                if greeting or reply["code"] != "unavailable":
                    raise Refused(reply["code"], reply["text"])
                await asyncio.sleep(_RETRY_S * 5)
        finally:
            del self._requests[request_id]

    def _address(self, failures: int) -> str:
        # The room's node may be the trouble, so every other try goes to any node.
        return self._url if self.bucket is None or failures % 2 else f"{self._url}?bucket={self.bucket}"

    async def _run_socket(self, socket: ClientConnection, connected: asyncio.Event) -> None:
        self._socket, outbox = socket, asyncio.Queue[Any]()

        async def greet() -> None:
            # The outbox is set just before the greeting is sent, so that no message can precede the hello.
            self._outbox = outbox
            await self._greet()
            self._greeted = True
            for message, answer in self._requests.values():
                if not answer.done():
                    self.send(message)
            connected.set()

        tasks = [asyncio.create_task(work) for work in (self._read(socket), _write(socket, outbox), greet())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)
            for task in done:
                task.result()
        finally:
            self._socket = self._outbox = None
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _read(self, socket: ClientConnection) -> None:
        while True:
            message = msgpack.unpackb(await socket.recv(decode=False))
            waiting = self._requests.get(message.get("id", 0)) if isinstance(message, dict) else None
            if waiting is None:
                self._hear(message)
            elif not waiting[1].done():
                waiting[1].set_result(message)


async def _write(socket: ClientConnection, outbox: asyncio.Queue[Any]) -> None:
    while True:
        await socket.send(msgpack.packb(await outbox.get()))

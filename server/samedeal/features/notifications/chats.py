"""Posts a few lines of plain text to a webhook of Discord, Slack, Telegram or ntfy.

The text holds players' names, so nothing in it may become a mention, a command, a link or formatting.
"""

import html
import re
from collections.abc import Iterable, Mapping
from typing import Any, Final, NamedTuple
from urllib.parse import parse_qsl, urlencode

from samedeal.errors import Refused
from samedeal.features.notifications import posting
from samedeal.protocol.sharing import ChatService, NotAWebhook, NoTelegramChat, UnknownChatSite

_MOST_BYTES: Final = 2000
"""Discord takes 2,000 characters, Slack 3,000 in a block, Telegram 4,096, and ntfy 4,096 bytes."""
_SUPPRESS_EMBEDS: Final = 4

# The services find mentions, commands and addresses even in plain text. A zero-width space hides them.
_DETECTED: Final = re.compile(r"(?<=[@#/.$])(?=\w)|(?<=:)(?=[^\d\s])")
_DISCORD_MARKUP: Final = re.compile(r"[\\*_~`|<>\[\]]")
_TYPED: Final = re.compile(r"(?:(https?)://)?([^/?#]+)([^?#]*)\??([^#]*)(?:#.*)?", re.IGNORECASE)


class _Kind(NamedTuple):
    sites: tuple[str, ...]
    path: str
    """A pattern, whose first group is the part to keep."""
    parameters: tuple[str, ...] = ()
    """Those of a query that are kept. Others could turn formatting on, or have ntfy send mail."""


_KINDS: Final[Mapping[ChatService, _Kind]] = {
    "discord": _Kind(
        ("https://discord.com", "https://*.discord.com", "https://discordapp.com"),
        r"(/api(?:/v\d+)?/webhooks/\d+/[\w-]+)(?:/slack|/github)?",
        ("thread_id",),
    ),
    "slack": _Kind(("https://hooks.slack.com",), r"(/services/\w+/\w+/\w+)"),
    "telegram": _Kind(
        ("https://api.telegram.org",), r"(/bot\d+:[\w-]+)(?i:/sendMessage)?", ("chat_id", "message_thread_id")
    ),
    "ntfy": _Kind(("https://ntfy.sh",), r"(/[\w-]{1,64})", ("auth",)),
}


class Chat(NamedTuple):
    service: ChatService
    address: str
    """Whoever has it can post to the chat, so it goes in no reply and no log."""


def read_chat(typed: str, added_sites: Iterable[str]) -> Chat:
    """The shape of the path tells the service, so that a site which the owner adds can be any of them."""
    if (parts := _TYPED.fullmatch(typed.strip().strip("<>\"'`"))) is None:
        raise Refused(NotAWebhook())
    site = f"{parts[1] or 'https'}://{parts[2]}".lower()
    known = [service for service, kind in _KINDS.items() if posting.service_of(f"{site}/", kind.sites)]
    if not known and posting.service_of(f"{site}/", added_sites) is None:
        raise Refused(UnknownChatSite())
    for service in known or _KINDS:
        kind = _KINDS[service]
        if path := re.fullmatch(kind.path, parts[3].rstrip("/"), re.ASCII):
            query = {name: value for name, value in parse_qsl(parts[4]) if name in kind.parameters}
            if service == "telegram" and "chat_id" not in query:
                raise Refused(NoTelegramChat())
            method = "/sendMessage" if service == "telegram" else ""
            return Chat(service, f"{site}{path[1]}{method}?{urlencode(query)}".removesuffix("?"))
    raise Refused(NotAWebhook())


async def post_to_chat(chat: Chat, text: str, link: str, added_sites: Iterable[str]) -> posting.Reply:
    """A site that the owner no longer lists counts as one that forbids the post."""
    service = posting.service_of(chat.address, (*_KINDS[chat.service].sites, *added_sites))
    if service is None:
        return posting.Reply(403)
    request = _request(chat.service, _fitted(_escaped(chat.service, text), link), link)
    # Streaming leaves the answer's body unread, however long it is.
    return await posting.post(
        service, lambda session: session.post(chat.address, **request, timeout=posting.TIMEOUT_S, stream=True)
    )


def _escaped(service: ChatService, text: str) -> str:
    text = _DETECTED.sub("\N{ZERO WIDTH SPACE}", text)
    if service == "discord":
        return _DISCORD_MARKUP.sub(r"\\\g<0>", text)
    return html.escape(text, quote=False) if service == "slack" else text


def _fitted(text: str, link: str) -> str:
    """Drops whole lines from the end, so that no escape is cut in two."""
    while len(f"{text}\n{link}".encode()) > _MOST_BYTES and "\n" in text:
        text = text.rpartition("\n")[0]
    return text


def _request(service: ChatService, text: str, link: str) -> dict[str, Any]:
    whole = f"{text}\n{link}".rstrip()
    match service:
        case "discord":
            body = {"content": whole, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
            # Without `wait`, Discord reports success even for a message that it does not save.
            return {"json": body, "params": {"wait": "true"}}
        case "slack":
            texts: list[dict[str, Any]] = [{"type": "plain_text", "text": text, "emoji": False}]
            texts += [{"type": "mrkdwn", "text": f"<{link}>"}] if link else []
            blocks = [{"type": "section", "text": each} for each in texts]
            return {"json": {"text": text, "mrkdwn": False, "blocks": blocks, "unfurl_links": False}}
        case "telegram":
            return {"json": {"text": whole, "link_preview_options": {"is_disabled": True}}}
        case "ntfy":
            headers = {"Content-Type": "text/plain; charset=utf-8"} | ({"Click": link} if link else {})
            return {"data": whole.encode(), "headers": headers}

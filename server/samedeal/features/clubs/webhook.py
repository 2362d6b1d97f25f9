"""Tells a club's group chat of each round's opening and result, and of the month's champions.

Posts wait in the webhook's document, and a job sends them in order. So they outlast a restart, and any node
can send them. A node takes a post out before sending it and puts it back if the service fails, so no two
nodes send it. A post is worded only when it goes, so that no rename or deletion has to rewrite it.
"""

import secrets
from collections.abc import Callable
from http import HTTPStatus
from typing import Final, Literal

from msgspec import UNSET, Struct
from msgspec.structs import replace

from samedeal import timers
from samedeal.errors import Refused
from samedeal.features.clubs import summaries
from samedeal.features.clubs.handlers import PageHandlers
from samedeal.features.clubs.model import Club
from samedeal.features.clubs.round_model import Round
from samedeal.features.clubs.rounds import RoundFinished, RoundOpened
from samedeal.features.clubs.seasons import SeasonService, SeasonSettled
from samedeal.features.clubs.service import ClubDeleted
from samedeal.features.clubs.store import ClubStore, RoundStore
from samedeal.features.notifications import Chat, Reply, post_to_chat, read_chat
from samedeal.protocol import sharing as api
from samedeal.race.days import DAY_MS
from samedeal.runtime.documents import Documents
from samedeal.storage.database import PREFIX
from samedeal.transport.context import Service
from samedeal.transport.languages import language_named
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer

_LONGEST_WAIT_MS: Final = 3_600_000
_KEYS_KEPT: Final = 100
_MOST_WAITING: Final = 20


class Post(Struct, frozen=True):
    kind: Literal["opening", "result", "season"]
    subject: str
    """The round's id, or the season."""
    expires: int
    due: int = 0
    failures: int = 0

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.subject}"

    def after_failure(self, reply: Reply, now: int) -> "Post":
        backoff_ms = min(timers.PUSH_RETRY_MS << self.failures, _LONGEST_WAIT_MS)
        due = min(now + max(backoff_ms, round(reply.retry_after_s * 1000)), self.expires)
        return replace(self, due=due, failures=self.failures + 1)


class Webhook(Struct, frozen=True):
    chat: Chat
    added_by: str
    language: str
    site: str | None
    failure: int | None = None
    waiting: tuple[Post, ...] = ()
    queued: tuple[str, ...] = ()
    """The keys of the latest posts, because an event can be published twice."""
    claim: str = ""
    """Random, from the node that last took a post, since two nodes that make the same change both win."""

    def has_stopped(self, club: Club) -> bool:
        """A chat can be its organiser's own, so it must learn no more of the club than they may."""
        is_gone = self.failure in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
        return is_gone or self.added_by not in club.members

    def with_post(self, post: Post) -> "Webhook":
        if post.key in self.queued:
            return self
        waiting, queued = (*self.waiting, post), (*self.queued, post.key)
        return replace(self, waiting=waiting[-_MOST_WAITING:], queued=queued[-_KEYS_KEPT:])


class WebhookService(Service):
    """Lets organisers connect and test a club's group chat, and posts the club's news to it."""

    JOB = "webhook"

    _clubs: ClubStore
    _rounds: RoundStore
    _seasons: SeasonService
    _pages: PageHandlers

    def __post_init__(self) -> None:
        self._webhooks = Documents(self._database, f"{PREFIX}webhook:", Webhook)

    # Organising

    async def status(self, viewer: Viewer, route: api.ReadWebhook) -> api.WebhookStatus:
        club = await self._clubs.of_organiser(route.club, await viewer.player() or "")
        if (it := await self._webhooks.get(club.id)) is None:
            return api.WebhookStatus(None)
        return api.WebhookStatus(it.chat.service, it.language, it.failure, it.has_stopped(club))

    async def connect(self, session: Session, request: api.SetWebhook) -> None:
        me, address = session.named(), request.address
        club = await self._clubs.of_organiser(request.club, me)
        language_named(request.language)

        def changed(old: Webhook | None) -> Webhook | None:
            if address is None:
                return None
            if address is not UNSET:
                chat = read_chat(address, self._context.options.push_services)
                return Webhook(chat, me, request.language, request.site, queued=old.queued if old else ())
            if old is None:
                raise Refused(api.NoWebhook())
            return replace(old, language=request.language)

        await self._webhooks.update_or_delete(club.id, changed)

    async def check(self, session: Session, request: api.CheckWebhook) -> None:
        club = await self._clubs.of_organiser(request.club, session.named())
        webhook = await self._webhooks.get(club.id)
        if webhook is None or webhook.added_by not in club.members:
            raise Refused(api.NoWebhook())
        self._context.rate_limiters.chats.spend(session.named())
        text = summaries.greeting(club, language_named(webhook.language))
        reply = await self._post(club, webhook, text, f"c/{club.id}")
        if not reply.is_success:
            raise Refused(api.ChatRefused(reply.status) if reply.status else api.ChatUnreachable())

    # Queueing

    async def round_opened(self, event: RoundOpened) -> None:
        await self._queue(event.club, Post("opening", event.round.id, event.round.closes))

    async def round_finished(self, event: RoundFinished) -> None:
        if event.scores:
            await self._queue(event.club, Post("result", event.round.id, await self._database.now() + DAY_MS))

    async def season_settled(self, event: SeasonSettled) -> None:
        await self._queue(
            event.club, Post("season", event.season.season, await self._database.now() + DAY_MS)
        )

    async def club_deleted(self, event: ClubDeleted) -> None:
        await self._webhooks.delete(event.club)

    async def _queue(self, club: Club, post: Post) -> None:
        webhook = await self._change(club.id, lambda it: it if it.has_stopped(club) else it.with_post(post))
        if webhook and webhook.waiting:
            await self._jobs.schedule(self.JOB, club.id, await self._database.now())

    # Sending

    async def run_job(self, id: str) -> int | None:
        """Sends the oldest post that waits. Returns when to run next."""
        club, webhook = await self._clubs.get(id), await self._webhooks.get(id)
        now = await self._database.now()
        if club is None or webhook is None or not webhook.waiting:
            return None
        post = webhook.waiting[0]
        if now < post.due:
            return post.due
        is_wanted = now < post.expires and not webhook.has_stopped(club)
        round = None if post.kind == "season" else await self._rounds.get(post.subject)
        if is_wanted and post.kind == "result" and round and not round.closed:
            return now + timers.PUSH_RETRY_MS  # The node that announced it has yet to file it.
        # It is worded before it is taken, so that a failure to read its page does not lose it.
        message = await self._worded(club, post, round, webhook.language) if is_wanted else None
        if await self._take(id, post) and message:
            await self._post(club, webhook, *message, post)
        return now

    async def _worded(self, club: Club, post: Post, round: Round | None, code: str) -> tuple[str, str] | None:
        """A post's text and the path of its link. None if its round is gone, or can no longer be begun."""
        language = language_named(code)
        if post.kind == "season":
            season = await self._seasons.page(club, post.subject, await self._database.now())
            path = f"c/{club.id}/seasons?season={post.subject}"
            return summaries.season_summary(club, season, language), path
        if round is None or (post.kind == "opening" and round.locked):
            return None
        summary = summaries.round_summary if post.kind == "result" else summaries.opening_summary
        return summary(club, await self._pages.round_page(round, None), language), round.path

    async def _take(self, club: str, post: Post) -> bool:
        claim = secrets.token_hex(8)
        webhook = await self._change(
            club,
            lambda it: replace(it, waiting=it.waiting[1:], claim=claim) if it.waiting[:1] == (post,) else it,
        )
        return webhook is not None and webhook.claim == claim

    async def _post(
        self, club: Club, webhook: Webhook, text: str, path: str, post: Post | None = None
    ) -> Reply:
        """Notes how it went, and puts `post` back at the head of the queue if another try could succeed."""
        options = self._context.options
        site = f"{options.public_url}/" if options.public_url else webhook.site
        reply = await post_to_chat(webhook.chat, text, site + path if site else "", options.push_services)
        again = (
            (post.after_failure(reply, await self._database.now()),) if post and reply.is_temporary else ()
        )
        failure = None if reply.is_success else reply.status

        def noted(it: Webhook) -> Webhook:
            return replace(it, failure=failure, waiting=again + it.waiting) if it.chat == webhook.chat else it

        await self._change(club.id, noted)
        return reply

    async def _change(self, club: str, change: Callable[[Webhook], Webhook]) -> Webhook | None:
        return await self._webhooks.update_or_delete(club, lambda stored: stored and change(stored))

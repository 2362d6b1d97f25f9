import contextlib
import json
import re

from playwright.async_api import expect

from samedeal.features.notifications.store import PushStore
from samedeal.protocol.notices import RoundResult, TurnUnanswered
from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import MARKUP, fits_the_screen, opened
from tests.browser.rooms import button
from tests.support.chromium import LAN_HOST
from tests.support.clubs import Club
from tests.support.nginx import under_a_sub_path
from tests.support.push import PushService
from tests.support.races import Run
from tests.support.samples import shortest_win
from tests.support.sockets import play_all
from tests.support.waiting import wait_until

# The one part that is not real: a browser would get its subscription from its maker's service.
SUBSCRIBE_TO = """
const { endpoint, p256dh, auth } = %s;
const made = { toJSON: () => ({ endpoint, keys: { p256dh, auth } }) };
PushManager.prototype.subscribe = async () => made;
"""
CHANGE_SUBSCRIPTION = """() => new Promise((resolve) => {
  dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil: resolve }));
})"""
SHOWN = """async () => {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  return shown.map(({ title, body, data }) => [title, body, data]);
}"""
WATCH_SHOWING = """() => {
  const show = registration.showNotification.bind(registration);
  self.isShown = false;
  registration.showNotification = (...given) => show(...given).then(() => (self.isShown = true));
}"""


def waiting(page):
    return page.get_by_role("region", name="Waiting for you")


async def deliver(page, notice):
    """Hands a push to the page's service worker, as the browser would on decrypting it."""
    devtools, registrations = await page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda told: registrations.extend(told["registrations"])
    )
    await devtools.send("ServiceWorker.enable")
    await wait_until(lambda: registrations, what="the service worker")
    where = {"origin": await page.evaluate("origin"), "registrationId": registrations[0]["registrationId"]}
    active = await page.evaluate("navigator.serviceWorker.ready.then((it) => it.active.scriptURL)")
    (worker,) = await wait_until(lambda: [it for it in page.context.service_workers if it.url == active])
    await worker.evaluate(WATCH_SHOWING)
    await devtools.send("ServiceWorker.deliverPushMessage", where | {"data": json.dumps(notice)})
    # Chromium forgets a notification if it is asked for the list while that one is on its way to the screen.
    await wait_until(lambda: worker.evaluate("isShown"), what="the notification")


async def test_the_answer_to_a_challenge_reaches_a_phone_under_a_sub_path(tmp_path, open_page, player):
    async with contextlib.AsyncExitStack() as stack:
        service = stack.enter_context(PushService())
        clubhouse = await stack.enter_async_context(opened(tmp_path, push_service=service.url))
        root = await stack.enter_async_context(under_a_sub_path(clubhouse.server, tmp_path))
        north, device = clubhouse.north, service.device()
        challenge = await clubhouse.race(Run(north, 41_000))

        page = await open_page(root, phone=True, permissions=["notifications"])
        await page.add_init_script(SUBSCRIBE_TO % json.dumps(device.subscription))
        await expect(page.get_by_text("New here?")).to_be_visible()
        await expect(waiting(page)).to_have_count(0)
        manifest = await (await page.context.new_cdp_session(page)).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], root)
        for icon in json.loads(manifest["data"])["icons"]:
            assert (await page.request.get(root + icon["src"])).headers["content-type"] == icon["type"]

        identity = clubhouse.browser_of(north)["storage_state"]["origins"][0]["localStorage"][0]["value"]
        await page.evaluate("text => localStorage.setItem('samedeal/cards/identity', text)", identity)
        await page.goto(f"{root}me")
        await page.get_by_role("checkbox", name="Notify this device").tap()
        await expect(page.get_by_role("checkbox", name="Notify this device")).to_be_checked()

        rival = await player(clubhouse.server, token=clubhouse.tokens[clubhouse.east.id])
        plan = {"settings": {"countdown": 0}, "ghost": {"race": challenge.id, "seat": 0}}
        await rival.join((await rival.request("create", **plan))["code"])
        await rival.request("start")
        await rival.started()
        await play_all(rival, shortest_win().moves)
        await wait_until(lambda: device.posts, what="the push")
        (notice,) = device.notices
        await deliver(page, notice)
        ((title, body, address),) = await page.evaluate(SHOWN)
        assert (title, address) == (f"{MARKUP} took your challenge and won", root + notice["path"])
        assert re.fullmatch(r"They solved this deal in 0:\d\d\.\d\.", body)

        await page.goto(root)
        await expect(waiting(page).get_by_role("link")).to_contain_text([title])
        await expect_accessible(page)
        assert await fits_the_screen(page)
        await waiting(page).get_by_role("link", name=title).tap()
        await expect(page).to_have_url(address)
        await page.go_back()
        await expect(waiting(page).get_by_role("link")).to_have_count(0)
        assert await page.evaluate("caches.keys()") == []

        # The browser replaces its subscription, and the worker tells the server with no page's help.
        renewed, worker = service.device(), page.context.service_workers[-1]
        await worker.evaluate(f"() => {{{SUBSCRIBE_TO % json.dumps(renewed.subscription)}}}")
        await worker.evaluate(CHANGE_SUBSCRIPTION)
        notifier = clubhouse.services.notifications.notifier
        await notifier.tell("renewed", [north.id], RoundResult(path="rules", club="Tuesdays"))
        await wait_until(lambda: renewed.posts, what="the push to the new endpoint")

        # Another player takes the phone, on a page that shows no notices.
        await page.goto(f"{root}rules")
        south = clubhouse.browser_of(clubhouse.south)["storage_state"]["origins"][0]["localStorage"][0][
            "value"
        ]
        await page.evaluate("text => localStorage.setItem('samedeal/cards/identity', text)", south)
        await page.evaluate("dispatchEvent(new Event('storage'))")
        await page.wait_for_function(
            "id => localStorage['samedeal/cards/push'].includes(id)", arg=clubhouse.south.id
        )
        store = PushStore(clubhouse.services.context.database)
        endpoints = [
            [it.endpoint for it in await store.devices(each.id)] for each in (north, clubhouse.south)
        ]
        assert endpoints == [[renewed.subscription["endpoint"]], [device.subscription["endpoint"]]]
        await page.close()


async def test_on_plain_http_the_page_says_so_and_has_a_line_to_share(clubhouse, open_page):
    member = await clubhouse.join("member")
    [round] = (await (await Club.of(clubhouse, member, name="Tuesdays", daily=True)).get())["open"]
    await clubhouse.services.notifications.notifier.tell("1", [member.id], TurnUnanswered(path="rules"))
    url = clubhouse.url.replace("127.0.0.1", LAN_HOST)
    page = await open_page(
        url, **json.loads(json.dumps(clubhouse.browser_of(member)).replace(clubhouse.url, url))
    )
    await expect(page.locator(".push-offer")).to_contain_text("cannot send notifications")

    await page.evaluate(
        "addEventListener('copy', (event) => (copied = event.clipboardData.getData('text/plain')))"
    )
    await button(page, "Remind your club").click()
    await expect(button(page, "Copied")).to_be_visible()
    assert await page.evaluate("copied") == f"Tuesdays has a round to play\n{url}/round/{round['id']}"
    await page.get_by_role("button", name="Dismiss").click()
    await expect(waiting(page)).to_have_count(0)
    await expect(page.locator(".push-offer")).to_be_visible()  # The club's round is still worth telling of.

import re

import pytest

from samedeal.errors import Refused
from samedeal.features.notifications import Chat, post_to_chat, read_chat
from tests.support.chat import PATHS, ChatService

DISCORD = "https://discord.com/api/webhooks/12/a-B_c"
TELEGRAM = "https://api.telegram.org/bot12:a-B/sendMessage?chat_id=-100"
HOSTILE = "@everyone <@1> <!channel> **b** _i_ `c` ||s|| [a](https://evil.example) /start #tag :poop: a&b \\"
LINK = "https://cards.example.org/round/a_b"


@pytest.mark.parametrize(
    ("typed", "service", "address"),
    [
        (f" <{DISCORD}/>\n", "discord", DISCORD),
        (f"{DISCORD}/slack?wait=false&thread_id=7#x", "discord", f"{DISCORD}?thread_id=7"),
        ("ptb.Discord.com/api/v10/webhooks/1/a", "discord", "https://ptb.discord.com/api/v10/webhooks/1/a"),
        ("HTTPS://hooks.slack.com/services/T/B/x", "slack", "https://hooks.slack.com/services/T/B/x"),
        (f"{TELEGRAM}&text=hi&parse_mode=HTML", "telegram", TELEGRAM),
        ("api.telegram.org/bot12:a-B?chat_id=-100", "telegram", TELEGRAM),
        ("ntfy.sh/Owls?markdown=1&email=a@example.org", "ntfy", "https://ntfy.sh/Owls"),
        ("https://ntfy.example.org/Owls?auth=abc", "ntfy", "https://ntfy.example.org/Owls?auth=abc"),
    ],
)
def test_an_address_is_read_as_people_paste_it(typed, service, address):
    assert read_chat(typed, ["https://ntfy.example.org"]) == (service, address)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "not the address"),
        ("https://discord.com/channels/1/2", "not the address"),
        ("https://discord.com/topic", "not the address"),
        ("https://ntfy.sh/a/../v1/account", "not the address"),
        ("https://api.telegram.org/bot12:a/sendMessage", "chat_id"),
        ("http://ntfy.sh/topic", "posts only to"),
        ("https://ntfy.sh.example.org/topic", "posts only to"),
        ("https://ntfy.sh@example.org/topic", "posts only to"),
        ("https://example.org\\.discord.com/api/webhooks/1/a", "posts only to"),
    ],
)
def test_any_other_address_is_refused(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_chat(typed, [])


async def posted(service, text):
    with ChatService() as chat:
        reply = await post_to_chat(read_chat(chat.address(service), [chat.url]), text, LINK, [chat.url])
    assert reply.is_success
    return chat.posts[0]


@pytest.mark.parametrize("service", PATHS)
async def test_a_name_can_mention_link_and_format_nothing(service):
    post = await posted(service, f"🥇 {HOSTILE} · 3:07")
    text, link = post.text.split("\n")
    assert link == (f"<{LINK}>" if service == "slack" else LINK)
    assert not re.search(r"[@#/]\w|\w\.\w|:\w+:|://", text)
    shown = text.replace("\N{ZERO WIDTH SPACE}", "")
    if service == "discord":
        assert (post.body["allowed_mentions"], post.query) == ({"parse": []}, {"wait": "true"})
        assert not set("*_`|<[\\") & set(re.sub(r"\\.", "", shown))
        shown = re.sub(r"\\(.)", r"\1", shown)
    elif service == "slack":
        assert (post.body["blocks"][0]["text"]["type"], post.body["mrkdwn"]) == ("plain_text", False)
        assert not set("<>") & set(shown + post.body["text"])
        shown = shown.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    elif service == "telegram":
        assert "parse_mode" not in post.body
    else:
        assert (post.headers["Click"], post.headers.get_content_type()) == (LINK, "text/plain")
    assert shown == f"🥇 {HOSTILE} · 3:07"
    assert text.endswith("3:07")


@pytest.mark.parametrize("service", PATHS)
async def test_a_long_message_loses_its_last_lines_and_keeps_its_link(service):
    post = await posted(service, "\n".join(f"{number} {'&*🦉' * 20}" for number in range(100)))
    assert post.text.startswith("0 ")
    assert LINK in post.text


async def test_no_redirect_is_followed_and_a_site_that_is_no_longer_listed_gets_nothing():
    with ChatService() as chat, ChatService() as elsewhere:
        chat.failures = [(307, {"Location": elsewhere.address("ntfy")})]
        target = Chat("ntfy", chat.address("ntfy"))
        assert (await post_to_chat(target, "hello", "", [chat.url, elsewhere.url])).status == 307
        assert not (await post_to_chat(target, "hello", "", [])).is_success
    assert (chat.tries, elsewhere.tries) == (1, 0)

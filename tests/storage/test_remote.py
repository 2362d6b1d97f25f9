import subprocess
from contextlib import aclosing

import pytest

from samedeal.errors import SameDealError
from samedeal.storage.database import Script
from samedeal.storage.remote import connect
from samedeal.storage.urls import RedisUrl, read_url
from tests.storage.test_pubsub import Listener
from tests.support.redis import RedisServer, free_port

HOST = (("host", 6379),)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("redis://host", RedisUrl("server", HOST)),
        (" REDIS://host:6379/\n", RedisUrl("server", HOST)),
        ("host:7000", RedisUrl("server", (("host", 7000),))),
        ("valkey://[::1]:7000/3", RedisUrl("server", (("::1", 7000),), db=3)),
        ("redis://:p%40ss@host", RedisUrl("server", HOST, password="p@ss")),
        ("redis://secret@host", RedisUrl("server", HOST, password="secret")),
        ("redis://north:a/b?c#d@e@host", RedisUrl("server", HOST, username="north", password="a/b?c#d@e")),
        ("rediss://host?ssl_ca_certs=/ca.pem", RedisUrl("server", HOST, tls={"ssl_ca_certs": "/ca.pem"})),
        ("unix:///run/a%20b@c.sock?db=2", RedisUrl("server", socket="/run/a b@c.sock", db=2)),
        ("/run/redis.sock", RedisUrl("server", socket="/run/redis.sock")),
        ("rediss+cluster://host,other:1", RedisUrl("cluster", (*HOST, ("other", 1)), tls={})),
        (
            "redis+sentinel://a,b:1/races/2?sentinel_password=s",
            RedisUrl("sentinel", (("a", 26379), ("b", 1)), service="races", db=2, sentinel_password="s"),
        ),
    ],
)
def test_urls_as_people_write_them(text, expected):
    assert read_url(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "http://:secret@host",
        "redis://",
        "redis://north:secret",
        "redis://:secret@host:99999",
        "redis://:secret@host/one",
        "redis://:secret@[::1",
        "redis://:secret@a..b",
        "redis://:secret@a,b",
        "redis://host?secret=1",
        "redis://host?ssl_ca_certs=secret",
        "rediss://host?ssl_cert_reqs=secret",
        "redis+sentinel://:secret@host",
        "unix://",
    ],
)
def test_a_bad_url_is_explained_and_never_quoted(text):
    with pytest.raises(SameDealError, match="URL cannot be read") as raised:
        read_url(text)
    assert "secret" not in str(raised.value)


async def refusal(url):
    with pytest.raises(SameDealError) as raised:
        await connect(url)
    assert "\n" not in str(raised.value) and "secret" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize("scheme", ["redis", "rediss", "redis+cluster", "redis+sentinel"])
async def test_an_unreachable_redis_gets_one_line(scheme, tmp_path):
    with RedisServer(tmp_path) as stopped:
        place = f"127.0.0.1:{stopped.port}"
    assert place in await refusal(f"{scheme}://:secret@{place}/0")


async def test_passwords(tmp_path):
    with RedisServer(tmp_path, password="secret") as server:
        assert "needs a password" in await refusal(f"redis://127.0.0.1:{server.port}")
        assert "refused the password" in await refusal(f"redis://:secret2@127.0.0.1:{server.port}")
        async with aclosing(await connect(server.url)) as database:
            assert database.description == f"Redis at 127.0.0.1:{server.port}"
            await database.check()


async def test_a_sentinel_with_a_password_of_its_own(tmp_path):
    with RedisServer(tmp_path / "primary", password="secret") as primary:
        watch = f"sentinel monitor races 127.0.0.1 {primary.port} 1\nsentinel auth-pass races secret\n"
        with RedisServer(tmp_path / "sentinel", "--sentinel", password="secret2", config=watch) as sentinel:
            url = f"redis+sentinel://:secret@127.0.0.1:{sentinel.port}"
            assert "is a sentinel" in await refusal(sentinel.url)
            assert "sentinel_password" in await refusal(f"{url}/races")
            assert "'other'" in await refusal(f"{url}/other?sentinel_password=secret2")
            async with aclosing(await connect(f"{url}/races?sentinel_password=secret2")) as database:
                await database.check()


async def test_a_redis_that_is_not_what_it_should_be_is_refused(own_redis):
    assert "not a cluster" in await refusal(own_redis.url.replace("redis", "redis+cluster"))
    assert "out of range" in await refusal(f"{own_redis.url}/99")
    own_redis.client.config_set("maxmemory", "1gb", "maxmemory-policy", "volatile-lru")
    assert "noeviction" in await refusal(own_redis.url)


async def test_tls_checks_the_certificate(tmp_path):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
    subprocess.check_output([*make.split(), "-keyout", key, "-out", certificate])  # noqa: ASYNC221
    tls = f"tls-port {port}\ntls-cert-file {certificate}\ntls-key-file {key}\ntls-auth-clients no\n"
    with RedisServer(tmp_path, config=tls) as server:
        url = f"rediss://127.0.0.1:{port}"
        assert "certificate" in await refusal(url)
        assert "No such file" in await refusal(f"{url}?ssl_ca_certs={tmp_path}/missing.pem")
        async with aclosing(await connect(f"{url}?ssl_cert_reqs=none")) as database:
            await database.check()
        async with (
            aclosing(await connect(f"{url}?ssl_ca_certs={certificate}")) as database,
            Listener(database) as listener,
        ):
            await listener.subscribe("a")
            server.client.publish("a", "heard")
            assert await listener.messages.get() == (b"a", b"heard")
            assert await database.run(Script("return 7"), [], []) == 7

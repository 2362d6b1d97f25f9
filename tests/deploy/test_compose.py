"""What docker-compose.yml gives its containers, as Compose itself reads the file."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from starlette.datastructures import Headers

from samedeal.cli.serve import serve
from samedeal.transport.peers import Peers

ROOT = Path(__file__).parents[2]
SERVERS = ("server", "node1", "node2", "node3")
GATEWAY, VISITOR = "172.18.0.1", "203.0.113.7"


@pytest.fixture
def compose(tmp_path):
    """`compose(dot_env, **variables)` gives the resolved file."""
    program = shutil.which("docker-compose")
    assert program, "No docker-compose was found. `scripts/test --slow` installs it."
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)

    def resolve(dot_env="", **variables):
        (tmp_path / ".env").write_text(dot_env)
        command = [program, "--profile", "*", "config", "--format", "json"]
        done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        # Its output is a Compose file too, in which a dollar sign is doubled.
        return json.loads(done.stdout.replace("$$", "$"))

    return resolve


def variable(config, name):
    """Its value in each server."""
    return {config["services"][server]["environment"].get(name) for server in SERVERS}


def mounts(service):
    return [(volume["source"], volume["target"]) for volume in service["volumes"]]


def test_the_passphrase_is_passed_on_from_the_command_and_only_if_it_is_set(compose):
    given = compose(DOMAIN="cards.example.com", SAMEDEAL_PASSPHRASE="blue teapot")
    assert variable(given, "SAMEDEAL_PASSPHRASE") == {"blue teapot"}
    assert variable(compose(), "SAMEDEAL_PASSPHRASE") == {None}
    assert variable(compose(SAMEDEAL_PASSPHRASE=""), "SAMEDEAL_PASSPHRASE") == {""}
    assert variable(compose(SAMEDEAL_NO_PASSPHRASE="1"), "SAMEDEAL_NO_PASSPHRASE") == {"1"}


def test_the_manuals_quoted_passphrase_arrives_whole(compose):
    line = re.search(r"SAMEDEAL_PASSPHRASE='(.*\$.*#.*)'", (ROOT / "docs/hosting.md").read_text())
    assert variable(compose(line[0]), "SAMEDEAL_PASSPHRASE") == {line[1]}


def test_the_redis_the_backup_folder_and_the_port_come_from_dot_env(compose):
    config = compose("SAMEDEAL_REDIS=redis://db:1\nSAMEDEAL_BACKUP_DIR=/mnt/copies\nSAMEDEAL_PORT=9000\n")
    server, caddy, node = (config["services"][name] for name in ("server", "caddy", "node1"))

    assert variable(config, "SAMEDEAL_REDIS") == {"redis://db:1"}
    assert variable(config, "SAMEDEAL_BACKUP_DIR") == {"/data/backups"}
    assert mounts(server) == mounts(node) == [("data", "/data"), ("/mnt/copies", "/data/backups")]
    assert [(port["published"], port["target"]) for port in server["ports"]] == [("9000", 9000)]
    assert (server["environment"]["SAMEDEAL_PORT"], caddy["environment"]["UPSTREAM"]) == (
        "9000",
        "server:9000",
    )
    # deploy/balancer.conf names the nodes' port.
    assert node["environment"]["SAMEDEAL_PORT"] == "8765"
    assert mounts(compose()["services"]["server"]) == [("data", "/data")]


@pytest.mark.parametrize(
    ("variables", "address"),
    [
        ({}, VISITOR),
        ({"DOMAIN": "cards.example.com"}, VISITOR),
        ({"DOMAIN": "cards.example.com", "BIND": "0.0.0.0"}, VISITOR),
        ({"BIND": "0.0.0.0"}, GATEWAY),
        ({"BIND": "[::]"}, GATEWAY),
        ({"SAMEDEAL_TRUSTED_PROXY": "10.1.1.1"}, GATEWAY),
    ],
)
def test_a_proxy_is_believed_unless_other_machines_can_reach_the_port(
    compose, monkeypatch, variables, address
):
    environment = compose(**variables)["services"]["server"]["environment"]
    monkeypatch.setenv("SAMEDEAL_TRUSTED_PROXY", environment["SAMEDEAL_TRUSTED_PROXY"])
    peers = Peers(serve.make_context("serve", []).params["trusted_proxy"], ())
    assert peers.address(GATEWAY, Headers({"X-Forwarded-For": VISITOR})) == address


def test_caddy_has_ipv6_so_that_it_sees_each_visitors_address(compose):
    config = compose(DOMAIN="cards.example.com")
    assert any(
        config["networks"][name].get("enable_ipv6") for name in config["services"]["caddy"]["networks"]
    )

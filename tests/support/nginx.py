"""A real nginx that serves the product under `/cards/`, or balances it as deploy/balancer.conf says."""

import contextlib
import re
import shutil
import socket
import subprocess
from pathlib import Path
from typing import NamedTuple

from tests.support.chromium import LAN_HOST
from tests.support.waiting import wait_until
from tests.support.web import free_port

TLS = "ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem"
BALANCER = Path(__file__).parents[2] / "deploy/balancer.conf"
MANUAL = Path(__file__).parents[2] / "docs/hosting.md"
IN_ITS_FOLDER = """http {
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
"""
CONFIG = """
events {{}}
http {{
    access_log off;
    server {{
        listen 127.0.0.1:{port} {tls};
        location / {{
            return 404;
        }}
        location /cards/ {{
            {rules}
            proxy_pass {upstream}/;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            proxy_set_header Host $host;
        }}
    }}
}}
"""


@contextlib.asynccontextmanager
async def under_a_sub_path(server, folder, *, tls=False, rules=""):
    """Gives the address of the home page. `rules` are further lines for the location."""
    port = free_port()
    with _nginx(folder, CONFIG.format(port=port, upstream=server.url, tls=TLS * tls, rules=rules), tls):
        await wait_until(lambda: _is_listening(port), what="nginx to listen")
        yield f"https://{LAN_HOST}:{port}/cards/" if tls else f"http://127.0.0.1:{port}/cards/"


@contextlib.asynccontextmanager
async def as_in_the_manual(server, folder):
    """Gives the address of the home page. Only the server's port differs from the manual's block."""
    port = free_port()
    block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1].replace(
        "8765", str(server.port)
    )
    config = f"events {{}}\nhttp {{\naccess_log off;\nserver {{\nlisten 127.0.0.1:{port};\n{block}}}\n}}"
    with _nginx(folder, config, tls=False):
        await wait_until(lambda: _is_listening(port), what="nginx to listen")
        yield f"http://127.0.0.1:{port}/cards/"


class Balancer(NamedTuple):
    url: str


@contextlib.asynccontextmanager
async def balancing(nodes, folder):
    """Only the addresses differ from the file that is shipped."""
    port = free_port()
    config = re.sub(r"resolver .*", "", BALANCER.read_text()).replace("8080", f"127.0.0.1:{port}")
    line = re.search(r"server node1:8765 (.*) resolve;", config)
    config = re.sub(r"server node[23]:.*", "", config)
    config = config.replace(line[0], "".join(f"server 127.0.0.1:{node.port} {line[1]};" for node in nodes))
    with _nginx(folder, config, tls=False):
        await wait_until(lambda: _is_listening(port), what="nginx to listen")
        yield Balancer(f"http://127.0.0.1:{port}")


@contextlib.contextmanager
def _nginx(folder, config, tls):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    assert program, "No nginx was found. `scripts/test --slow` installs it."
    if tls:
        certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=cards -keyout key.pem -out cert.pem"
        subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(config.replace("http {\n", IN_ITS_FOLDER))
    alone = "daemon off; master_process off; pid nginx.pid;"
    with subprocess.Popen(
        [program, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr", "-g", alone]
    ) as nginx:
        try:
            yield
        finally:
            nginx.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

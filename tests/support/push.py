"""A push service on loopback, and the devices behind it. They check and decrypt by RFCs 8291 and 8292."""

import base64
import json
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


class Device:
    def __init__(self, endpoint):
        self.endpoint = endpoint
        self.status, self.location = 201, None
        self.failures = []
        """Answers to give first, each a status and its headers, or None to drop the connection."""
        self.posts = []
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def subscription(self):
        """The fields of `subscribe_push`."""
        keys = {"p256dh": _text(self._point), "auth": _text(self._auth)}
        return {"endpoint": self.endpoint, **keys, "site": "cards.example.org"}

    @property
    def notices(self):
        return [json.loads(self._decrypted(body)) for _, body in self.posts]

    def _decrypted(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.devices = []
        self.answering = threading.Event()
        self.answering.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def device(self):
        self.devices.append(Device(f"{self.url}/{len(self.devices)}"))
        return self.devices[-1]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[int(self.path[1:])]
        device.posts.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.answering.wait()
        usual = device.status, {"Location": device.location} if device.location else {}
        if (answer := device.failures.pop(0) if device.failures else usual) is None:
            return
        self.send_response(answer[0])
        for header in answer[1].items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *_):
        pass


def claims_in(headers, server_key):
    """Raises unless the post is signed by that key, for a time that has not run out."""
    fields = dict(
        field.strip().split("=", 1) for field in headers["Authorization"].removeprefix("vapid ").split(",")
    )
    assert fields["k"] == server_key
    signed, _, signature = fields["t"].rpartition(".")
    r, s = (int.from_bytes(half) for half in (_bytes(signature)[:32], _bytes(signature)[32:]))
    _public_key(_bytes(server_key)).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    claims = json.loads(_bytes(signed.partition(".")[2]))
    assert 0 < claims.pop("exp") - time.time() <= 86_400
    return claims


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _bytes(text):
    return base64.urlsafe_b64decode(text + "==")

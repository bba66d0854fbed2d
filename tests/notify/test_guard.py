"""The guard on addresses, with a fake resolver, and a fake transport that leads only to loopback."""

import socket
import ssl
from datetime import UTC, datetime, timedelta
from threading import Event

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, generate_private_key
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from paizhuo_api.notify.channels import posting
from paizhuo_api.notify.workers import attempt
from paizhuo_api.settings import Settings
from tests.notify.kit import SUBSCRIPTIONS, Browser, listed, listening, take_deliveries

HOST = "hooks.example.com"
PUBLIC, PUBLIC_V6 = "93.184.215.14", "2606:2800:21f:cb07::1"
NOT_PUBLIC = [
    *["127.0.0.1", "0.0.0.0", "10.0.0.5", "172.16.0.1", "192.168.1.1", "169.254.169.254", "100.64.0.1"],
    *["192.0.0.170", "198.18.0.1", "224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fd00:ec2::254"],
    *["::ffff:10.0.0.5", "::ffff:8.8.8.8", "::10.0.0.5", "64:ff9b::a00:5", "64:ff9b:1::1", "2002:a00:5::"],
    *["2001::1", "2001:db8::1", "fec0::1", "ff0e::1"],
]


class Network:
    """`addresses` is what any name resolves to. Whatever is dialled leads to `port` on loopback, if set."""

    def __init__(self):
        self.addresses, self.port, self.lookups, self.dialled = [PUBLIC], None, [], []

    def resolve(self, host, port):
        self.lookups.append(host)
        return self.addresses

    def dial(self, address, port, seconds):
        self.dialled.append((address, port))
        if self.port is None:
            raise ConnectionRefusedError
        return socket.create_connection(("127.0.0.1", self.port), seconds)


@pytest.fixture
def settings():
    return Settings(rate_limits=False)


@pytest.fixture(autouse=True)
def network(monkeypatch):
    network = Network()
    monkeypatch.setattr(posting, "resolve", network.resolve)
    monkeypatch.setattr(posting, "dial", network.dial)
    return network


@pytest.fixture
def tls_endpoint(tmp_path, network, monkeypatch):
    """Its certificate is for HOST, and is the only one trusted."""
    key, now = generate_private_key(SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={HOST}")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(HOST)]), critical=False)
        .sign(key, SHA256())
    )
    pem = tmp_path / "endpoint.pem"
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    pem.write_bytes(certificate.public_bytes(Encoding.PEM) + private)
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain(pem)
    monkeypatch.setattr(posting, "tls", lambda: ssl.create_default_context(cafile=pem))
    with listening(server) as endpoint:
        network.port = endpoint.server_port
        yield endpoint


def outcome(api, ctx, url=f"https://{HOST}/hook", push=False):
    """What comes of a test notice to the URL."""
    player = api.sign_up()
    made = player.post(
        SUBSCRIPTIONS, Browser().subscription(url) if push else {"type": "webhook", "url": url}
    )
    player.post(f"{SUBSCRIPTIONS}/{made['id']}/test")
    [delivery] = take_deliveries(ctx)
    attempt(ctx, delivery)
    return listed(player)[0]["test_outcome"]


def test_a_name_with_any_address_that_is_not_public_is_never_dialled(api, ctx, network):
    for address in NOT_PUBLIC:
        network.addresses = [PUBLIC, address]
        assert outcome(api, ctx) == "address_not_public", address
    assert outcome(api, ctx, push=True) == "address_not_public"
    assert network.dialled == []


def test_the_same_addresses_are_refused_at_registration(api, network):
    player = api.sign_up()
    for address in NOT_PUBLIC:
        url = f"https://[{address}]/" if ":" in address else f"https://{address}/"
        for body in ({"type": "webhook", "url": url}, Browser().subscription(url)):
            assert player.refusal("POST", SUBSCRIPTIONS, body) == (422, "address_not_public"), address
    assert network.lookups == []


def test_allowing_private_webhooks_allows_only_loopback(api, configure, network):
    ctx = configure(allow_private_webhooks=True)
    network.addresses = ["10.0.0.5"]
    assert outcome(api, ctx) == "address_not_public"
    network.addresses = [PUBLIC]
    assert outcome(api, ctx, "http://localhost/") == "address_not_public"
    assert network.dialled == []


def test_loopback_is_refused_once_it_is_no_longer_allowed(api, ctx, configure, network):
    configure(allow_private_webhooks=True)
    assert outcome(api, ctx, "http://127.0.0.1:9/") == "address_not_public"
    assert network.dialled == []


def test_the_address_that_was_checked_is_the_one_dialled(api, ctx, network, tls_endpoint):
    assert outcome(api, ctx, f"https://{HOST}:8443/hook") == "delivered"
    assert (network.lookups, network.dialled) == ([HOST], [(PUBLIC, 8443)])
    assert tls_endpoint.next().headers["host"] == f"{HOST}:8443"


def test_the_certificate_must_be_for_the_name(api, ctx, tls_endpoint):
    assert outcome(api, ctx, "https://other.example.com/") == "tls_failed"
    assert tls_endpoint.all() == []


def test_the_deadline_holds_over_tls(api, ctx, tls_endpoint, monkeypatch):
    monkeypatch.setattr(posting, "DEADLINE_SECONDS", 0.2)
    assert outcome(api, ctx, f"https://{HOST}/drip") == "timeout"


def test_each_address_is_tried_with_ipv4_first(api, ctx, network):
    network.addresses = [PUBLIC_V6, PUBLIC]
    assert outcome(api, ctx) == "connection_failed"
    assert network.dialled == [(PUBLIC, 443), (PUBLIC_V6, 443)]


def test_a_lookup_that_fails_or_hangs_is_a_failure_of_the_endpoint(api, ctx, monkeypatch):
    def unknown(host, port):
        raise socket.gaierror

    monkeypatch.setattr(posting, "resolve", unknown)
    assert outcome(api, ctx) == "name_not_found"
    released = Event()
    monkeypatch.setattr(posting, "resolve", lambda host, port: released.wait(30))
    monkeypatch.setattr(posting, "DEADLINE_SECONDS", 0.1)
    assert outcome(api, ctx) == "timeout"
    released.set()

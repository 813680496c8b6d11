"""A server whose certificate a private CA has signed."""

import os
import shutil
import ssl
import subprocess
import sys

import pytest
import trustme

from tests.logs import ZOMBIE
from tests.standin import REPO, TOKEN, Hub


@pytest.fixture
def authority(home, monkeypatch):
    """The file of the CA that signed for the stand-in."""
    made, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    made.issue_cert("127.0.0.1").configure_cert(tls)
    made.cert_pem.write_to_path(home / "ca.pem")
    hub = Hub(tls=tls)
    hub.add_run(1, {"test": ZOMBIE})
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GITHUB_API_URL", hub.url)
    monkeypatch.setenv("GH_TOKEN", TOKEN)
    yield home / "ca.pem"
    hub.close()


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_a_named_ca_is_trusted_for_the_api_and_for_storage(cli, authority, monkeypatch, variable):
    monkeypatch.setenv(variable, str(authority))
    cli("fetch", REPO)
    assert "ZombieProcess" in cli.causes()


@pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("openssl"), reason="needs a store that is a folder, and openssl"
)
def test_the_systems_store_is_trusted(cli, authority, home, monkeypatch):
    """OpenSSL's variable stands in for /etc/ssl/certs, where a CA goes by the hash of its subject."""
    subprocess.run(["openssl", "rehash", home], check=True, timeout=30)
    monkeypatch.setenv("SSL_CERT_DIR", str(home))
    cli("fetch", REPO)


@pytest.mark.parametrize("named", ["", "absent.pem", "triage.db"])
def test_an_unknown_ca_is_refused_with_the_remedy(cli, authority, home, monkeypatch, named):
    (home / "triage.db").touch()
    monkeypatch.setenv("SSL_CERT_FILE", named)
    assert "SSL_CERT_FILE" in cli.error("fetch", REPO)


def test_a_trusted_ca_vouches_only_for_the_host_that_it_names(cli, authority, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    monkeypatch.setenv("GITHUB_API_URL", os.environ["GITHUB_API_URL"].replace("127.0.0.1", "localhost"))
    assert "is not trusted" in cli.error("fetch", REPO)

"""Downloads, against a scripted server on loopback."""

import bz2
import gzip
import hashlib
import shutil
import socket
import ssl
import subprocess
import threading
from http.server import ThreadingHTTPServer

import pytest
from scripted_server import DATA, Scripted, reply

from repass.data import transfer
from repass.data.download import download
from repass.data.reading import checksum, verify
from repass.errors import InputError

SHA256 = hashlib.sha256(DATA).hexdigest()
HTML = b"\n<!DOCTYPE html><html><body>Please sign in</body></html>"


@pytest.fixture
def serve():
    servers = []

    def serve(*replies, tls=None):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Scripted)
        server.replies, server.asked = list(replies), []
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(autouse=True)
def isolated(monkeypatch):
    monkeypatch.delenv("LIBSVM_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(transfer, "RETRY", transfer.RETRY.new(backoff_factor=0))


@pytest.fixture
def target(tmp_path):
    return tmp_path / "downloads" / "a9a"


def failure(url, target, **options):
    with pytest.raises(InputError) as caught:
        download(url, target, **options)
    assert not list(target.parent.iterdir())
    return str(caught.value)


def test_a_good_file_is_fetched_once(serve, target, monkeypatch, capsys):
    monkeypatch.setattr(transfer, "PROGRESS_INTERVAL", 0)
    server = serve(reply())
    for checksums in ({"sha256": SHA256}, {"md5": hashlib.md5(DATA).hexdigest().upper()}, {}):
        download(f"{server.url}/a9a", target, **checksums)
    assert target.read_bytes() == DATA
    assert server.asked == ["/a9a"]
    assert capsys.readouterr().err.splitlines()[1:] == [
        "a9a: 0.0 of 0.0 MB",
        "a9a: 0.0 MB, verified",
    ]


def test_a_wrong_file_that_the_user_put_in_place_is_named_and_kept(serve, target):
    target.parent.mkdir()
    target.write_bytes(DATA[:-2])
    with pytest.raises(InputError, match=r"wrong checksum.*Move that file away"):
        download(f"{serve(reply()).url}/a9a", target, sha256=SHA256)
    assert target.read_bytes() == DATA[:-2]


def test_passing_faults_are_retried(serve, target):
    server = serve(reply(status=500), reply(DATA[:14], content_length=len(DATA)), reply())
    download(f"{server.url}/a9a", target)
    assert target.read_bytes() == DATA


@pytest.mark.parametrize(
    ("answer", "sha256", "cause", "attempts"),
    [
        (reply(status=404), SHA256, "HTTP 404", 1),
        (reply(status=503), SHA256, "HTTP 503", 3),
        (reply(DATA[:14], content_length=len(DATA)), None, "the transfer was cut off", 3),
        (lambda handler: None, None, "the transfer was cut off", 3),
        (reply(HTML), SHA256, "wrong checksum", 1),
        (reply(HTML), None, "line 2: '<!DOCTYPE html>", 1),
        (reply(b""), None, "the file is empty", 1),
        (reply(DATA + DATA), SHA256, "wrong checksum", 1),
    ],
)
def test_a_failure_keeps_nothing_and_gives_advice(serve, target, answer, sha256, cause, attempts):
    server = serve(answer)
    message = failure(f"{server.url}/a9a", target, sha256=sha256, advice="Try the stand-in.")
    for part in (f"{server.url}/a9a: {cause}", "LIBSVM_MIRROR", "./run demo", "Try the stand-in."):
        assert part in message
    assert len(server.asked) == attempts


@pytest.mark.parametrize(("header", "pause"), [("7", 7), ("86400", 120)])
def test_the_server_sets_the_pause_up_to_two_minutes(serve, target, monkeypatch, header, pause):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    download(f"{serve(reply(status=429, retry_after=header), reply()).url}/a9a", target)
    assert pauses == [pause]
    assert target.read_bytes() == DATA


@pytest.mark.parametrize(
    "stall", [lambda handler: handler.rfile.read(), reply(DATA, content_length=99, stall=True)]
)
def test_a_stall_times_out(serve, target, monkeypatch, stall):
    monkeypatch.setattr(transfer, "TIMEOUT", 0.2)
    assert "timed out" in failure(f"{serve(stall).url}/a9a", target)


def test_a_refused_connection_is_named(target):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "refused" in failure(f"http://127.0.0.1:{deaf.getsockname()[1]}/a9a", target)


def test_half_an_archive_is_refused_without_a_checksum(serve, target):
    server = serve(reply(bz2.compress(DATA)[:-9]))
    assert "cut off" in failure(f"{server.url}/a9a.bz2", target.with_suffix(".bz2"))


@pytest.mark.parametrize(("suffix", "kept"), [("", DATA), (".gz", gzip.compress(DATA, mtime=0))])
def test_a_gzip_encoding_is_undone_unless_it_is_the_file(serve, target, suffix, kept):
    server = serve(reply(gzip.compress(DATA, mtime=0), content_encoding="gzip"))
    download(f"{server.url}/a9a{suffix}", target.with_suffix(suffix))
    assert target.with_suffix(suffix).read_bytes() == kept


def test_an_archive_that_is_compressed_again_in_transit_is_saved_as_itself(serve, target):
    archive = gzip.compress(DATA)
    server = serve(reply(gzip.compress(archive), content_encoding="gzip"))
    download(f"{server.url}/a9a.gz", target.with_suffix(".gz"))
    assert target.with_suffix(".gz").read_bytes() == archive


@pytest.mark.parametrize("kind", ["folder", "file URL", "URL"])
def test_the_mirror_comes_first(serve, target, tmp_path, monkeypatch, kind):
    upstream, mirror = serve(reply(status=404)), serve(reply())
    (tmp_path / "my data").write_bytes(DATA)
    places = {"folder": str(tmp_path), "file URL": tmp_path.as_uri(), "URL": f"{mirror.url}/sets/"}
    monkeypatch.setenv("LIBSVM_MIRROR", places[kind])
    download(f"{upstream.url}/my%20data", target, sha256=SHA256)
    assert target.read_bytes() == DATA
    assert upstream.asked == []
    assert mirror.asked == ["/sets/my%20data"] * (kind == "URL")


def test_upstream_stands_in_for_a_bad_mirror(serve, target, tmp_path, monkeypatch):
    monkeypatch.setenv("LIBSVM_MIRROR", str(tmp_path))
    url = f"{serve(reply(status=404), reply()).url}/a9a"
    message = failure(url, target, sha256=SHA256)
    assert f"{tmp_path / 'a9a'}: No such file or directory\n  {url}: HTTP 404" in message
    (tmp_path / "a9a").write_bytes(HTML)
    download(url, target, sha256=SHA256)
    assert target.read_bytes() == DATA


def test_without_a_checksum_only_the_libsvm_site_is_mirrored(serve, target, tmp_path, monkeypatch):
    server = serve(reply())
    monkeypatch.setattr("repass.data.download.LIBSVM_SITE", f"{server.url[7:]}/libsvm/")
    monkeypatch.setenv("LIBSVM_MIRROR", str(tmp_path))
    (tmp_path / "a9a").write_bytes(b"1 1:1\n")
    for folder, expected in (("mine", DATA), ("libsvm", b"1 1:1\n")):
        download(f"{server.url}/{folder}/a9a", target)
        assert target.read_bytes() == expected
        target.unlink()


def test_the_parsed_checksum_ignores_spacing_but_not_a_lost_digit(tmp_path):
    path = tmp_path / "data"
    path.write_bytes(DATA)
    expected = checksum(path, "parsed_sha256")
    path.write_bytes(DATA.replace(b"\n", b" \r\n").replace(b"+1", b"1.0"))
    verify(path, parsed_sha256=expected)
    path.write_bytes(DATA[:-2])
    with pytest.raises(InputError, match="wrong checksum"):
        verify(path, parsed_sha256=expected)


@pytest.fixture
def certify(tmp_path):
    """Makes a server's TLS context, signed by tmp_path/ca.pem. Nothing has key identifiers."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    (tmp_path / "empty.cnf").write_text("[req]\ndistinguished_name=name\n[name]\n")

    def issue(name, options):
        command = (
            "openssl req -x509 -config empty.cnf -newkey ec -pkeyopt ec_paramgen_curve:P-256 "
            f"-nodes -subj /CN={name} -keyout {name}.key -out {name}.pem {options} "
            "-addext subjectKeyIdentifier=none -addext authorityKeyIdentifier=none"
        )
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)

    def certify(host):
        issue("ca", "-addext basicConstraints=critical,CA:true -addext keyUsage=keyCertSign")
        issue("server", f"-CA ca.pem -CAkey ca.key -addext subjectAltName={host}")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(tmp_path / "server.pem", tmp_path / "server.key")
        return context

    return certify


def test_a_certificate_without_key_identifiers_is_accepted(
    serve, certify, target, tmp_path, monkeypatch
):
    server = serve(reply(), tls=certify("IP:127.0.0.1"))
    strict = ssl.create_default_context(cafile=tmp_path / "ca.pem")
    strict.verify_flags |= ssl.VERIFY_X509_STRICT  # the default from Python 3.13
    with (
        socket.create_connection(server.server_address) as connection,
        pytest.raises(ssl.SSLCertVerificationError, match="Key Identifier"),
    ):
        strict.wrap_socket(connection, server_hostname="127.0.0.1")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    download(f"{server.url}/a9a", target)
    assert target.read_bytes() == DATA


def test_a_certificate_for_another_host_is_refused(serve, certify, target, tmp_path, monkeypatch):
    server = serve(reply(), tls=certify("DNS:elsewhere.invalid"))
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    assert "IP address mismatch" in failure(f"{server.url}/a9a", target)


def test_a_certificate_from_an_unknown_authority_is_refused(serve, certify, target):
    server = serve(reply(), tls=certify("IP:127.0.0.1"))
    assert "unable to get local issuer" in failure(f"{server.url}/a9a", target)


def test_a_bundle_replaces_the_systems_authorities(serve, certify, target, tmp_path, monkeypatch):
    url = f"{serve(reply(), tls=certify('IP:127.0.0.1')).url}/a9a"
    monkeypatch.setenv("SSL_CERT_FILE", str((tmp_path / "ca.pem").rename(tmp_path / "system.pem")))
    certify("DNS:elsewhere.invalid")  # makes another authority
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    assert "certificate verify failed" in failure(url, target)
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    download(url, target)
    assert target.read_bytes() == DATA

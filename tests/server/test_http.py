"""The command, its pages and their headers, and whom the server answers."""

import gzip
import http.client
import json
import re
import socket
from contextlib import closing

import pytest

from conftest import ROOT, TIMEOUT

WEB = ROOT / "web"


def dial(server):
    return closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=TIMEOUT))


def fetch(connection, path, method="GET", **headers):
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    return response.status, response.headers, response.read()


def upgrade_status(server, **headers):
    with dial(server) as connection:
        handshake = {
            "Upgrade": "websocket",
            "Connection": "Upgrade",
            "Sec-WebSocket-Key": "A" * 22 + "==",
            "Sec-WebSocket-Version": "13",
        }
        connection.request("GET", "/socket", headers=handshake | headers)
        return connection.getresponse().status


def test_every_file_of_the_page_is_inside(server):
    static_site = set(WEB.glob("local/**/*"))
    files = [path for path in set(WEB.rglob("[!.]*")) - static_site if path.is_file()]
    with dial(server) as connection:
        for path in files:
            address = f"/{path.relative_to(WEB).as_posix()}"
            assert fetch(connection, address)[2] == path.read_bytes()
            packed = fetch(connection, address, Accept_Encoding="br, gzip")[2]
            assert gzip.decompress(packed) == path.read_bytes()
        assert fetch(connection, "/main.js")[1]["content-type"].startswith("text/javascript")
        assert fetch(connection, "/?from=chat")[2] == (WEB / "index.html").read_bytes()
        for language in "ru", "zh":
            texts = json.loads(fetch(connection, f"/lang/{language}.json")[2])
            files = ROOT.glob(f"po/{language}/page/*.po")
            po = "".join(path.read_text("utf-8") for path in files)
            assert set(re.findall(r'^msgid "([^\\\n]+)"$', po, re.MULTILINE)) <= set(texts)


def test_headers_and_caching(server):
    with dial(server) as connection:
        status, headers, body = fetch(connection, "/", "HEAD")
        assert (status, body) == (200, b"")
        assert "default-src 'self'" in headers["content-security-policy"]
        assert "unsafe" not in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"
        assert fetch(connection, "/", If_None_Match=headers["etag"])[::2] == (304, b"")
        assert fetch(connection, "/main.js", If_None_Match=headers["etag"])[0] == 200


def test_an_offer_of_http_2_is_ignored(server):
    offer = {
        "Upgrade": "h2c",
        "Connection": "Upgrade, HTTP2-Settings",
        "HTTP2_Settings": "AAMAAABk",
    }
    with dial(server) as connection:
        for name in "index.html", "main.js":
            assert fetch(connection, f"/{name}", **offer)[::2] == (200, (WEB / name).read_bytes())


@pytest.mark.bad_input
def test_bad_requests(server):
    for path in "/nothing", "/../data/rooms.sqlite", "/%2e%2e/CMakeLists.txt", "/cards/", "/socket":
        with dial(server) as connection:
            assert fetch(connection, path)[0] in (403, 404)
    with dial(server) as connection:
        assert fetch(connection, "/", "POST")[0] == 405
    for junk in (
        b"\x16\x03\x01" + bytes(200),
        b"CONNECT x HTTP/1.1\r\n\r\n",
        b"GET /" + b"x" * 40000,
    ):
        with socket.create_connection(("127.0.0.1", server.port), TIMEOUT) as raw:
            try:
                raw.sendall(junk)
                assert b" 200 " not in raw.makefile("rb").read()
            except ConnectionError:
                pass  # it has hung up already
    server.connect()("ping")


@pytest.mark.bad_input
def test_other_sites_get_no_socket(server):
    server.connect(origin=server.url.rstrip("/"))("ping")
    for origin in "http://other.example", "null", "http://127.0.0.1:1", "http://" + "x" * 999:
        assert upgrade_status(server, Origin=origin) == 403
    local = f"localhost:{server.port}"
    assert upgrade_status(server, Host=local, Origin=f"http://{local}") == 101
    # A site that has pointed its own name at this machine.
    rebound = f"other.example:{server.port}"
    assert upgrade_status(server, Host=rebound, Origin=f"http://{rebound}") == 403
    with dial(server) as connection:
        status, _, body = fetch(connection, "/", Host=rebound)
        assert status == 403
        assert b"--origin" in body


def test_behind_a_proxy(unstarted):
    server = unstarted.start("--origin", "HTTPS://Cards.Example:443/")
    assert upgrade_status(server, Host="cards.example", Origin="https://cards.example") == 101
    assert upgrade_status(server, Origin="https://cards.example") == 101
    assert upgrade_status(server, Host="cards.example", Origin="http://cards.example") == 403
    assert upgrade_status(server, Host="cards.example", Origin="https://other.example") == 403


def test_lan_prints_its_address_as_a_qr_code(unstarted):
    server = unstarted.start("--lan")
    server.connect()("create", game="nim")
    # Unlike the default, it is not bound to the one address.
    socket.create_connection(("127.0.0.2", server.port), TIMEOUT).close()
    printed = server.stop()
    if "on no local network" in printed:
        return
    assert re.search(rf"local network.*http://[\d.]+:{server.port}/", printed)
    lines = [line for line in printed.splitlines() if line.startswith("█")]
    rows = ["".join(".#"[sign in dark] for sign in line) for line in lines for dark in (" ▄", " ▀")]
    finder = ["#######", "#.....#", *["#.###.#"] * 3, "#.....#", "#######"]
    assert [row[4:11] for row in rows[4:11]] == [row[-11:-4] for row in rows[4:11]] == finder


def test_by_default_only_this_machine_is_served(server):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", server.port), TIMEOUT)


@pytest.mark.bad_input
def test_wrong_flags(server, kibitz):
    assert "--lan" in kibitz.refused("serve", "--lan", "--host", "127.0.0.1")
    assert "rooms" in kibitz.refused("serve", "--limits", "rooms=0")
    assert "IP address" in kibitz.refused("serve", "--proxy", "nginx", "--data", server.data)
    assert "https://" in kibitz.refused("serve", "--origin", "cards.example")
    assert "--data" in kibitz.refused("serve", env={"HOME": "", "XDG_DATA_HOME": ""})
    assert "folder" in kibitz.refused("serve", "--data", server.data / "rooms.sqlite" / "inside")
    done = kibitz.run("serve", "--port", server.port, env={"XDG_DATA_HOME": str(kibitz.folder)})
    assert done.returncode == 1
    assert "in use" in done.stderr

"""Pages are built in a second process, so that none can hold up a move."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil

from console.app import FEATURES
from console.web.application import Application
from console.web.routing import endpoints
from tests.servers import Server, eventually


def is_the_reader(process):
    with suppress(psutil.Error, OSError):  # It has ended, or under Wine has only just begun.
        return "console.reader" in process.cmdline()


def reader_of(server):
    return list(filter(is_the_reader, psutil.Process(server.process.pid).children(recursive=True)))[-1:]


def test_the_show_goes_on_whatever_happens_to_the_reader(servers, monkeypatch):
    monkeypatch.setenv("PAYCARDS_TEST_WARM", "1")
    server = servers()
    eventually(lambda: reader_of(server))  # It starts before any page is asked for.
    server.begin("Ada", "Bob")
    assert server.get("/api/episodes/1/log")
    (reader,) = reader_of(server)
    other = Server(server.data)
    other.url = server.url

    reader.suspend()
    with ThreadPoolExecutor() as threads:
        page = threads.submit(other.request, "GET", "/episodes/1")
        assert server.play(lambda state: state["stage"] == "result")["stage"] == "result"
        assert server.request("GET", "/").status_code == 200
        assert not page.done()
        reader.resume()
        assert "Ada" in page.result().text

        reader.suspend()
        log = threads.submit(other.refusal, "/api/episodes/1/log", method="GET")
        server.play(lambda state: state["stage"] == "winner")
        reader.kill()
        assert log.result() == (503, "not_read")

    assert len(server.get("/api/episodes/1/log")) == server.state()["seq"]
    (reader,) = reader_of(server)
    server.kill()
    eventually(lambda: not reader.is_running() or reader.status() == "zombie")


def test_a_press_overtakes_what_the_reader_is_still_working_on(server):
    server.begin("Ada", "Bob")
    server.play()
    server.get("/api/episodes/1/log")
    (reader,) = reader_of(server)
    for path, body, press in [
        ("/api/output/hall-of-fame", {"aired_by": None}, ("/api/output", {"mode": "blackout"})),
        ("/api/replay", {"episode": 1, "moment": 5}, ("/api/replay/stop", {})),
    ]:
        reader.suspend()
        with server.sent(path, body) as answer:
            server.post(*press)
            reader.resume()
            assert answer()["error"]["code"] == "stale"
    assert server.state("screen")["output"]["mode"] == "blackout"
    assert server.get("/api/replay") == {"replay": None}


PAGES = [each.path for each in endpoints(Application(FEATURES)) if each.method == "GET"]


def test_every_route_finds_what_it_needs_in_its_process(desk):
    desk.episode("Ada", "Bob")
    for page in PAGES:
        path = re.sub(r"<[^>]+>", lambda blank: "1" if "int:" in blank[0] else "pay-cards", page)
        if path != "/api/openapi.json":  # a job, with a test of its own
            assert desk.request("GET", path).status_code < 500, path

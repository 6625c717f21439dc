"""One evening's work, from a sign-up list to a backup, on whatever is given as the `paycards` command."""

import io
import os
import queue
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import av
from PIL import Image

from scripts.environment import ROOT
from tests.boards import HEADLESS
from tests.office.desk import pdf_text
from tests.servers import KEY, Server, eventually

_SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4" fill="red"/></svg>'


def _result(server, job):
    path = f"/api/jobs/{job['id']}"
    status = eventually(lambda: (now := server.get(path))["state"] != "running" and now, 600)
    assert status["state"] == "done", status
    return server.request("GET", f"{path}/file").content if "file" in status["result"] else status["result"]


def _pages(server):
    for path in ("/", "/screens", "/contestants", "/shows/pay-cards", "/studio", "/judge", "/help", "/fonts/Heebo"):
        assert server.request("GET", path).status_code == 200, path
    for path, kind in {"site.js": "text/javascript", "site.css": "text/css", "emblem.svg": "image/svg+xml"}.items():
        assert server.request("GET", f"/static/{path}").headers["Content-Type"].startswith(kind), path


def _outputs(server):
    """A browser source's first picture, and the board opened and closed from the pages."""
    source, parts = server.connect(server.key("screen")), queue.Queue()
    source.socket.on("picture", lambda *part: parts.put(part[-1]))
    wish = {"id": 0, "layout": "strip", "seat": 0, "width": 320, "height": 180, "preview": False}
    assert source.socket.call("watch", [wish]) == {}
    eventually(lambda: b"\x89PNG" in parts.get(timeout=300))
    source.close()

    def boards():
        return [screen for screen in server.get("/api/screens")["connected"] if screen["name"] == "Board"]

    assert server.get("/api/monitors")["monitors"]
    server.ask("PUT", "/api/board", {"windowed": True})
    try:
        eventually(boards, 300)
    finally:  # It would outlive the server.
        server.ask("DELETE", "/api/board")
    eventually(lambda: not boards())


def _paperwork(server):
    show = server.get("/api/shows/pay-cards")
    asked = {
        "report": ("/api/episodes/1/report", {}),
        "video": ("/api/episodes/1/renders", {"moment": 3, "size": "320x180"}),
        "still": ("/api/episodes/1/renders", {"format": "png", "size": "320x180"}),
        "odds": ("/api/drafts/odds", {"text": show["text"], "simulate": 100}),
        "preview": ("/api/drafts/preview", {"text": show["text"]}),
    }
    jobs = {name: server.post(*request) for name, request in asked.items()}
    with ThreadPoolExecutor(1) as thread:  # None of them may keep a page waiting.
        assert thread.submit(server.request, "GET", "/episodes/1").result().status_code == 200
    made = {name: _result(server, job) for name, job in jobs.items()}
    assert "Zoë O’Neil" in pdf_text(made["report"])
    assert len(Image.open(io.BytesIO(made["still"])).getcolors(1 << 24)) > 2000
    with av.open(io.BytesIO(made["video"])) as video:
        frames = sum(1 for _ in video.decode(video=0))
        assert frames > 50 and video.streams.audio
    assert server.post("/api/logos", data=_SVG)["logo"]
    return frames


def whole_show(program, folder, env=os.environ):
    """Paths are given from the working folder, so that they mean the same under Wine."""
    env = {**env, **HEADLESS, "PAYCARDS_KEY": KEY}

    def command(*arguments):
        ran = subprocess.run([*program, *arguments], cwd=folder, env=env, input=b"", capture_output=True, timeout=600)
        assert ran.returncode == 0, (arguments, ran.stdout, ran.stderr)

    class Started(Server):
        def program(self):
            return program

    (folder / "list.xlsx").write_bytes((ROOT / "tests/samples/roster.xlsx").read_bytes())
    (folder / "list.csv").write_bytes("name,hometown\nМария Иванова,Москва\nПётр Соколов,Тверь\n".encode("cp1251"))
    data = ("--data", "Données du jeu")
    for listed in ("list.xlsx", "list.csv"):
        command("import", listed, *data)
    server = Started(data[1])
    with (folder / "errors").open("wb") as errors:
        copy = subprocess.Popen("cat", stdin=subprocess.PIPE, stdout=errors)  # Wine cannot write to a file itself.
    with copy, closing(server.start(cwd=folder, env=env, stdin=subprocess.DEVNULL, stderr=copy.stdin)):
        server.data = folder / data[1]
        try:
            _pages(server)
            server.begin("Zoë O’Neil", "李明")
            _outputs(server)
            moves = server.play()["seq"]
            frames = _paperwork(server)
            command("backup", "evening.paycards", *data)
        except Exception as error:
            error.add_note((folder / "errors").read_text(errors="replace"))
            raise
    command("restore", "evening.paycards", "--data", "spare")
    command("verify", "--data", "spare")
    return (
        f"an episode of {moves} entries, its PDF, {frames} frames of video, a source, the board and a restored backup"
    )

"""Oversized and deeply nested requests and files, against a server and commands that have a memory cap."""

import io
import os
import re
import struct
import subprocess
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import websocket

from scripts.stress.crowd import raw_socket
from scripts.stress.rig import game_of
from tests.servers import eventually

MB = 2**20
_CAP_MB = 500
_CAPPED = ("prlimit", f"--data={_CAP_MB * MB}", "env", "OPENBLAS_NUM_THREADS=1")
_MOST_GROWTH_MB = 80


def _zip_bomb(members, name, megabytes, start=b""):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for other, content in members.items():
            if other != name:
                archive.writestr(other, content)
        with archive.open(name, "w") as bomb:
            bomb.write(start)
            for _ in range(megabytes):
                bomb.write(b" " * MB)
    return packed.getvalue()


def _spreadsheet_bomb(megabytes):
    openpyxl.Workbook().save(empty := io.BytesIO())
    with ZipFile(empty) as book:
        members = {name: book.read(name) for name in book.namelist()}
    start = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData><row><c><v>'
    return _zip_bomb(members, "xl/worksheets/sheet1.xml", megabytes, start)


def _vast_png():
    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 60_000, 60_000, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(MB))) + chunk(b"IEND", b"")


def _swelling_svg():
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 11))
    return f'<!DOCTYPE svg [<!ENTITY e0 "ha">{entities}]><svg xmlns="http://www.w3.org/2000/svg">&e10;</svg>'.encode()


def _files(megabytes):
    """By the command that would be given each. Every one also goes to every route that takes a file."""
    return {
        "import": {
            "bomb.xlsx": _spreadsheet_bomb(max(megabytes, 300)),
            "long.csv": b"name\n" + b"".join(b"P%d\n" % row for row in range(100_002)),
            "wide.csv": b"name\n" + b"x" * 21 * MB,
        },
        "check": {"deep.toml": b"a = " + b"[\n" * 20_000, "long.toml": b"# padding\n" * MB},
        "restore": {"bomb.paycards": _zip_bomb({"backup.json": '{"format":1,"at":1}'}, "paycards.db", megabytes)},
        None: {"vast.png": _vast_png(), "swelling.svg": _swelling_svg()},
    }


def _peak_mb(server):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1024


class _Trial:
    def __init__(self, server):
        self.server = server
        self.seconds = {}

    def refused(self, what, method, path, body):
        began = time.monotonic()
        answer = self.server.request(method, re.sub(r"{\w+}", "1", path), data=body)
        if answer.ok and (job := answer.json()).get("state") == "running":
            job = eventually(lambda: (now := self.server.get(f"/api/jobs/{job['id']}"))["state"] != "running" and now)
            error = job["error"] or job["result"].get("obstacle")  # A preview shows a list that cannot be imported.
            assert error and error["code"] != "job_failed", f"{what} to {path}: {job}"
        else:
            assert 400 <= answer.status_code < 500, f"{what} to {path}: {answer.status_code} {answer.text[:300]}"
            assert answer.json()["error"]["code"] != "job_failed", f"{what} to {path}: {self.server.complaints()}"
        self.seconds[f"{what} to {method} {path}"] = time.monotonic() - began

    def command(self, command, file):
        began = time.monotonic()
        arguments = [*_CAPPED, sys.executable, "-m", "cli", command, str(file), "--data", str(file.parent / "other")]
        ran = subprocess.run(arguments, capture_output=True, encoding="utf-8", timeout=180, check=False)
        assert ran.returncode == 1 and "Traceback" not in ran.stderr, f"{command} {file.name}: {ran.stderr[-2000:]}"
        self.seconds[f"paycards {command} {file.name}"] = time.monotonic() - began

    def socket(self):
        for packet in (
            '42["move","' + "x" * 20 * MB + '"]',
            '42["move",' + "[" * 30_000,
            '42["move",' + "[" * 900 + "]" * 901,
        ):
            link = raw_socket(self.server, {"key": self.server.key()})
            with suppress(OSError, websocket.WebSocketException):
                link.send(packet)
                link.send('421["move",{}]')
                while (heard := link.recv()) and not heard.startswith("431"):
                    pass
            link.shutdown()


def oversized(rig, bomb_megabytes):
    server = rig.server(under=_CAPPED).start()
    game, trial, files = game_of(rig.play(server, 6)), _Trial(server), _files(bomb_megabytes)
    paths, peak = server.get("/api/openapi.json")["paths"], _peak_mb(server)
    for path, methods in paths.items():
        for method, operation in methods.items():
            content = operation.get("requestBody", {}).get("content", {})
            if "application/json" in content:
                trial.refused("2 MB", method, path, b"{}" + b" " * 2 * MB)
                trial.refused("2 MB in chunks", method, path, iter([b"{}", b" " * 2 * MB]))
                trial.refused("deep lists", method, path, b"[" * 30_000 + b"]" * 30_000)
                trial.refused("deep objects", method, path, b'{"a":' * 10_000 + b"1" + b"}" * 10_000)
            elif content:
                trial.refused("30 MB of noise", method, path, os.urandom(30 * MB))
                for name, body in (file for of_kind in files.values() for file in of_kind.items()):
                    trial.refused(name, method, path, body)
    trial.socket()
    for command, of_kind in files.items():
        for name, body in of_kind.items() if command else ():
            (rig.folder / name).write_bytes(body)
            trial.command(command, rig.folder / name)
    growth = _peak_mb(server) - peak
    assert growth < _MOST_GROWTH_MB, f"The server's peak memory rose by {growth:.0f} MB"
    assert game_of(server.state()) == game
    server.assert_sound()
    slowest = max(trial.seconds, key=trial.seconds.get)
    return (
        f"{len(trial.seconds)} refusals under a {_CAP_MB} MB cap; the server's peak memory rose by {growth:.0f} MB; "
        f"the slowest took {trial.seconds[slowest]:.1f} s ({slowest})"
    )

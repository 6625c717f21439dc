"""The office through its API, in this process, which spares each test the start of a server."""

import csv
import io
import re
from datetime import date
from functools import cache
from html import unescape
from random import Random
from types import SimpleNamespace

from console.app import FEATURES, create_app
from console.reader import questions
from console.reader.records import open_records
from console.web.application import Application
from exports.spreadsheets.records import EXPORTS, Scope
from exports.spreadsheets.writing import write_csv
from models.office.verify import verify_records
from models.recordings.recording import recording_of
from tests.servers import KEY, Server

TODAY = date.today().isoformat()


@cache
def reader_app():
    return Application(FEATURES)


class Desk(Server):
    def __init__(self, data):
        super().__init__(data)
        app = create_app(data, KEY)
        self.services, self.client = app.extensions["services"], app.test_client()
        self.database = self.services.database
        self.services.on_air.rng = Random(0)
        self.services.reader.exchange = self.read_here

    def read_here(self, question):
        """Answers as the reader would, without the second that its process takes to start."""
        open_records(reader_app(), self.data)
        return questions.answer(reader_app(), question)

    def recording(self, episode):
        with self.database.read() as connection:
            return recording_of(connection, episode)

    def close(self):
        self.database.close()

    def request(self, method, path, body=None, key=None, headers=(), **options):
        headers = {"Authorization": f"Bearer {key or KEY}", **dict(headers)}
        sent = options or {"json": body}
        with self.client.open(path, method=method, headers=headers, **sent) as got:
            content = got.get_data()
        text = content.decode(errors="replace")
        return SimpleNamespace(status_code=got.status_code, content=content, text=text, json=got.get_json)

    def page(self, path):
        """A page's words, without its markup."""
        answer = self.request("GET", path)
        assert answer.status_code == 200, answer.text
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())

    def add(self, name, **details):
        return self.post("/api/contestants", {"name": name, **details})["id"]

    def queue(self, count=1, number="101", day=TODAY, **fields):
        return self.post("/api/day", {"number": number, "tape_date": day, "count": count, **fields})["ids"]

    def book(self, booking, *people):
        for person in people:
            self.post(f"/api/day/{booking}/players", {"contestant": person})

    def upcoming(self):
        return self.get("/api/day/next")["next"]

    def champion(self, show="pay-cards"):
        return self.get(f"/api/champion?show={show}")["champion"]

    def episode(self, *players, won_by=0, **fields):
        """Plays one, and gives what each seat had on the screen at its end."""
        self.begin(*players, **fields)
        return [player["money"] for player in self.play_won_by(won_by)["players"]]

    def own_show(self, name, old, new, like="pay-cards"):
        text = self.services.shows.file(like).read_text(encoding="utf-8")
        changed, count = re.subn(old, new, text, count=1, flags=re.MULTILINE)
        assert count
        (self.data / "shows").mkdir(exist_ok=True)
        (self.data / "shows" / f"{name}.toml").write_text(changed, encoding="utf-8")

    def export(self, kind, aired_by=None, year=None):
        out = io.StringIO(newline="")
        with self.database.read() as connection:
            write_csv(EXPORTS[kind](connection, Scope(aired_by and date.fromisoformat(aired_by), year)), out)
        return list(csv.DictReader(io.StringIO(out.getvalue(), newline="")))

    def download(self, path, body=None):
        answer = self.request("GET", f"/api/jobs/{self.post(path, body or {})['id']}/file")
        assert answer.status_code == 200, answer.text
        return answer.content

    def verify(self):
        return verify_records(self.database)


def pdf_text(content):
    from pypdf import PdfReader

    return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages).split())

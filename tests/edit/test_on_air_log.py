"""The log holds all that was on air, and markers and video follow it."""

import csv
import io
import socket

import gevent
from pythonosc.osc_message import OscMessage

from exports.markers.formats import FORMATS
from exports.markers.marking import sheet_of
from jobs.shows import odds
from tests.edit.recorded import Recorder
from tests.episodes import shipped


def aired(recording):
    return [recording.as_aired(moment)["output"] for moment in recording.aired]


def test_every_change_of_output_is_in_the_video_and_reaches_the_desks(desk):
    desk.post("/api/output", {"mode": "blackout"})
    desk.begin("Ada", "Grace")
    desk.post("/api/output", {"mode": "live"})
    desk.play_won_by(0)
    clock = desk.services.live.timing().clock
    desk.post("/api/output", {"mode": "hold"})
    assert desk.services.live.timing().clock == clock
    desk.move("undo")
    desk.post("/api/output", {"mode": "live"})
    desk.move("next")
    fame = desk.post("/api/output/hall-of-fame", {"aired_by": None})["fame"]
    first, *played, hold, undo, live, closing, last = aired(desk.recording(1))
    assert [each["mode"] for each in (first, hold, undo, live, closing)] == ["blackout", "hold", "hold", "live", "live"]
    assert {each["mode"] for each in played} == {"live"}
    assert (last["mode"], last["fame"], fame[0]["rows"][0]["name"]) == ("hall_of_fame", fame, "Ada")

    with socket.socket(type=socket.SOCK_DGRAM) as lights:
        lights.bind(("127.0.0.1", 0))
        lights.settimeout(60)
        desk.post("/api/osc/desks", {"name": "Lights", "host": "127.0.0.1", "port": lights.getsockname()[1]})
        desk.post("/api/output", {"mode": "hold"})
        desk.begin("Kofi")
        cues = [OscMessage(lights.recv(1024)).address for _ in range(3)]
    assert cues == ["/paycards/hold", "/paycards/back_to_live", "/paycards/episode_start"]


def test_a_log_of_the_first_release_is_not_black_for_a_hold_that_it_left_out(tmp_path, monkeypatch):
    from models.episodes import on_air

    def as_the_first_release(connection, episode, last, entry, *more, append=on_air.append):
        return append(connection, episode, last, {key: entry[key] for key in entry if key != "output"}, *more)

    monkeypatch.setattr(on_air, "append", as_the_first_release)
    held = Recorder(tmp_path / "held").until("closing").enter("undo").enter("output", mode="live").step()
    modes = [output["mode"] for output in aired(held.recording())]
    assert (set(modes[:-3]), modes[-3:]) == ({"live"}, ["hold", "live", "live"])
    dark = Recorder(tmp_path / "dark").step().enter("output", mode="live").step()
    assert [output["mode"] for output in aired(dark.recording())] == ["blackout", "blackout", "live", "live"]


def test_a_note_for_a_pickup_is_in_every_marker_file(tmp_path):
    recorder = Recorder(tmp_path).until("closing").enter("note", after=20 * 60_000, text="Pickup one")
    pickup = recorder.elapsed
    recording = recorder.enter("note", after=3 * 24 * 3600_000, text="Days later").recording()
    sheet = sheet_of(recording, recording.timeline("25"))
    notes = {marker.name: marker.frame for marker in sheet.markers if marker.kind == "note"}
    assert notes == {"Pickup one": pickup // 40, "After the recording. Days later": recording.aired[-1].at // 40}
    for name in FORMATS.keys() - {"chapters"}:
        assert "Pickup one" in FORMATS[name].write(sheet), name


def test_a_note_marks_when_it_was_begun_and_survives_a_tight_cut(desk):
    def markers(query=""):
        text = desk.request("GET", f"/api/episodes/1/markers?format=csv{query}").content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    desk.begin("Ada", "Grace")
    on_air = desk.services.on_air
    began, now = on_air.log.first.at, [0]
    on_air.clock.now = lambda: began + now[0]
    for now[0] in (10_000, 20_000):
        desk.move("next")
    noted = desk.post("/api/notes", {"text": "Good reaction", "time": began + 12_000})
    [note] = [marker for marker in markers() if marker["kind"] == "note"]
    assert (note["seconds"], note["timecode"]) == ("12.000", noted["timecode"])
    assert desk.refusal("/api/notes", {"time": began - 1}) == (409, "stale")

    _, meet, note, opening = markers("&tight=true")
    assert (note["name"], note["frame"]) == ("Good reaction", meet["frame"])
    assert float(opening["seconds"]) < 20


def test_the_editors_jobs_evict_no_video_and_hold_up_no_backup(desk, monkeypatch):
    desk.begin("Ada", "Grace")
    still = desk.post("/api/episodes/1/renders", {"format": "png", "size": "320x180"})["id"]
    jobs = desk.services.jobs
    jobs.find(still).wait()
    for _ in range(45):
        jobs.drafts.start(odds, shipped(), 2, 100, 1).cancel()
        gevent.sleep(0)
    editing = [jobs.drafts.start(odds, shipped(), 2, 1_000_000, 1) for _ in range(4)]
    try:
        assert desk.post("/api/backups")["why"] == "manual"
    finally:
        for job in editing:
            job.cancel()
    assert desk.request("GET", f"/api/jobs/{still}/file").content.startswith(b"\x89PNG")

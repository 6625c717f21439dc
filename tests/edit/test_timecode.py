import time
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.refusal import BadInput
from models import clock
from models.database.file import Database
from models.episodes.on_air import OnAir
from models.recordings.orders import frame_named
from models.recordings.recording import Timeline, recording_of
from models.recordings.sync import time_of_day
from models.recordings.timecode import RATES, rate_named
from tests.edit.recorded import Recorder
from tests.servers import paycards

rates = st.sampled_from(list(RATES.values()))


@pytest.mark.parametrize(
    ("fps", "frame", "label", "following"),
    [
        ("29.97df", 1799, "00:00:59;29", "00:01:00;02"),
        ("29.97df", 3597, "00:01:59;29", "00:02:00;02"),
        ("29.97df", 17981, "00:09:59;29", "00:10:00;00"),
        ("29.97df", 19781, "00:10:59;29", "00:11:00;02"),
        ("29.97df", 107891, "00:59:59;29", "01:00:00;00"),
        ("29.97df", 2589407, "23:59:59;29", "00:00:00;00"),
        ("59.94df", 3599, "00:00:59;59", "00:01:00;04"),
        ("59.94df", 35963, "00:09:59;59", "00:10:00;00"),
        ("29.97", 1799, "00:00:59:29", "00:01:00:00"),
        ("23.976", 1439, "00:00:59:23", "00:01:00:00"),
        ("25", 2159999, "23:59:59:24", "00:00:00:00"),
    ],
)
def test_labels_across_minutes_ten_minutes_and_midnight(fps, frame, label, following):
    rate = RATES[fps]
    assert (rate.label(frame), rate.label(frame + 1), rate.frame(label)) == (label, following, frame)


@pytest.mark.parametrize("rate", RATES.values(), ids=RATES)
def test_labels_agree_with_opentimelineio(rate):
    opentime = pytest.importorskip("opentimelineio", reason="It has no wheel for Python 3.14 or Intel Macs").opentime
    for frame in [*range(0, 660 * rate.base, 1 if rate.dropped else 7), *range(0, rate.day, 9973)]:
        theirs = opentime.to_timecode(
            opentime.RationalTime(frame, float(rate.fps)), float(rate.fps), bool(rate.dropped)
        )
        assert rate.label(frame) == theirs


@given(rates, st.integers(0, 10**7))
def test_a_label_reads_back_however_it_is_typed(rate, frame):
    label = rate.label(frame)
    plain = label.replace(";", ":")
    for typed in (label, plain, plain.replace(":", "."), plain.replace(":", ""), f" {label} "):
        assert rate.frame(typed) == frame % rate.day


@given(rates, st.text("0123456789:;.- ٣", max_size=13) | st.text(max_size=30))
def test_any_text_is_a_frame_or_is_refused(rate, text):
    with suppress(BadInput):
        assert 0 <= rate.frame(text) < rate.day
    with suppress(BadInput):
        assert frame_named(text, Timeline(rate, 100)) >= 0


@given(rates, rates, st.integers(0, 10**7))
def test_another_rate_keeps_the_hours_minutes_and_seconds(rate, other, frame):
    assert rate.label(rate.like(frame, other))[:8] == other.label(frame)[:8]


@pytest.mark.parametrize(
    ("fps", "text", "why"),
    [
        ("25", "01:00:00:25", "frames go up to 24"),
        ("25", "24:00:00:00", "hours go up to 23"),
        ("25", "01:00:00", "such as 01:00:00:00"),
        ("29.97", "01:00:00;00", "a semicolon means drop-frame"),
        ("29.97df", "01:01:00;01", "drop-frame skips it"),
    ],
)
def test_a_bad_timecode_is_refused_with_its_cause(fps, text, why):
    with pytest.raises(BadInput, match=why):
        RATES[fps].frame(text)


def test_rates_are_read_as_editors_write_them():
    assert [rate_named(name).name for name in ("29.97 DF", "29.97ndf", "23.98")] == ["29.97df", "29.97", "23.976"]
    with pytest.raises(BadInput, match="Use one of"):
        rate_named("25df")


def test_places_are_timecodes_or_time_since_the_start():
    timeline = Timeline(RATES["25"], RATES["25"].frame("23:59:00:00"))
    places = ("90", "1:30", "0:01:30", "1:30.04", "00:00:30:00")
    assert [frame_named(place, timeline) for place in places] == [2250, 2250, 2250, 2251, 2250]


@pytest.mark.parametrize("rate", RATES.values(), ids=RATES)
def test_time_of_day_runs_on_through_midnight(rate):
    before_midnight = int(time.mktime((2027, 1, 9, 23, 59, 50, 0, 0, -1))) * 1000
    sync = time_of_day(rate, before_midnight)
    labels = [rate.label(sync.frame_at(before_midnight + after))[:8] for after in (500, 15_500)]
    assert labels == ["23:59:50", "00:00:05"]


def test_times_stay_in_order_when_the_clock_is_put_back_and_through_a_restart(tmp_path, monkeypatch):
    recorder = Recorder(tmp_path, pace=0)
    on_air = OnAir(recorder.database)
    steady, wall = clock.steady_time(), clock.wall_time()
    monkeypatch.setattr(clock, "wall_time", lambda: wall - 3_600_000)
    monkeypatch.setattr(clock, "steady_time", lambda: steady + 5000)
    on_air.enter({"kind": "move", "move": "next"}, "operator")
    restarted = OnAir(Database(tmp_path))
    monkeypatch.setattr(clock, "steady_time", lambda: steady + 7000)
    restarted.enter({"kind": "move", "move": "next"}, "operator")
    with restarted.database.read() as connection:
        first, second, third = (moment.at for moment in recording_of(connection, 1).moments)
    assert second - first > 0
    assert third - second == 2000


def start_of(server, episode, **options):
    return paycards("markers", episode, "--data", server.data, "--format", "csv", **options).stdout.split("\n")[1][:11]


def test_a_sync_covers_its_whole_episode_and_later_ones_but_no_earlier_one(server):
    server.begin("Ada", "Grace")
    assert server.refusal("/api/timecode", {"fps": "25", "timecode": "10:00:00:25"})[1] == "bad_timecode"
    synced = server.post("/api/timecode", {"fps": "29.97df", "timecode": "10:30:30:00"})
    assert (synced["fps"], synced["recorder"], synced["labels"][0][:4]) == ("29.97df", True, "10:3")
    seq = server.state()["seq"]
    assert server.post("/api/notes", {"text": "Good reaction"})["timecode"][:4] == "10:3"
    assert server.state()["seq"] == seq
    told = [entry["what"] for entry in server.get("/api/episodes/1/log")]
    assert told[1:] == ["Timecode was synced to the recorder: 10:30:30;00 at 29.97 drop-frame fps", "Good reaction"]
    first = start_of(server, 1)
    assert "10:20:00;00" < first <= "10:30:30;00"

    server.rule("abandon")
    server.post("/api/timecode", {"fps": "25", "timecode": "02000000"})
    server.kill()
    server.start().begin("Alan", "Mary")
    assert start_of(server, 1) == first
    assert "02:00:00:00" < start_of(server, 2) < "02:10:00:00"


def test_time_of_day_is_the_studios_wherever_the_markers_are_made(server):
    assert server.refusal("/api/notes", {"text": "Retake"}) == (409, "no_episode")
    server.begin("Ada", "Grace")
    assert start_of(server, 1, env={"TZ": "XXX-9"}) == start_of(server, 1, env={"TZ": "XXX+5"})
    assert server.refusal("/api/notes", {"text": "two\nlines"})[0] == 422
    assert server.refusal("/api/notes", {"text": "Retake"}, key=server.key("screen"))[0] == 403

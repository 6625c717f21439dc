import csv
import io
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exports.markers.formats import FORMATS
from exports.markers.marking import sheet_of
from models.recordings.timecode import RATES
from tests.edit.recorded import Recorder
from tests.servers import paycards

AWKWARD = ("=Zoë |M:x |D:9", '001 <b>&"李明",')


@pytest.fixture(scope="module", params=["pay-cards", "play-or-pay"])
def eventful(request, tmp_path_factory):
    """On air for 4 s a move. 16 s: a wrong move, 20 s: a note, 24 s: its undo, 28 s to 88 s: a hold, 92 s: a ruling."""
    recorder = Recorder(tmp_path_factory.mktemp("data"), request.param, AWKWARD).until("play")
    recorder.step(after=16_000 - recorder.elapsed).enter("note", text="@Retake | please").enter("undo", cards="same")
    recorder.enter("output", mode="hold").enter("output", after=60_000, mode="live")
    recorder.enter("ruling", ruling="adjust", round=recorder.game.round.id, seat=1, amount=5, reason="A <fair> call")
    return recorder.until("closing")


def sheet(recorder, fps="25", start="01:00:00:00"):
    recording = recorder.recording()
    return sheet_of(recording, recording.timeline(fps, start))


def written(recorder, name, *timeline):
    return FORMATS[name].write(sheet(recorder, *timeline))


def test_markers_cover_the_whole_episode(eventful):
    markers = sheet(eventful).markers
    assert (markers[0].frame, markers[0].name) == (0, "The episode went on air")
    assert (markers[-1].frame, markers[-1].name) == (eventful.elapsed // 40, "The episode closed")
    assert {marker.kind for marker in markers} >= {"round", "card", "award"}
    assert [(m.frame, m.frames, m.kind, m.name) for m in markers if 400 <= m.frame < 2300] == [
        (400, 200, "cut", "CUT: 1 undone move"),
        (500, 1, "note", "@Retake | please"),
        (700, 1500, "stop-down", "Stop-down: Hold"),
        (2200, 1, "stop-down", "Resume"),
    ]
    assert [(m.frame, m.note) for m in markers if m.kind == "ruling"] == [(2300, "A <fair> call")]


@pytest.mark.parametrize("start", ["00:00:00:00", "01:00:00:00", "14:37:12:09"])
@pytest.mark.parametrize("fps", ["23.976", "25", "29.97df", "60"])
def test_an_independent_reader_finds_each_marker_on_its_frame(eventful, fps, start):
    otio = pytest.importorskip("opentimelineio", reason="It has no wheel for Python 3.14 or Intel Macs")
    rate = float(RATES[fps].fps)
    first = otio.opentime.from_timecode(start[:8] + (";" if "df" in fps else ":") + start[9:], rate).value
    moments = [moment for moment in eventful.recording().moments if moment.entry["kind"] != "undo"]
    frames = [int(moment.at / 1000 * rate + 0.5) for moment in moments]

    events = otio.adapters.read_from_string(written(eventful, "edl", fps, start), "cmx_3600", rate=rate).find_clips()
    assert [clip.source_range.start_time.value - first for clip in events] == frames

    sequence = otio.adapters.read_from_string(written(eventful, "xml", fps, start), "fcp_xml")
    assert sequence.global_start_time.rate == pytest.approx(rate)
    assert ElementTree.fromstring(written(eventful, "xml", fps, start)).findtext(".//timecode/frame") == f"{first:.0f}"
    assert [marker.marked_range.start_time.value for marker in sequence.tracks.markers] == frames
    assert any(AWKWARD[1] in marker.name for marker in sequence.tracks.markers)

    rows = [line.split("\t") for line in written(eventful, "avid", fps, start).splitlines()]
    assert [otio.opentime.from_timecode(row[1], rate).value - first for row in rows] == frames


def test_each_kind_has_a_colour_of_its_own(eventful):
    assert len(set(re.findall(r"\|C:(\w+)", written(eventful, "edl")))) == 8
    assert len(set(re.findall(r"<pproColor>(\d+)", written(eventful, "xml")))) == 8
    colours = {line.split("\t")[3] for line in written(eventful, "avid").splitlines()}
    assert colours == {"red", "green", "blue", "cyan", "magenta", "yellow", "black", "white"}


def test_chapters_keep_youtubes_rules_and_give_nothing_away(eventful):
    lines = written(eventful, "chapters").splitlines()
    seconds = [int(m) * 60 + int(s) for m, s in (line.split()[0].split(":") for line in lines)]
    assert seconds[0] == 0
    assert len(seconds) >= 3
    assert all(later - earlier >= 10 for earlier, later in pairwise([*seconds, sheet(eventful).frames // 25]))
    assert not any(name in line for line in lines for name in AWKWARD)


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    return Recorder(tmp_path_factory.mktemp("data")).enter("note", text="").step().recording()


@settings(max_examples=60)
@given(st.text(st.sampled_from('\t\r\n\x00\x85\u2028\uffff|,"<&=+@ 0') | st.characters(), max_size=20))
def test_no_text_can_break_a_format(opened, text):
    opened.moments[1].entry["text"] = text
    made = {name: each.file(sheet_of(opened, opened.timeline())).decode("utf-8-sig") for name, each in FORMATS.items()}
    events = made["edl"].splitlines()[3:]
    assert len(events) == 8
    assert all(re.fullmatch(r" \|C:\w+ \|M:[^|]* \|D:1", line) for line in events[1::3])
    assert len(ElementTree.fromstring(made["xml"]).findall("sequence/marker")) == 3
    assert [line.count("\t") for line in made["avid"].splitlines()] == [5, 5, 5]
    rows = list(csv.reader(io.StringIO(made["csv"])))
    assert [len(row) for row in rows] == [8] * 4
    assert not rows[2][6].startswith(("=", "+", "-", "@", "\t", "\r"))


def test_markers_on_one_frame_are_joined_for_editors_that_keep_only_one(tmp_path):
    recorder = Recorder(tmp_path).step().enter("note", after=3, text="Retake")
    assert " |C:ResolveColorYellow |M:Retake + The players were introduced |D:1" in written(recorder, "edl")
    assert len(written(recorder, "avid").splitlines()) == 2
    assert len(written(recorder, "csv").splitlines()) == 4


def test_a_cut_runs_from_the_wrong_turning_until_the_game_is_back(tmp_path):
    recorder = Recorder(tmp_path, pace=1000).step().step().step()
    recorder.enter("undo").enter("undo").step().enter("undo").enter("undo").enter("redo").enter("redo").step()
    cuts = [(m.frame // 25, m.frames // 25, m.name) for m in sheet(recorder).markers if m.kind == "cut"]
    assert cuts == [(2, 3, "CUT: 2 undone moves"), (7, 3, "CUT: undone and redone")]


def test_a_ruling_days_later_is_marked_at_the_end_and_does_not_lengthen_the_episode(tmp_path):
    recorder = Recorder(tmp_path).until("closing").enter("note", text="Retake the close")
    before = sheet(recorder)
    after = sheet(recorder.enter("ruling", after=3 * 86_400_000, ruling="void", reason="Ineligible"))
    assert (after.frames, after.markers[:-1]) == (before.frames, before.markers)
    assert before.markers[-1].name == "Retake the close"
    assert after.markers[-1][::3] == (before.markers[-1].frame, "After the recording. Ruling: the episode was voided")


def altered(recorder, statement):
    with recorder.database.write() as connection:
        connection.exec_driver_sql(statement)
    return recorder


def test_an_episode_goes_by_the_productions_number_and_is_asked_for_by_its_record(tmp_path):
    recorder = Recorder(tmp_path).until("closing")
    assert sheet(recorder).title == "Pay Cards 1"
    assert altered(recorder, "UPDATE episodes SET number = '../2/14'").recording().file_stem == "pay-cards-2-14"
    altered(recorder, "UPDATE episodes SET number = '101'")
    assert "Episode 101 is record 1." in paycards("markers", 101, "--data", tmp_path).stderr
    recorder.enter("ruling", ruling="void", reason="Ineligible")
    printed = paycards("markers", 1, "--data", tmp_path)
    assert printed.stdout.startswith("TITLE: Pay Cards 101\n")
    assert printed.stderr == "Warning: Record 1, Pay Cards 101, was voided.\n"


def test_a_files_name_picks_the_format_unless_one_is_given(tmp_path):
    Recorder(tmp_path).step()
    for options, start in [((), b"<?xml"), (("--format", "edl"), b"TITLE")]:
        paycards("markers", 1, "--data", tmp_path, "--output", tmp_path / "x.XML", *options).check_returncode()
        assert (tmp_path / "x.XML").read_bytes().startswith(start)
    assert "Add --format" in paycards("markers", 1, "--data", tmp_path, "--output", tmp_path / "x.txt").stderr


def test_damaged_records_give_one_line_and_a_traceback_only_on_request(tmp_path):
    altered(Recorder(tmp_path).step(), "UPDATE entries SET body = 'x' WHERE number = 1")
    failed = paycards("markers", 1, "--data", tmp_path)
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert "damaged at entry 1" in failed.stderr

    tmp_path /= "other"
    altered(Recorder(tmp_path).step(), "ALTER TABLE seats RENAME TO lost")
    failed = paycards("markers", 1, "--data", tmp_path)
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert "OperationalError" in failed.stderr
    assert "paycards verify" in failed.stderr
    assert "Traceback" in paycards("markers", 1, "--data", tmp_path, env={"PAYCARDS_DEBUG": "1"}).stderr


def test_the_command_prints_markers_or_one_clear_error(tmp_path):
    Recorder(tmp_path, rehearsal=True).step(after=60_060)
    printed = paycards(
        "markers", 1, "--data", tmp_path, "--format", "edl", "--fps", "29.97df", "--start", "01:00:00:00"
    )
    assert printed.stdout.startswith("TITLE: Pay Cards, rehearsal 1\nFCM: DROP FRAME\n\n001  001      V     C  ")
    assert "002  001      V     C        01:01:00;02 01:01:00;03 01:01:00;02 01:01:00;03" in printed.stdout
    paycards("markers", 1, "--data", tmp_path, "--format", "csv", "--output", tmp_path / "m.csv")
    assert (tmp_path / "m.csv").read_bytes().startswith(b"\xef\xbb\xbftimecode,")
    for arguments, cause in [
        ((9, "--data", tmp_path), "There is no episode 9."),
        ((1, "--data", tmp_path, "--fps", "31"), "is not a frame rate"),
        ((1, "--data", tmp_path / "mistyped"), "There are no Pay Cards records"),
    ]:
        failed = paycards("markers", *arguments)
        assert (failed.returncode, failed.stdout, failed.stderr.count("\n")) == (1, "", 1)
        assert cause in failed.stderr
    assert not (tmp_path / "mistyped").exists()

import csv
import io
import signal
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction

import av
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from cli.main import paycards as commands
from games.refusal import Refusal
from jobs import filming
from jobs.filming import film, tightened
from models import extras
from models.recordings.orders import Order
from tests.display.gallery import hold_the_stage_still
from tests.edit.recorded import Recorder
from tests.servers import OWN_GROUP, STOP, eventually, paycards

SIZE = "320x180"


def render(recorder, path, **order):
    film(
        recorder.recording(), Order(format=path.suffix[1:], size=SIZE, **order), recorder.data, path, lambda done: None
    )
    return path


def pictures(path, pixels="rgb24"):
    with av.open(str(path)) as movie:
        return np.array([frame.to_ndarray(format=pixels) for frame in movie.decode(video=0)], np.int16)


def first_sound(path):
    """In seconds."""
    with av.open(str(path)) as movie:
        for frame in movie.decode(audio=0):
            wave = frame.to_ndarray()
            wave = wave[0] if frame.format.is_planar else wave[0, ::2] / 32768
            if len(loud := np.flatnonzero(abs(wave) > 0.01)):
                return frame.time + loud[0] / movie.streams.audio[0].rate
    return None


def differs(one, other):
    return np.count_nonzero(abs(one - other) > 48) > 12


def with_a_card(data, show):
    """An episode whose last move, after a long wait, turns or plays a card."""
    recorder = Recorder(data, show).until("play")
    while not (moves := [move for move in recorder.game.legal if move["move"] in ("turn", "play")]):
        recorder.step()
    return recorder.enter("move", after=60_017 - recorder.elapsed % 1000, **moves[0])


@pytest.mark.parametrize(
    ("show", "fps", "suffix"),
    [("pay-cards", "29.97df", "mp4"), ("play-or-pay", "25", "mp4"), ("pay-cards", "23.976", "mov")],
)
def test_a_card_and_its_sound_come_within_a_frame_of_its_marker(tmp_path, show, fps, suffix):
    recorder, path = with_a_card(tmp_path, show), tmp_path / f"board.{suffix}"
    timeline = ("--data", tmp_path, "--fps", fps, "--start", "01:00:00:00")
    *_, marker = csv.DictReader(io.StringIO(paycards("markers", 1, *timeline, "--format", "csv").stdout))
    second = recorder.elapsed // 1000
    hold_the_stage_still(tmp_path)
    part = ("--sound", "effects", "--from", second - 4, "--to", second + 2)
    made = paycards("render", 1, *timeline, "--output", path, "--size", SIZE, *part)
    assert made.returncode == 0, made.stderr
    rate = recorder.recording().timeline(fps).rate
    with av.open(str(path)) as movie:
        video = movie.streams.video[0]
        assert video.average_rate == rate.fps
        assert (video.codec_context.colorspace, video.codec_context.color_primaries) == (1, 1)
        # Placed as an editor places it: by the file's own timecode.
        marked = rate.frame(marker["timecode"]) - rate.frame(video.metadata["timecode"])
    frames = pictures(path)
    moved = next(number for number, frame in enumerate(frames) if differs(frame, frames[0]))
    assert marker["kind"] == "card"
    assert 0 <= moved - marked <= 1
    assert abs(first_sound(path) * rate.fps - marked) <= 1


def test_video_is_the_boards_own_picture_through_stills_holds_and_ranges(tmp_path):
    hold_the_stage_still(tmp_path)
    recorder = Recorder(tmp_path).step().enter("output", after=5100, mode="hold").enter("output", mode="live")
    whole = pictures(render(recorder, tmp_path / "whole.mp4", fps="25"))
    assert len(whole) == 25 * (recorder.elapsed + 6000) // 1000 + 1
    for second in (3, 8, 12, 18):
        still = np.array(Image.open(render(recorder, tmp_path / "still.png", begin=str(second))).convert("RGB"))
        assert abs(whole[second * 25] - still).mean() < 6
    assert differs(whole[8 * 25], whole[12 * 25])
    assert not differs(whole[8 * 25], whole[18 * 25])
    # A range that opens in the middle of a wipe.
    part = pictures(render(recorder, tmp_path / "part.mp4", fps="25", begin="4.2", end="5.2"))
    assert len(part) == 25
    assert not any(differs(ours, theirs) for ours, theirs in zip(part, whole[105:], strict=False))


def test_a_clip_is_one_moment_and_never_opens_on_a_card_that_was_undone(tmp_path):
    recorder = Recorder(tmp_path).step(after=7 * 3_600_000).until("play")
    first, second, *_ = (move["slot"] for move in recorder.game.legal)
    dealt = len(recorder.recording().moments) - 1
    recorder.enter("move", move="turn", slot=first).enter("undo", cards="same").enter("move", move="turn", slot=second)
    clip = render(recorder, tmp_path / "clip.mov", layout="grid", moment=dealt + 3, fps="25", sound="effects")
    frames = pictures(clip, "rgba")
    for frame, moment in ((frames[0], dealt), (frames[-1], dealt + 3)):
        still = np.array(Image.open(render(recorder, tmp_path / "still.png", layout="grid", moment=moment)), np.int16)
        assert not differs(frame * frame[..., 3:].astype(int) // 255, still * still[..., 3:].astype(int) // 255)
    assert differs(frames[0], frames[-1])
    assert first_sound(clip) == pytest.approx(1, abs=0.05)
    assert 3 < len(frames) / 25 < 6


def test_each_layout_has_its_own_size_and_an_mp4_is_green_where_it_is_clear(tmp_path):
    recorder = Recorder(tmp_path).step()
    made = paycards("render", 1, "--data", tmp_path, "--layout", "portrait", "--output", tmp_path / "tall.png")
    assert made.returncode == 0, made.stderr
    assert Image.open(tmp_path / "tall.png").size == (1080, 1920)
    corner = pictures(render(recorder, tmp_path / "strip.mp4", layout="strip", end="0.1"))[0, 0, 0]
    assert corner[1] > 140 > 80 > max(corner[0], corner[2])


def test_prores_is_transparent_unless_the_stage_is_asked_for(tmp_path):
    recorder = Recorder(tmp_path).step()
    alpha = pictures(render(recorder, tmp_path / "keyed.mov", begin="7", end="7.2"), "rgba")[..., 3]
    assert (alpha[:, 0, 0].max(), alpha.max()) == (0, 255)
    opaque = render(recorder, tmp_path / "full.mov", begin="7", end="7.2", backdrop="stage")
    assert pictures(opaque, "rgba")[..., 3].min() == 255
    with av.open(str(opaque)) as movie:
        assert movie.streams.video[0].codec_context.codec_tag == "ap4h"


@pytest.mark.parametrize("show", ["pay-cards", "play-or-pay"])
def test_a_tight_cut_is_the_same_whatever_the_waits_holds_and_undone_moves(tmp_path, show):
    clean = Recorder(tmp_path / "clean", show, pace=10).until("play")
    messy = Recorder(tmp_path / "messy", show, pace=90_000).until("play").enter("output", mode="hold")
    messy.step().enter("output", mode="live").enter("undo", cards="same")
    cuts = [tightened(r.recording(), r.data) for r in (clean, messy)]
    assert [(m.at, m.entry, m.mode) for m in cuts[0]] == [(m.at, m.entry, m.mode) for m in cuts[1]]
    with av.open(str(render(messy, tmp_path / "tight.mp4", tight=True, fps="24"))) as movie:
        seconds = Fraction(movie.streams.video[0].frames, 24)
    assert 15 < seconds < 30
    listed = paycards("markers", 1, "--data", messy.data, "--tight", "--format", "csv", "--fps", "24").stdout
    assert float(list(csv.DictReader(io.StringIO(listed)))[-1]["seconds"]) == pytest.approx(seconds - 6, abs=0.001)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"begin": "8:00:00"}, "outside the episode"),
        ({"start": "01:00:00:00", "end": "00:59:00:00"}, "runs from 01:00:00:00"),
        ({"begin": "3", "end": "2"}, "must end after it begins"),
        ({"begin": "soon"}, "is not a time"),
        ({"backdrop": "transparent", "end": "1"}, "cannot be transparent"),
        ({}, "over 6 hours"),
    ],
)
def test_what_cannot_be_rendered_is_refused_with_its_cause(tmp_path, order, cause):
    with pytest.raises(Refusal, match=cause):
        render(Recorder(tmp_path).step(after=7 * 3_600_000), tmp_path / "board.mp4", **order)
    assert not (tmp_path / "board.mp4").exists()


def test_without_pyav_video_says_how_to_install_it_and_stills_work(tmp_path, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    recorder = Recorder(tmp_path)
    with pytest.raises(Refusal, match=r'pip install ".+\[video\]"'):
        render(recorder, tmp_path / "board.mp4")
    assert Image.open(render(recorder, tmp_path / "board.png")).size == (320, 180)


def test_a_cancelled_command_leaves_the_old_file_as_it_was(tmp_path):
    Recorder(tmp_path / "data").step(after=5 * 3_600_000)
    (folder := tmp_path / "out").mkdir()
    (old := folder / "board.mp4").write_text("yesterday's")
    command = [sys.executable, "-m", "cli", "render", "1", "--data", tmp_path / "data", "--output", old, "--size", SIZE]
    with subprocess.Popen(command, **OWN_GROUP) as process:
        eventually(lambda: any(file != old and file.stat().st_size for file in folder.iterdir()))
        process.send_signal(STOP)
    assert process.returncode == 1
    assert [file.read_text() for file in folder.iterdir()] == ["yesterday's"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("frames_left", [0, 3])
def test_a_cancel_holds_though_the_encoder_drops_the_exception(tmp_path, monkeypatch, stop, frames_left):
    def lossy(recording, order, data, draft, progress):
        draft.write_text("today's")
        with suppress(KeyboardInterrupt):
            signal.raise_signal(stop)
        for _ in range(frames_left):
            progress(0.5)
            pytest.fail("It rendered on")

    monkeypatch.setattr(filming, "film", lossy)
    monkeypatch.setattr("jobs.priority.set_priority", lambda work: None)  # This process goes on to other tests.
    Recorder(tmp_path / "data").step()
    (folder := tmp_path / "out").mkdir()
    (old := folder / "board.mp4").write_text("yesterday's")
    # As in a terminal, whatever this run of the tests was started from.
    handler = signal.signal(stop, signal.default_int_handler)
    try:
        ended = CliRunner().invoke(commands, ["render", "1", "--data", str(tmp_path / "data"), "--output", str(old)])
        assert signal.getsignal(stop) is signal.default_int_handler
    finally:
        signal.signal(stop, handler)
    assert (ended.exit_code, ended.stderr.split()[-1]) == (1, "Aborted!")
    assert [file.read_text() for file in folder.iterdir()] == ["yesterday's"]

"""A planned episode with two breaks, a sponsor, an overrun and credits. Its video, markers and as-run report agree."""

import csv
import io
from itertools import groupby

import av
import numpy as np
import pygame

from display.renderer import Renderer
from display.themes import from_disk
from jobs.filming import film
from models.recordings.orders import Order
from tests.programme.planned import Studio, plan_show

FPS, SIZE, START = 25, (320, 180), "10:00:00:00"
LUMA = (0.2126, 0.7152, 0.0722)
PLAN = {
    "length": "2:00",
    "times": {"intro": "0:08", "winner": "0:04", "closing": "0:14", "bonus": "0:16"}
    | dict.fromkeys(("round1", "round2", "round3"), "0:26"),
    "breaks": [{"after": "round1", "length": "0:12"}, {"after": "winner", "length": "0:06"}],
}
SPONSOR = {"type": "slate", "heading": "Brought to you by", "text": "Acme Tools", "seconds": 4, "after": 4}
CREDITS = {"type": "credits", "text": "Host: Sam Okafor\nCamera: Lee Park", "after": 4}


def run(desk, pace=1):
    """Returns the studio, and what the audience's screens were sent at each frame on which something began."""
    plan_show(desk, PLAN)
    desk.post("/api/graphics", SPONSOR | {"segment": "break1"})
    desk.post("/api/graphics", CREDITS | {"segment": "closing"})
    studio, sent = Studio(desk, pace=pace, plan=PLAN), {}

    def stand(seconds):
        """The screens are looked at late in the wait, when the picture has settled."""
        view = studio.wait(seconds - 0.2).state("screen")
        sent[(studio.time - studio.began) * FPS // 1000] = view
        studio.wait(0.2)

    def go(seconds):
        desk.move("next")
        stand(seconds)

    stand(4)
    go(4)
    studio.until("over")
    go(5)
    go(4)  # The first break, whose sponsor comes next.
    stand(4)
    stand(4)
    go(4)
    go(4)
    desk.post("/api/output", {"mode": "hold"})
    stand(4)
    desk.rule("adjust", round="round1", seat=0, amount=1500)  # So that no deal leads to a tie.
    desk.post("/api/output", {"mode": "live"})
    studio.pace *= 2
    studio.until("over")
    go(5)
    go(4)
    go(4)
    assert studio.programme()["over"] > 20_000
    desk.rule("time")
    stand(7)
    go(4)
    stand(4)  # The second break runs over.
    go(4)
    studio.pace = pace
    studio.until("result")
    stand(6)
    go(4)
    studio.wait(10)
    return studio, sent


def table(desk, path):
    text = desk.request("GET", f"/api/episodes/1/{path}fps={FPS}&start={START}").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def frame_of(timecode):
    _, minutes, seconds, frames = map(int, timecode.split(":"))
    return (minutes * 60 + seconds) * FPS + frames


def frames_in(length):
    return frame_of(f"{length or '0:00:00'}:00")


def drawn(renderer, view):
    renderer.show(view, 0, settled=True)
    return pygame.surfarray.array3d(renderer.still()).swapaxes(0, 1) @ LUMA


def changed(one, other):
    """The share of the picture that is plainly lighter or darker. Video blurs its colours."""
    return (abs(one.astype(np.int16) - other) > 70).mean()


def longest(flags):
    return max((len(list(run)) for flag, run in groupby(flags) if flag), default=0)


def test_its_video_markers_and_as_run_report_agree(desk, tmp_path):
    studio, sent = run(desk)
    report = {row["segment"]: row for row in table(desk, "as-run?")}
    markers = {int(row["frame"]): row for row in reversed(table(desk, "markers?format=csv&"))}
    path = tmp_path / "programme.mp4"
    film(
        desk.recording(1),
        Order(format="mp4", size="320x180", fps=str(FPS), start=START),
        desk.data,
        path,
        lambda done: None,
    )
    with av.open(str(path)) as movie:
        assert movie.streams.video[0].metadata["timecode"] == START
        video = [frame.to_ndarray(format="gray") for frame in movie.decode(video=0)]
        movie.seek(0)
        peaks = [abs(frame.to_ndarray()).max() for frame in movie.decode(audio=0)]  # about 47 a second

    # The report is what happened, and its segments follow one another with no gap.
    *segments, programme, breaks, sponsor, credits = report.values()
    assert [(row["planned"], row["actual"], row["difference"]) for row in (report["Break 1"], report["Break 2"])] == [
        ("0:00:12", "0:00:12", "on time"),
        ("0:00:06", "0:00:08", "0:02 over"),
    ]
    assert (report["Round 2"]["held"], report["Round 3"]["note"]) == ("0:00:04", "Stopped, and paid nothing")
    assert programme["difference"].endswith("over")
    assert frames_in(programme["actual"]) == studio.programme()["clock"] * FPS // 1000
    frame = 0
    for row in segments:
        assert frame_of(row["timecode"]) == frame
        frame += frames_in(row["actual"]) + frames_in(row["held"])
    assert frame == sum(map(frames_in, (programme["actual"], programme["held"], breaks["actual"])))
    assert frame == frame_of(credits["timecode"]) + frames_in(credits["actual"]) == len(video) - 6 * FPS

    # Each line of it has its marker, and the picture changes there.
    assert [markers[frame_of(row["timecode"])]["name"] for row in (*segments, sponsor, credits)] == [
        *("The episode went on air", "Round 1 opened", "Break 1 began", "The programme came back with a recap"),
        *("Round 3 opened", "Ruling: time was called, with nothing paid for Round 3", "Break 2 began"),
        *("The programme came back with a recap", "The episode closed", "Sponsor slate: Acme Tools", "Credits"),
    ]
    for row in (report["Break 1"], report["Break 2"], sponsor, credits):
        assert int(markers[frame_of(row["timecode"])]["frames"]) == frames_in(row["actual"])
    for row in (*segments[1:], sponsor, credits):
        at = frame_of(row["timecode"])
        assert changed(video[at - 3], video[at - 1]) < 0.005 < 0.01 < changed(video[at - 1], video[at + 8]), row

    # The video shows what the audience was sent, down to the countdown.
    assert [view["countdown"] for view in sent.values() if "countdown" in view] == [9, 5, 1, 3, 0]
    renderer = Renderer(SIZE, from_disk(desk.data))
    for at, view in sent.items():
        off = changed(video[at], drawn(renderer, view))
        assert off < 0.003, (at, view["stage"])  # The stage moves a little at rest.
        if "countdown" in view and "graphics" not in view:
            assert changed(video[at], drawn(renderer, {**view, "countdown": view["countdown"] + 1})) > off

    # No dead air: the stage is never bare, or silent, for longer than a change of scene takes.
    assert longest(np.count_nonzero(picture > 200) < 30 for picture in video) <= FPS
    assert longest(peak < 0.002 for peak in peaks) <= 47

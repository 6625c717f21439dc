"""The effects and the music, measured."""

import io
import wave
from functools import cache

import av
import numpy as np
import psutil
import pygame
import pytest

from display.audio.instruments import RATE
from display.audio.music import DUCKED
from display.audio.soundtrack import Soundtrack
from display.renderer import Renderer
from display.sound import BED_NAMES, SOUND_NAMES, Levels, Speaker, levels_of, samples
from display.themes import from_disk, shipped
from games.engine.suspense import HELD
from games.views.roles import LIVE
from tests.boards import HEADLESS
from tests.display.gallery import ROYAL, public, put_up, table
from tests.display.test_suspense import ENDINGS, held
from tests.display.test_themes import look_of
from tests.edit.recorded import Recorder
from tests.edit.test_video import pictures, render
from tests.servers import eventually
from tests.sound.listening import episode_score, meter, share_under, whole


@cache
def built_in(name, theme="modern"):
    return samples(shipped(theme), name)


def playing(renderer, t):
    return {play.name: round(play.gain(t), 2) for play in renderer.music(t) if play.gain(t)}


@pytest.mark.parametrize("theme", ["modern", "marquee"])
def test_beds_are_12_lu_under_the_cues_and_the_jackpot_is_the_loudest(theme):
    read = {name: meter(built_in(name, theme)) for name in (*SOUND_NAMES, *BED_NAMES)}
    deal = np.zeros((2 * RATE, 2), np.int16)  # A card is never dealt alone.
    for card in range(16):
        deal[card * 2160 :][: len(built_in("deal", theme))] += built_in("deal", theme)
    read["deal"], jackpot = meter(deal), read.pop("royal_flush")
    cues = [found.integrated for name, found in read.items() if name in SOUND_NAMES]
    assert max(read[name].integrated for name in BED_NAMES) <= min(cues) - 12
    assert all(jackpot.loudest > other.loudest + 3 for other in read.values())
    assert jackpot.true_peak < -4
    assert share_under(built_in("stop", theme), 200) < 0.3


@pytest.mark.parametrize("name", BED_NAMES)
def test_a_bed_has_no_click_and_no_gap_where_it_loops(name):
    bed = built_in(name).astype(float)
    assert np.abs(bed[0] - bed[-1]).max() <= np.percentile(np.abs(np.diff(bed, axis=0)), 99)
    assert np.concatenate([bed[-RATE // 10 :], bed[: RATE // 10]]).reshape(4, -1).std(1).min() > bed.std() / 5


def test_each_part_of_the_show_has_its_bed_and_a_fanfare_ducks_it():
    played, renderer = table(picks=ROYAL), Renderer((320, 180), from_disk())
    renderer.show(public(played), 0)
    assert playing(renderer, 5) == {"walk_in": 1}
    renderer.show(public(played.until("opening")), 10)
    renderer.take_sounds(10.9)
    assert [playing(renderer, t) for t in (11, 15)] == [{"play": DUCKED}, {"play": 1}]
    for at, view, beds in (
        (20, public(played, mode="hold"), {"walk_in": 1}),
        (30, public(played, mode="blackout"), {}),
        (40, public(put_up(played, "credits")), {"credits": 1}),
    ):
        renderer.show(view, at)
        assert playing(renderer, at + 5) == beds
    silent = Renderer((320, 180), lambda *_: look_of("style.music = false"))
    silent.show(public(played), 0)
    assert silent.music(0) == []


def test_the_music_gives_no_held_card_away():
    for last in ENDINGS.values():
        renderer = held(last)[1]
        assert [playing(renderer, t) for t in (9, 11, 10 + HELD / 1000 - 0.05)] == [
            {"tension": g} for g in (1, DUCKED, DUCKED)
        ]


def test_an_early_reveal_stops_the_build_up():
    track = Soundtrack(built_in)
    track.add([("build_up", 0), ("flip", 0.5)])
    assert track.effects(0, RATE // 2).any()
    assert not track.effects(round(2.2 * RATE), 3 * RATE).any()


def test_a_users_own_long_track_plays_whole_at_a_beds_loudness():
    tone = (np.sin(np.arange(22_050 * 200) * 0.2) * 30_000).astype("<i2")
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, 22_050, 0, "NONE", ""))
        writer.writeframes(tone.tobytes())
    look = look_of('sounds = {play = "mine.wav", tension = "junk.mp3"}', mine_wav=file.getvalue(), junk_mp3=b"junk")
    bed = samples(look, "play")
    assert (look.assets, len(bed) / RATE) == ({}, pytest.approx(200, abs=0.01))
    assert meter(bed[: 5 * RATE]).integrated == pytest.approx(meter(built_in("play")).integrated, abs=0.7)
    assert np.array_equal(samples(look, "tension"), built_in("tension"))


def test_the_speaker_loops_a_bed_at_its_own_fader_and_outlasts_a_missing_device(monkeypatch, caplog):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("display.sound.samples", lambda _, name: built_in(name))
    pygame.mixer.quit()
    speaker, renderer = Speaker("A mixer that is unplugged"), Renderer((320, 180), from_disk())
    renderer.show(public(table()), 0)
    assert levels_of({**LIVE, "volume": 50, "music": 50}) == Levels(effects=0.5, music=0.25)
    speaker.tune(renderer.look, Levels(effects=0.5, music=0.25))
    eventually(lambda: speaker.play_music(renderer.music(5), 5) or pygame.mixer.Channel(0).get_busy())
    speaker.play("title")
    assert [pygame.mixer.Channel(number).get_volume() for number in (0, 4)] == [0.25, 0.5]
    renderer.show(public(table(), mode="blackout"), 6)
    speaker.play_music(renderer.music(8), 8)
    assert not pygame.mixer.Channel(0).get_busy()
    speaker.close()
    pygame.mixer.quit()
    assert "cannot be used" in caplog.text


@pytest.mark.parametrize("lufs", [-23, -16])
def test_a_render_reaches_its_loudness_with_the_jackpot_on_top(lufs):
    played = table(picks=ROYAL).until("over", "round3")
    score, jackpot = episode_score(pace=5, played=played)
    mix = whole(score, "mix", lufs)
    found = meter(mix)
    assert (found.integrated, found.true_peak <= -2) == (pytest.approx(lufs, abs=0.5), True)
    assert meter(mix[jackpot * RATE :][: 10 * RATE]).loudest > meter(mix[: jackpot * RATE]).loudest + 2


def tracks(path):
    with av.open(str(path)) as movie:
        count = len(movie.streams.audio)
    found = []
    for number in range(count):
        with av.open(str(path)) as movie:
            resample = av.AudioResampler("s16", "stereo").resample
            parts = [part.to_ndarray() for frame in movie.decode(audio=number) for part in resample(frame)]
            found.append(np.concatenate(parts, 1).reshape(-1, 2))
    return found


def test_separate_tracks_add_up_to_the_mix_and_a_range_is_the_same_as_the_whole(tmp_path):
    recorder = Recorder(tmp_path).step().step()
    options = {"fps": "25", "layout": "strip", "end": "10"}
    mix, music, effects = tracks(
        render(recorder, tmp_path / "a.mov", sound="separate", loudness="broadcast", **options)
    )
    assert min(music.std(), effects.std()) > 100
    assert np.abs(mix.astype(int) - music - effects).max() <= 1
    [full], [part] = (tracks(render(recorder, tmp_path / "b.mov", begin=begin, **options)) for begin in ("0", "9"))
    assert np.array_equal(full[9 * RATE :], part)

    movie = render(recorder, tmp_path / "c.mp4", loudness="streaming", fps="25")
    found = meter(tracks(movie)[0])
    assert (found.integrated, found.true_peak <= -2) == (pytest.approx(-16, abs=0.5), True)
    # Only the stage's lights have been converted since the picture came to rest, and they have left no trail.
    last = pictures(movie)[-25]
    assert np.abs(last - pictures(render(recorder, tmp_path / "d.mp4", fps="25", begin="13"))[0]).mean() < 3


def test_the_screens_page_chooses_the_device_that_the_board_then_plays_on(servers, visit, monkeypatch, tmp_path):
    """SDL's disk driver has one device, and writes what is played on it to a file."""
    heard = tmp_path / "heard.raw"
    for name, value in {**HEADLESS, "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(heard)}.items():
        monkeypatch.setenv(name, value)
    server = servers()
    page = visit(server, "/screens")
    page.get_by_role("button", name="Sound device…").click()
    choice = page.locator(".devices button").nth(1)
    name = choice.inner_text()
    with page.expect_response("**/api/board/sound"):
        choice.click()
    page.close()
    server.ask("PUT", "/api/board", {"windowed": True})
    try:
        eventually(
            lambda: any(
                f"--sound-device={name}" in child.cmdline() for child in psutil.Process(server.process.pid).children()
            )
        )
        bed = built_in("walk_in")[RATE : 2 * RATE, 0].astype(float)

        def likeness():
            played = np.frombuffer(heard.read_bytes(), np.int16)[::2] if heard.exists() else np.zeros(0)
            played = played[np.argmax(played != 0) if played.size else 0 :][: 4 * RATE].astype(float)
            if len(played) < 4 * RATE or not played.any():
                return 0
            at = np.fft.irfft(np.fft.rfft(played) * np.fft.rfft(bed, len(played)).conj())[: 3 * RATE].argmax()
            return np.corrcoef(played[at : at + RATE], bed)[0, 1]

        eventually(lambda: likeness() > 0.99)
    finally:
        server.ask("DELETE", "/api/board")

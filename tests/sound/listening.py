"""Measuring sound with FFmpeg's EBU R 128 meter, which shares no code with the board's own."""

import math
from fractions import Fraction
from typing import NamedTuple

import av
import numpy as np

from display.audio.instruments import RATE
from display.outputs.video.film import Take
from display.outputs.video.sound import Score
from display.renderer import Renderer
from display.themes import from_disk
from tests.display.gallery import ROYAL, public, table


class Reading(NamedTuple):
    integrated: float  # LUFS
    loudest: float  # LUFS, over 400 ms
    true_peak: float  # dBTP


def meter(wave):
    """Of 16-bit stereo samples."""
    wave = np.pad(wave, ((0, max(0, RATE * 4 // 10 - len(wave)) + -len(wave) % (RATE // 10)), (0, 0)))
    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="s16", layout="stereo", time_base=Fraction(1, RATE))
    graph.link_nodes(source, graph.add("ebur128", "metadata=1:peak=true"), graph.add("abuffersink")).configure()
    loudest, read = -math.inf, {}
    for first in range(0, len(wave), RATE // 10):
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(wave[first : first + RATE // 10]).reshape(1, -1), "s16")
        frame.sample_rate, frame.pts = RATE, first
        graph.push(frame)
        try:
            read = dict(graph.pull().metadata) or read
        except BlockingIOError:
            continue
        loudest = max(loudest, float(read.get("lavfi.r128.M", -math.inf)))
    peak = max(float(read["lavfi.r128.true_peak"]), 1e-6)
    return Reading(float(read["lavfi.r128.I"]), loudest, 20 * math.log10(peak))


def share_under(wave, hertz):
    energy = (np.abs(np.fft.rfft(wave, axis=0)) ** 2).sum(1)
    return energy[np.fft.rfftfreq(len(wave), 1 / RATE) < hertz].sum() / energy.sum()


def episode_score(theme="modern", pace=8, played=None):
    """An episode that ends in a royal flush, with a move every `pace` seconds, and the second of the winning pick."""
    played = played or table(picks=ROYAL)
    before, takes, picks, jackpot = public(played, theme), [], iter(range(1, len(ROYAL) + 1)), 0
    while not played.game.finished:
        view = public(played, theme)
        picking = view["stage"] == "play" and view["round"].get("bonus", {}).get("trump")
        view = public(played.move("turn", slot=next(picks)) if picking else played.step(), theme)
        takes.append(Take((len(takes) + 1) * pace, view))
        jackpot = takes[-1].frame if "royal_flush" in view["change"]["cues"] else jackpot
    renderer = Renderer((320, 180), from_disk())
    return Score(renderer, before, takes, Fraction(1), range(takes[-1].frame + pace)), jackpot


def whole(score, track, lufs=None):
    return np.concatenate([samples for (samples,) in score.seconds([track], lufs)])

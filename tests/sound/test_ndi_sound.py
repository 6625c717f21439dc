"""What the NDI output hands to its sender. `python -m scripts.platforms ndi` tries a real one."""

from types import SimpleNamespace

import numpy as np

from display.audio.instruments import RATE
from display.outputs import ndi
from display.outputs.feed import Feed
from display.renderer import Renderer
from display.sound import samples
from display.themes import from_disk, shipped
from tests.display.gallery import public, table
from tests.servers import eventually


def test_ndi_carries_the_bed_without_a_break_at_the_musics_fader(monkeypatch):
    sent = []
    sender = SimpleNamespace(write_video_and_audio=lambda _, sound: sent.append(sound))
    monkeypatch.setattr(ndi, "_open_sender", lambda *_: sender)
    feed = Feed(str, str)
    feed.audible = True
    feed.views.put((public(table().until("play"), volume=100, music=50), True))
    output = ndi.NdiOutput(feed, Renderer((320, 180), from_disk(), layout="strip"), ndi.Options("Trial"))
    output._send(0)
    eventually(lambda: output._band.ready("play") is not None)
    for number in range(1, 120):
        output._send(number)
    output._band.close()
    heard = np.concatenate(sent, axis=1).T[RATE:] * 32768
    assert np.allclose(heard, samples(shipped(), "play")[RATE : 2 * RATE] / 2, atol=0.5)

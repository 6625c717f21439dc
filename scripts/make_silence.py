"""Makes console/static/silence.mp4, the black and silent video that keeps a tablet awake."""

import av
import numpy as np
from environment import ROOT

SECONDS, RATE = 20, 8000

with av.open(ROOT / "console/static/silence.mp4", "w", options={"movflags": "faststart"}) as file:
    picture = file.add_stream("libx264", 1, {"profile": "baseline"}, width=32, height=32, pix_fmt="yuv420p")
    sound = file.add_stream("aac", RATE, layout="mono")
    for second in range(SECONDS):
        file.mux(picture.encode(av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8))))
        silence = av.AudioFrame.from_ndarray(np.zeros((1, RATE), np.float32), "fltp", "mono")
        silence.sample_rate, silence.pts = RATE, second * RATE
        file.mux(sound.encode(silence))
    file.mux([*picture.encode(), *sound.encode()])

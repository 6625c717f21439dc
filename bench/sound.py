"""The loudness of every sound and bed, and of a whole episode as it is rendered. FFmpeg's EBU R 128 meter measures.

python -m bench.sound [--theme marquee]
"""

import argparse

from display.audio.instruments import RATE
from display.sound import BED_NAMES, SOUND_NAMES, samples
from display.themes import shipped
from models.recordings.orders import LOUDNESS
from tests.sound.listening import episode_score, meter, share_under, whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--theme", default="modern")
    theme = parser.parse_args().theme
    print(f"{'':<12} seconds   LUFS  loudest 400 ms   dBTP  under 100 Hz  under 200 Hz")
    for name in (*SOUND_NAMES, *BED_NAMES):
        wave = samples(shipped(theme), name)
        found, low = meter(wave), [share_under(wave, hertz) for hertz in (100, 200)]
        figures = f"{found.integrated:6.1f} {found.loudest:15.1f} {found.true_peak:6.1f}"
        print(f"{name:<12} {len(wave) / RATE:7.1f} {figures} {low[0]:13.0%} {low[1]:13.0%}")
    score, jackpot = episode_score(theme, pace=12)
    for level, lufs in LOUDNESS.items():
        mix = whole(score, "mix", lufs)
        found, before, during = meter(mix), meter(mix[: jackpot * RATE]), meter(mix[jackpot * RATE :][: 10 * RATE])
        print(
            f"{len(mix) / RATE / 60:.0f} minutes at {level}: {found.integrated:.1f} LUFS, {found.true_peak:.1f} dBTP; "
            f"loudest 400 ms {during.loudest:.1f} in the jackpot and {before.loudest:.1f} before it"
        )


if __name__ == "__main__":
    main()

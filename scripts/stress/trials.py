"""Each trial is `trial(rig, size)`. It raises if the product fails it, and otherwise says what happened."""

from pkgutil import resolve_name
from random import Random

from scripts.stress import TRIALS
from scripts.stress.rig import Rig
from tests.servers import SEEDS


def run(name, folder, short=False, seed=0):
    trial, small, full = TRIALS[name]
    SEEDS.seed(seed)
    rig = Rig(folder, Random(seed))
    try:
        return resolve_name(f"{__package__}.{trial}")(rig, small if short else full)
    finally:
        rig.close()

"""`python tests/seeded.py SEED ARGUMENTS…` is `paycards ARGUMENTS…` with its deals drawn from a seed.

It is not part of the installed product, which has no way to choose a real episode's deal.
"""

import sys
from random import Random

if __name__ == "__main__":
    sys.path[0] = ""  # as `python -m` has it
    from cli.main import main
    from models.episodes import on_air

    seed = sys.argv.pop(1)
    on_air.SystemRandom = lambda: Random(seed)
    main()

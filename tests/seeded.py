"""`python tests/seeded.py SEED ARGUMENTS…` is `paycards ARGUMENTS…` with its deals drawn from a seed.

It is not part of the installed product, which has no way to choose a real episode's deal.
"""

import os
import sys
from random import Random

if __name__ == "__main__":
    sys.path[0] = ""  # as `python -m` has it
    from cli.main import main
    from models.episodes import on_air

    seed = sys.argv.pop(1)
    on_air.SystemRandom = lambda: Random(seed)
    if sys.argv[1] == "serve" and "PAYCARDS_TEST_WARM" not in os.environ:
        from console import server

        server.warm_up = lambda services: None  # Most tests fetch no page, and need not pay for a reader.
    main()

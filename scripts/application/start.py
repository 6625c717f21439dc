"""The application's program. It is `paycards`, and it is also the Python that the server starts its helpers with."""

import os
import runpy
import sys

from scripts.environment import with_a_command

# The bundle's own libraries are for this program. A browser that it opens must get the computer's.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")

if sys.argv[1:3] == ["-P", "-m"]:
    del sys.argv[:3]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
else:
    from cli.main import main

    double_clicked, sys.argv[1:] = not sys.argv[1:], with_a_command(sys.argv[1:])
    try:
        main()
    except SystemExit as end:
        if not (end.code and double_clicked and sys.stdin.isatty()):
            raise
        # Its window would close before anyone could read why.
        input(f"{end.code}\nPress Enter to close this window.")
        sys.exit(1)

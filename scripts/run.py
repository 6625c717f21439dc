"""Sets Pay Cards up if need be, and starts the show. Any other command works too: `python scripts/run.py demo`."""

import sys

from environment import become, prepare, with_a_command

arguments = with_a_command(sys.argv[1:])
# NDI has a licence of its own, so it is installed only for someone who asks for it.
prepare("video,ndi" if any(argument.startswith("--ndi") for argument in arguments) else "video")
become("-P", "-m", "cli", *arguments)

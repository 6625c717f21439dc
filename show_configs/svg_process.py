"""Run as a program by `svg.py`: reads resvg's options as JSON, and writes the picture as a PNG."""

import json
import sys

import resvg_py

if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin.buffer)))
    except ValueError as error:
        sys.exit(str(error))

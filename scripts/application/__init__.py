"""The self-contained application, which `scripts/build.py` builds."""

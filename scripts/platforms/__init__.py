"""Pay Cards on what its users have, where that needs more than the tests install. Linux only."""

# Each run is `run(folder)`. It raises if the product fails it, and otherwise says what happened.
RUNS = {
    "chromium-102": "old_chromium.run",
    "ndi": "ndi.run",
}

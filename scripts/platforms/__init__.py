"""Pay Cards on what its users have, where that needs more than the tests install. Linux only."""

# Each run is `run(folder)`. It raises if the product fails it, and otherwise says what happened.
RUNS = {
    "chromium-102": "old_chromium.run",
    "ndi": "ndi.run",
    "webkit": "webkit.run",
    "phones": "reach.phones",
    "proxy": "reach.proxy",
    "monitors": "monitors.run",
    "windows": "windows.run",
    "application": "application.on_linux",
    "windows-application": "application.on_windows",
}

"""Finding a browser, and judging a page."""

import os
import shutil
from pathlib import Path

LAPTOP, TABLET, PHONE = (1366, 768), (1024, 768), (390, 844)
AXE = Path(__file__).parent / "vendor" / "axe-core" / "axe.min.js"
HEADLESS_SHELL = "chromium-headless-shell"  # The same engine with no toolbars, which cost a second for each window.


def chromium():
    """The system's Chromium, or None for Playwright's own."""
    names = (HEADLESS_SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return os.environ.get("PAYCARDS_BROWSER") or next(filter(None, map(shutil.which, names)), None)


def serious_findings(page):
    """What axe-core holds to be serious or worse."""
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [finding for finding in found if finding["impact"] in ("serious", "critical")]
    return [(finding["id"], node["html"][:200]) for finding in serious for node in finding["nodes"]]


def overflow(page):
    """How far the page scrolls sideways, and down."""
    return page.evaluate("(e => [e.scrollWidth - innerWidth, e.scrollHeight - innerHeight])(document.documentElement)")


def lose_next_answer(page, path):
    """The page's next request to that path reaches the server, and its answer never comes back."""
    page.route(path, lambda route: (route.fetch(), route.abort()), times=1)

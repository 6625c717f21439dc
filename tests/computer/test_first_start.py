"""From a first start to a first episode, on the keyboards that people have, and what the walk-in screen shows."""

import pytest
from playwright.sync_api import expect

from display.renderer import Renderer
from display.themes import from_disk
from games.views.roles import LIVE, standby
from tests.browsers import serious_findings
from tests.display.gallery import pixels
from tests.live.operating import after, prompt_says
from tests.servers import eventually


def picture_of(view):
    board = Renderer((320, 180), from_disk())
    board.show(view, 0)
    return pixels(board.still())


def test_the_walk_in_screen_is_the_chosen_or_queued_shows_and_never_a_rehearsals(desk):
    walk_ins = {
        name: picture_of(standby(desk.services.shows.load(name), 0, LIVE)) for name in ("pay-cards", "play-or-pay")
    }

    def shown():
        seen = picture_of(desk.get("/api/state", key=desk.key("screen")))
        return next((name for name, picture in walk_ins.items() if picture == seen), None)

    assert shown() == "pay-cards"
    desk.queue(show="play-or-pay")
    assert shown() == "play-or-pay"
    desk.post("/api/walk-in", {"show": "pay-cards"})
    assert desk.refusal("/api/walk-in", {"show": "missing"}) == (404, "no_such_show")
    assert (shown(), desk.get("/api/lineup")["coming"]) == ("pay-cards", "pay-cards")
    desk.begin("Ada", "Grace", rehearsal=True)
    desk.post("/api/output", {"mode": "standby"})
    assert shown() is None  # It is still a rehearsal, and says so.
    desk.post("/api/output", {"mode": "live"})
    desk.rule("abandon")
    assert shown() == "play-or-pay"
    desk.begin("Ada", "Grace", rehearsal=True)
    desk.play()
    assert shown() is None  # Its closing.
    desk.post("/api/output", {"mode": "standby"})
    assert shown() == "play-or-pay"


def test_a_first_start_leads_to_a_rehearsal_that_a_french_keyboard_and_a_clicker_can_run(server, visit):
    board, page = server.connect(server.key("screen")), visit(server)
    expect(page.get_by_role("link", name="Ledger")).to_be_hidden()
    page.select_option("#start [name=show]", "play-or-pay")
    eventually(lambda: board.state()["show"]["title"] == "Play or Pay")
    assert serious_findings(page) == []
    page.get_by_role("button", name="Play the computer").click()
    prompt_says(page, "title")
    server.post("/api/auto-play", {"paused": True})
    while (state := server.state())["stage"] != "play":
        after(page, server, lambda: page.keyboard.press("PageDown"))
    assert state["episode"]["rehearsal"]

    def press(key, code, shift=False):
        page.dispatch_event("body", "keydown", {"key": key, "code": code, "shiftKey": shift})

    server.post("/api/auto-play", {"paused": True})
    slot = next(move["slot"] for move in server.state()["legal"] if 2 <= move.get("slot", 0) <= 9)
    state = after(page, server, lambda: press("&é\"'(-è_ç"[slot - 1], f"Digit{slot}"))
    assert state["change"]["slot"] == slot
    press(",", "KeyM")  # not Retake
    press("?", "KeyM", shift=True)
    expect(page.locator("dialog[open]")).to_contain_text("Page Down")
    assert "note" not in [told["kind"] for told in server.get("/api/episodes/1/log")]


@pytest.mark.parametrize("secure", [True, False])
def test_the_hosts_tablet_is_kept_awake(server, visit, secure):
    page = visit(server, key=server.key("host"), has_touch=True)
    # Over plain HTTP a browser has no wake lock.
    locking = "navigator.wakeLock.request = async (kind) => (window.locked = kind, {})"
    page.add_init_script(locking if secure else "delete Navigator.prototype.wakeLock")
    page.reload()
    prompt = page.get_by_role("button", name="keep this screen awake")
    if secure:
        eventually(lambda: page.evaluate("window.locked") == "screen")
    else:
        prompt.tap()
        video = page.locator("video")
        eventually(lambda: video.evaluate("video => video.webkitAudioDecodedByteCount && video.videoWidth"))
        assert video.evaluate("video => [video.muted, video.loop, video.paused]") == [False] * 3
        video.evaluate("video => video.currentTime = 15")
        eventually(lambda: video.evaluate("video => video.currentTime < 5 && !video.paused"))
    expect(prompt).to_be_hidden()

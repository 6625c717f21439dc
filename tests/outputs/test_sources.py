"""Browser sources, in a real browser against a real server and painter."""

import psutil
from PIL import Image
from playwright.sync_api import expect

from display.themes import SHIPPED
from tests.browsers import overflow, serious_findings
from tests.display.gallery import hold_the_stage_still
from tests.outputs.sources import AT_REST, Source, compare_layouts, difference, drawn, link, painters
from tests.servers import eventually

SMALL = (320, 180)
CLEAR = Image.new("RGBA", SMALL)
# Notes how many samples each sound has as it is started.
LISTEN = """() => {
  const start = AudioBufferSourceNode.prototype.start;
  window.played = [];
  AudioBufferSourceNode.prototype.start = function (...when) {
    played.push(this.buffer.duration);
    return start.apply(this, when);
  };
}"""


def in_play(server, **fields):
    server.begin("Ada", "Grace", **fields)
    server.play(lambda state: state["stage"] == "play")
    return server.state("screen")


def outputs(server):
    return {screen["label"]: screen for screen in server.get("/api/screens")["connected"] if screen["output"]}


def test_every_layout_in_a_browser_is_the_boards_own_picture_at_rest_and_in_motion(server, open_link):
    compare_layouts(server, open_link, shrink=4)


def test_a_source_outlasts_its_painter_and_its_server_and_no_painter_outlasts_the_server(server, visit, tmp_path):
    view = in_play(server)
    assert painters(server) == []
    # A file that was saved for OBS, opened before the server is up.
    (tmp_path / "strip.html").write_bytes(server.request("GET", "/api/screens/source-file").content)
    source = Source(visit(server, key=server.key("host"), size=SMALL))
    server.kill()
    source.page.goto((tmp_path / "strip.html").as_uri())
    server.start()
    source.page.wait_for_url("**/source?layout=strip")
    source.comes_to_show(drawn(view, SMALL, "strip"))

    [painter] = painters(server)
    painter.kill()
    server.post("/api/output", {"mode": "blackout"})
    source.comes_to_show(CLEAR)
    server.post("/api/output", {"mode": "live"})
    source.comes_to_show(held := drawn(server.state("screen"), SMALL, "strip"))
    source.rests_on(server.state("screen"))

    [painter] = painters(server)
    server.kill()
    eventually(lambda: not painter.is_running() or painter.status() == psutil.STATUS_ZOMBIE)
    assert difference(source.picture(), held) <= AT_REST < difference(CLEAR, held)
    server.start()
    server.play(lambda state: state["players"][1]["hand"])
    source.comes_to_show(drawn(server.state("screen"), SMALL, "strip"))

    source.page.set_viewport_size({"width": 400, "height": 300})
    source.comes_to_show(drawn(server.state("screen"), (400, 300), "strip"))


def test_a_source_follows_the_shows_own_theme_its_seat_and_the_key_colour(server, open_link):
    for folder in ("themes/ours", "shows"):
        (server.data / folder).mkdir(parents=True, exist_ok=True)
    (server.data / "themes/ours/theme.toml").write_text('style.movement = false\n[pictures]\nbackdrop = "stage.png"')
    hold_the_stage_still(server.data)
    Image.new("RGB", (16, 9), "#402010").save(server.data / "themes/ours/stage.png")
    show = (SHIPPED.parent / "pay-cards.toml").read_text(encoding="utf-8")
    (server.data / "shows/ours.toml").write_text(show.replace('"modern"', '"ours"'), encoding="utf-8")
    source = Source(open_link(link(server, "podium", 1)))
    source.comes_to_show(drawn(server.state("screen"), SMALL, "podium", 1))
    source.comes_to_show(own := drawn(in_play(server, show="ours"), SMALL, "podium", 1, server.data))
    assert difference(own, drawn(server.state("screen"), SMALL, "podium", 0, server.data)) > AT_REST

    # Even the operator's key gives a source when the link has a layout.
    source.page.goto(f"{server.url}/signin?key={server.key()}&layout=full&name=Wall")
    eventually(lambda: source.picture().getpixel((0, 0)) == (64, 32, 16, 255))
    server.post("/api/output", {"key_colour": "#00b140"})
    source.comes_to_show(drawn(server.state("screen"), SMALL, "full", data=server.data))
    assert list(outputs(server)) == ["Wall"]


def test_one_source_sounds_until_the_screens_page_chooses_another(server, open_link, visit):
    from display.audio.instruments import RATE
    from display.sound import samples
    from display.themes import shipped

    in_play(server)
    strip, grid = open_link(link(server, "strip")), open_link(link(server, "grid"))
    for page in (strip, grid):
        page.evaluate(LISTEN)
        page.mouse.click(1, 1)  # An ordinary browser wants this, and OBS does not.
    flip = len(samples(shipped(), "flip")) / RATE

    def turn_is_heard_on(page):
        """The sounds reach a page in their own time, so cards are turned until they have."""
        if server.state()["stage"] != "play":
            in_play(server, rehearsal=True)
        server.move(**server.state()["legal"][0])
        Source(page).rests_on(server.state("screen"))
        return any(abs(seconds - flip) < 0.001 for seconds in page.evaluate("played"))

    eventually(lambda: [screen["sound"] for screen in outputs(server).values()] == [True, True])
    eventually(lambda: turn_is_heard_on(strip))
    assert grid.evaluate("played") == []

    desk = visit(server, "/screens")
    desk.get_by_role("button", name="Mute Score strip source", exact=True).click()
    desk.get_by_role("button", name="Unmute Card grid source").click()
    expect(desk.get_by_role("region", name="Card grid source")).to_contain_text("Sound on")
    expect(desk.locator("#outputs canvas[data-seq]")).to_have_count(2)
    assert (overflow(desk)[0], serious_findings(desk)) == (0, [])
    desk.get_by_label("Which podium").select_option("Podium 3")
    desk.get_by_role("region", name="Podium").get_by_role("button", name="Get the link").click()
    expect(desk.get_by_role("dialog").get_by_role("textbox")).to_have_value(link(server, "podium", 2))
    with desk.expect_download() as saved:
        desk.get_by_role("link", name="Save as a file").click()
    assert saved.value.suggested_filename == "paycards-podium-3.html"
    assert "seat=2" in saved.value.path().read_text()
    desk.close()

    strip.evaluate("played = []")
    eventually(lambda: turn_is_heard_on(grid))
    assert strip.evaluate("played") == []


def test_the_console_shows_what_is_on_air_and_is_no_output(server, visit):
    view = in_play(server)
    page = visit(server)
    canvas = page.locator(f".monitor canvas[data-rests=true][data-seq='{view['seq']}']")
    expect(canvas).to_be_visible()
    read = "canvas => [[canvas.width, canvas.height], [...canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data]]"  # noqa: E501
    size, pixels = canvas.evaluate(read)
    assert difference(Image.frombytes("RGBA", size, bytes(pixels)), drawn(view, tuple(size), "full")) <= AT_REST
    assert outputs(server) == {}

    expect(page.locator(".fingerprint")).to_have_count(0)
    page.get_by_role("button", name="Fingerprint").click()
    expect(page.locator(".fingerprint")).to_have_text(server.state()["desk"]["fingerprint"])
    page.close()
    eventually(lambda: not server.get("/api/screens")["connected"])
    assert "Dropped out" not in server.get("/api/preshow")["checks"][0]["text"]

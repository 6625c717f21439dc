import re

import av
from PIL import Image
from playwright.sync_api import expect

from tests.browsers import LAPTOP, PHONE, overflow, serious_findings
from tests.edit.recorded import Recorder
from tests.episodes import NAMES
from tests.servers import eventually


def downloaded(page, name, role="link"):
    with page.expect_download() as caught:
        page.get_by_role(role, name=name).click()
    return caught.value


def test_scrubbing_is_private_until_a_moment_is_put_on_the_board(servers, visit, tmp_path):
    names = ["<b>Zoë</b>", "李明", *NAMES[2:]]
    Recorder(tmp_path, "play-or-pay", names, pace=600_000).until("result")
    server = servers(data=tmp_path)
    page = visit(server, "/episodes/1/edit")
    expect(page.locator("#picture")).to_contain_text("The opening titles")
    page.get_by_role("slider").fill("7")
    page.get_by_role("button", name="Next moment").click()
    expect(page.locator("#picture")).to_have_attribute("data-moment", "8")
    expect(page.locator("#picture")).to_contain_text(names[0])
    assert not server.state()["output"]["replay"]
    page.get_by_role("button", name="Put on the board").click()
    expect(page.locator("#on-air")).to_contain_text("REPLAY IS ON AIR")
    page.get_by_role("button", name="Make the next move").click()
    expect(page.locator("#picture")).to_have_attribute("data-moment", "9")
    page.get_by_role("button", name="Play on").click()
    page.get_by_role("button", name=re.compile("Pause · next in")).click()
    for width, height in (PHONE, LAPTOP):
        page.set_viewport_size({"width": width, "height": height})
        assert overflow(page)[0] <= 0
    assert serious_findings(page) == []

    console = visit(server, "/")
    expect(console.locator(".banner.replay")).to_contain_text("episode 1")
    console.get_by_role("button", name="Return to live").click()
    expect(page.locator("#on-air")).to_be_hidden()
    assert server.state("screen")["stage"] == "result"


def test_markers_video_and_stills_are_taken_from_the_page(servers, visit, tmp_path):
    Recorder(tmp_path).step().step(after=5 * 3_600_000)
    server = servers(data=tmp_path)
    page = visit(server, "/episodes/1")
    assert downloaded(page, "Premiere Pro").suggested_filename == "pay-cards-1.xml"
    page.get_by_role("link", name="Video and stills").click()
    page.get_by_label("Frame rate").select_option("25")
    page.get_by_label("Went on air at").fill("10:00:00:25")
    page.get_by_role("link", name="DaVinci Resolve").click()
    expect(page.locator("#markers [role=alert]")).to_contain_text("frames go up to 24")
    page.get_by_label("Went on air at").fill("10:00:00:00")
    edl = downloaded(page, "DaVinci Resolve")
    assert edl.suggested_filename == "pay-cards-1.edl"
    assert b"10:00:04:00 10:00:04:01" in edl.path().read_bytes()

    page.get_by_label("Size").select_option("720p")
    page.get_by_role("button", name="Render MP4").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    other = visit(server, "/episodes/1/edit")
    other.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    eventually(lambda: not any((tmp_path / "jobs").iterdir()))

    page.get_by_role("button", name="Next moment").click()
    page.get_by_role("button", name="From here").click()
    page.get_by_role("textbox", name="To", exact=True).fill("10:00:04:10")
    page.get_by_role("button", name="Render MP4").click()
    expect(page.get_by_role("link", name="Download")).to_be_visible()
    with av.open(str(downloaded(page, "Download").path())) as movie:
        video = movie.streams.video[0]
        assert (video.height, video.frames, video.metadata["timecode"]) == (720, 10, "10:00:04:00")
    assert Image.open(downloaded(page, "Save a still", "button").path()).size == (1280, 720)

    page.get_by_label("Layout of a clip or still").select_option(label="Podium: Grace")
    assert downloaded(page, "Save a still", "button").suggested_filename == "pay-cards-1-podium-1-moment-1.png"
    page.get_by_label("Layout of a clip or still").select_option(label="Portrait")
    clip = downloaded(page, "Clip this moment", "button")
    assert clip.suggested_filename == "pay-cards-1-portrait-moment-1.mp4"
    with av.open(str(clip.path())) as movie:
        video = movie.streams.video[0]
        assert (video.width, video.height, video.metadata["timecode"]) == (720, 1280, "10:00:03:00")


def test_the_console_shows_timecode_running_and_syncs_it(server, visit):
    server.begin("Ada", "Grace")
    page = visit(server, "/")
    clock = page.locator("studio-timecode > button")
    expect(clock).to_be_hidden()
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Timecode").click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Cancel").click()
    page.reload()
    expect(clock).to_have_text(re.compile(r"\d\d:\d\d:\d\d:\d\d"))
    expect(clock).not_to_have_text(clock.inner_text())
    clock.click()
    page.get_by_label("Frame rate").select_option("29.97 drop-frame")
    page.get_by_label("Sync to the recorder").check()
    typed = page.get_by_label("The recorder’s timecode")
    typed.press_sequentially("10010000\n")
    expect(page.locator("studio-timecode [role=alert]")).to_contain_text("drop-frame skips it")
    assert serious_findings(page) == []
    typed.fill("10:00:00:00")
    typed.press("Enter")
    expect(clock).to_have_text(re.compile(r"10:0\d:\d\d;\d\d"))
    assert [entry["kind"] for entry in server.get("/api/episodes/1/log")] == ["start", "timecode"]
    page.keyboard.press("Space")
    eventually(lambda: server.state()["stage"] == "meet")


def test_one_press_on_an_episodes_page_clips_a_moment_in_any_layout(server, visit):
    server.begin("Ada", "Grace")
    server.play(lambda state: state["stage"] == "result")
    page = visit(server, "/episodes/1")
    expect(page.locator("#clips option:checked")).to_contain_text("Round 1 paid")
    moment, orders = int(page.locator("#clips select").input_value()), []

    def smaller(route):
        orders.append(route.request.post_data_json)
        route.continue_(post_data={**orders[-1], "size": "160x120"})

    page.route("**/renders", smaller)
    for button, ending in [("Podium: Grace", "podium-1-moment-{}.mp4"), ("Score strip", "strip-moment-{}.mov")]:
        with page.expect_download() as download:
            page.locator("#clips").get_by_role("button", name=button).click()
        assert download.value.suggested_filename.endswith(ending.format(moment))
        assert download.value.path().stat().st_size > 1000

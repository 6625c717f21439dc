"""From the Graphics page to the console and a browser source, as an operator goes."""

import pygame
from PIL import Image
from playwright.sync_api import expect

from display.renderer import Renderer
from display.themes import from_disk
from jobs.pictures import pictures_in
from tests.browsers import PHONE, lose_next_answer, overflow, serious_findings
from tests.live.operating import caught_up
from tests.outputs.sources import Source, as_image, link
from tests.servers import paycards


def test_a_sponsor_is_prepared_previewed_and_fired_by_key(server, visit, tmp_path):
    Image.new("RGB", (300, 100), "#ff00ff").save(tmp_path / "acme.jpg")
    page = visit(server, "/graphics")
    page.get_by_role("button", name="+ Sponsor slate").click()
    page.get_by_label("Sponsor’s name").fill("Acme <b>Tools</b>")
    page.get_by_label("Seconds on screen").fill("")
    page.get_by_label("Logo, if you want one").set_input_files(tmp_path / "acme.jpg")
    expect(page.get_by_role("button", name="No logo")).to_be_visible()
    expect(page.locator(".preview[aria-busy=false] img")).to_be_visible()
    assert "graphics" not in server.state()
    lose_next_answer(page, "**/api/graphics")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("form [role=alert]")).to_contain_text("safe to press again")
    assert serious_findings(page) == []
    page.get_by_role("button", name="Save").click()
    expect(page.locator("form")).to_have_count(0)
    expect(page.locator(".prepared b")).to_have_text(["Sponsor slate: Acme <b>Tools</b>"])
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert overflow(page)[0] == 0
    page.close()

    server.begin("Ada", "Grace")
    console = visit(server)
    caught_up(console, server)
    console.keyboard.press("p")
    console.keyboard.press("1")
    expect(console.locator(".graphics-up")).to_contain_text("slate is covering the game")

    board = Renderer((320, 180), from_disk(), layout="strip", pictures=pictures_in(server.data))
    board.show(server.state("screen"), 0)
    Source(visit(server, key=link(server, "strip").partition("key=")[2], size=(320, 180))).comes_to_show(
        as_image(board.still())
    )
    assert (
        paycards("display", "--server", server.url, "--size", "320x180", "--screenshot", tmp_path / "a.png").stderr
        == ""
    )
    assert pygame.image.load(tmp_path / "a.png").get_at((160, 80))[1] < 10  # The logo's own colour.

    console.keyboard.press("Space")
    expect(console.locator(".graphics-up")).to_have_count(0)
    assert server.state()["stage"] == "meet"

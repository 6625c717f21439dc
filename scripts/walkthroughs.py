"""Follows the manual's three walkthroughs from the file that users double-click, and takes their pictures.

xvfb-run unshare --map-root-user --net .venv/bin/python -m scripts.walkthroughs docs/images

It allows phones, so it needs a network of its own. A browser page over a drawn camera picture stands in for OBS.
"""

import io
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from scripts.studio_picture import wide_shot
from tests.browsers import LAPTOP, TABLET, chromium
from tests.live.operating import after, caught_up, click
from tests.servers import KEY, Server, eventually, paycards

ROOT = Path(__file__).parents[1]
SIGN_UPS = """Name,Hometown
Ada Byron,London
Kofi Mensah,Accra
Lena Fischer,Bremen
Omar Haddad,Dearborn
Priya Nair,Kochi
Tomás Silva,Porto
Yuki Tanaka,Osaka
Grace Obi,Lagos
"""


class DoubleClicked(Server):
    def start(self):
        command = ["sh", ROOT / "scripts" / "start.sh", "--data", self.data]
        env = {**os.environ, "PAYCARDS_KEY": KEY, "BROWSER": "true", "SDL_AUDIODRIVER": "dummy"}
        self.process = subprocess.Popen(
            command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, process_group=0
        )
        self.url = next(found[0] for line in self.process.stdout if (found := re.search(r"http://127[\d.]+:\d+", line)))
        eventually(lambda: self.get("/api/screens")["connected"])
        return self

    def close(self):
        os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()


class Volunteer:
    def __init__(self, server, browser, folder):
        self.server, self.browser, self.folder, self.rng = server, browser, folder, Random(1)
        self.page = self.opens(f"{server.url}/signin?key={KEY}", LAPTOP)

    def opens(self, link, size):
        page = self.browser.new_page(viewport={"width": size[0], "height": size[1]})
        page.goto(link)
        return page

    def presses(self, name, within=None):
        dialog = self.page.locator("dialog[open]")
        within = within or (dialog if dialog.count() else self.page)
        within.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()

    def saves(self, name):
        with self.page.expect_event("load"):
            self.presses(name)

    def goes_to(self, name):
        with self.page.expect_event("load"):
            self.page.get_by_role("link", name=re.compile(f"^{re.escape(name)}")).first.click()

    def downloads(self, name):
        with self.page.expect_download(timeout=300_000) as started:
            self.presses(name)
        assert started.value.path().stat().st_size > 1000

    def types(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def starts(self, *names):
        expect(self.page.locator("#start .seating > label > input")).to_have_count(len(names))
        for box, name in zip(self.page.locator("#start .seating > label > input").all(), names, strict=True):
            box.fill(name)
        self.types("Enter")
        expect(self.page.locator("#prompt")).to_contain_text("The title")

    def plays(self, until=lambda state: False):
        state = caught_up(self.page, self.server)
        while state["legal"] and not until(state):
            move = self.rng.choice(state["legal"])
            is_next = move["move"] == "next"
            state = after(
                self.page, self.server, lambda m=move, n=is_next: self.types("Space") if n else click(self.page, m)
            )
            if state["change"].get("held"):
                self.types("r")
        return state

    def sees(self, mode):
        eventually(lambda: self.server.state()["output"]["mode"] == mode, 10)

    def photographs(self, name, page=None):
        (page or self.page).wait_for_timeout(2500)
        self.keeps(name, Image.open(io.BytesIO((page or self.page).screenshot())))

    def keeps(self, name, picture):
        picture.thumbnail((1366, 1000), Image.LANCZOS)
        picture.convert("RGB").save(self.folder / f"{name}.jpg", quality=86)


def held(count):
    return lambda state: sum(len(player["hand"]) for player in state["players"]) >= count


def fundraiser(you):
    page, server = you.page, you.server
    you.photographs("first-start")
    you.presses("Play the computer")
    expect(page.locator("#prompt")).to_contain_text("The title")
    you.plays(lambda state: state["stage"] == "play")
    you.presses("End rehearsal")
    you.goes_to("Graphics")
    with page.expect_event("load"):
        page.get_by_label("Show").select_option(label="Pay Cards Party")
    you.presses("+ QR code")
    page.get_by_label("Link").fill("https://example.org/give")
    you.presses("Save")
    expect(page.locator(".prepared b")).to_contain_text("QR code")
    you.goes_to("Console")
    page.locator("#start [name=show]").select_option(label="Pay Cards Party")
    you.starts("Maya", "Mr Okafor")
    you.plays(held(6))
    you.photographs("console")
    turned = you.plays(lambda state: state["desk"]["undo_turns_card"])
    after(page, server, lambda: (you.types("z"), page.wait_for_selector("dialog[open]"), you.types("l")))
    assert server.state()["board"] != turned["board"]
    you.types("p", "1")
    eventually(lambda: server.state().get("graphics"), 10)
    still = server.data.parent / "board.png"
    assert paycards("display", "--data", server.data, "--screenshot", still).returncode == 0
    you.keeps("fundraiser-board", Image.open(still))
    you.types("p", "1")
    eventually(lambda: not server.state().get("graphics"), 10)
    you.plays()
    expect(page.locator(".returning")).to_be_visible()
    you.starts("Priya")
    you.plays()
    you.presses("Board")
    you.presses("Show the hall of fame")
    you.sees("hall_of_fame")


def stream(you):
    page, sources = you.page, []
    you.goes_to("Screens")
    page.locator("#sources").evaluate("(heading) => heading.scrollIntoView()")
    page.wait_for_timeout(4000)
    you.photographs("sources")
    for title in ("Score strip", "Card grid"):
        you.presses("Get the link…", page.get_by_role("region", name=title))
        sources.append(you.opens(page.locator("dialog[open] input").input_value(), (1920, 1080)))
        you.presses("Done")
    you.presses("Move or close it…")
    you.presses("Close the board")

    def audible():
        outputs = [screen["output"] for screen in you.server.get("/api/screens")["connected"] if screen["output"]]
        return [output["layout"] for output in outputs if output["audible"]]

    eventually(lambda: audible() == ["strip"], 20)
    you.goes_to("Console")
    page.wait_for_selector("#start")
    you.types("F9")
    you.sees("standby")
    you.starts("Ada", "Kofi")
    you.plays(held(6))
    page.wait_for_timeout(2500)
    mixed = wide_shot(False).resize((1920, 1080)).convert("RGBA")
    for source in sources:
        mixed.alpha_composite(Image.open(io.BytesIO(source.screenshot(omit_background=True))).convert("RGBA"))
        source.close()
    you.keeps("stream", mixed)
    for key, mode in (("F2", "hold"), ("F8", "live")):
        you.types(key)
        you.sees(mode)
    you.plays()
    for link in ("Episodes", "Pay Cards 1", "Replay and pickups"):
        you.goes_to(link)
    you.downloads("Clip this moment")


def tape_day(you):
    page = you.page
    you.goes_to("Contestants")
    you.presses("Import a list")
    page.locator("[type=file]").set_input_files(
        {"name": "list.csv", "mimeType": "text/csv", "buffer": SIGN_UPS.encode()}
    )
    you.saves("Preview")
    you.saves("Add")
    for link in ("Shows", "Edit and odds"):
        you.goes_to(link)
    you.presses("Run of show")
    you.presses("Plan 22 minutes")
    expect(page.locator("#at-plan [role=status]")).to_contain_text("30:00")
    you.presses("Save")
    expect(page.locator("#status")).to_have_text("Saved")
    you.goes_to("Tape day")
    you.presses("Queue episodes")
    page.get_by_role("dialog").get_by_label("Air date").fill(str(date.today() + timedelta(weeks=3)))
    for button in ("Queue", "Check in all who have yet to play", "Draw for the empty seats"):
        you.saves(button)
    you.photographs("tape-day")
    you.goes_to("Screens")
    you.saves("Allow tablets and phones")
    panel = page.locator(".links section", has=page.get_by_role("heading", name="Host"))
    panel.get_by_text("Show the code and link").click()
    tablet = you.opens(panel.get_by_label("Link").first.input_value(), TABLET)
    you.goes_to("Studio")
    expect(page.get_by_role("heading", name="Pre-show check")).to_be_visible()
    you.goes_to("Tape day")
    you.saves("Start episode 101")
    you.plays(held(6))
    you.photographs("host", tablet)
    for key, mode in (("F2", "hold"), ("F8", "live")):
        you.types(key)
        you.sees(mode)
    you.types("m")
    expect(page.locator("#toast")).to_have_text("Retake marked.")
    you.plays()
    expect(page.get_by_role("button", name="Start episode 102")).to_be_enabled()
    for link in ("Episodes", "Pay Cards 101"):
        you.goes_to(link)
    you.downloads("All statements")
    you.photographs("episode")
    page.get_by_text("More", exact=True).click()
    you.goes_to("Ledger")
    you.presses("Mark paid")
    you.saves("Mark paid")
    you.goes_to("Studio")
    you.downloads("Back up and download")


def main(folder, *names):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "Run this under unshare, as its first lines say."
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    with sync_playwright() as playwright:
        # OBS lets a source play sound unasked.
        options = {"executable_path": chromium(), "args": ["--autoplay-policy=no-user-gesture-required"]}
        for follow in [each for each in (fundraiser, stream, tape_day) if each.__name__ in names or not names]:
            with (
                tempfile.TemporaryDirectory() as home,
                closing(DoubleClicked(Path(home) / "data").start()) as server,
                playwright.chromium.launch(**options) as browser,
            ):
                follow(Volunteer(server, browser, Path(folder)))
            print(f"{follow.__name__}: every step worked", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

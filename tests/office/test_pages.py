"""The office as a producer uses it, in a browser."""

import csv
import io
import re
from collections import Counter
from pathlib import Path

from openpyxl import load_workbook
from playwright.sync_api import expect

from bench.records import fill
from tests.browsers import PHONE, overflow, serious_findings
from tests.office.desk import TODAY, pdf_text
from tests.servers import paycards

ROSTER = Path(__file__).parents[1] / "samples" / "roster.xlsx"


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def send(page, name, within=None):
    """Presses a button that saves, and waits for the page that follows."""
    with page.expect_event("load"):
        press(within or page.get_by_role("dialog"), name)


def download(page, name, within=None):
    with page.expect_download() as started:
        press(within or page, name)
    return started.value.path().read_bytes()


def dollars(text):
    return int(re.sub(r"\D", "", text))


def amounts(locator):
    return [dollars(text) for text in locator.all_inner_texts()]


def test_on_a_phone_the_preview_owns_up_and_the_menu_and_winnings_are_in_sight(servers, visit):
    server = servers()
    page = visit(server, "/contestants")
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    press(page, "Import a list")
    listed = "name,town\nJosé Peña,Llanfairpwllgwyngyll\nAda Byron,London\nAda Byron,London\n".encode("cp1252")
    page.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": listed})
    send(page, "Preview")
    expect(page.get_by_role("main")).to_contain_text("does not say how its letters are encoded")
    page.locator("#encoding").select_option(label="José Peña – Western European (Windows-1252)")
    expect(page.get_by_role("main")).to_contain_text("As on line 3")
    send(page, "Add 2 contestants", page)
    expect(page.get_by_role("link", name="Studio")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("columnheader", name="Winnings")).to_be_in_viewport(ratio=0.99)
    page.goto(server.url + "/studio")
    expect(page.locator("time[data-at]").last).to_have_text(re.compile(r"^\d\d? [A-Z][a-z]{2} \d{4}, \d\d:\d\d$"))


def test_a_five_episode_day_agrees_to_the_dollar(servers, visit):
    server = servers()
    page = visit(server, "/contestants")
    press(page, "Import a list")
    page.locator("[type=file]").set_input_files(
        {"name": "a.xls", "mimeType": "text/csv", "buffer": b"\xd0\xcf\x11\xe0"}
    )
    press(page, "Preview")
    expect(page.get_by_role("dialog")).to_contain_text("That is an old .xls workbook")
    page.locator("[type=file]").set_input_files(ROSTER)
    send(page, "Preview")
    assert server.get("/api/contestants")["contestants"] == []
    send(page, "Add 8 contestants", page)
    expect(page.get_by_role("status")).to_have_text("The import added 8 contestants.")

    page.goto(server.url + "/day")
    press(page, "Queue episodes")
    send(page, "Queue")
    send(page, "Check in all who have yet to play", page)
    send(page, "Draw for the empty seats", page)
    page.get_by_role("article", name="Episode 102").get_by_role("button", name="Swap").click()
    send(page, "Swap in")
    send(page, "Start episode 101", page)

    # Episode 103 is voided and played again. The championship changes hands in 102 and 105.
    on_screen = {}
    day = [(101, 0, False), (102, 1, False), (103, 1, True), (103, 0, False), (104, 0, False), (105, 1, False)]
    for episode, (number, winner, voided) in enumerate(day, 1):
        if episode > 1:
            press(page, f"Start episode {number}")
        expect(page.locator("#prompt")).to_contain_text("The title card is up")
        players = server.play_won_by(winner)["players"]
        expect(page.locator(".score")).to_have_text([f"${player['money']:,}" for player in players])
        if voided:
            page.goto(f"{server.url}/episodes/{episode}")
            press(page, "Void the episode")
            page.get_by_role("dialog").get_by_label("Reason").fill("A camera failed")
            send(page, "Void it")
            page.goto(server.url)
        else:
            on_screen[episode] = [(player["id"], player["money"]) for player in server.state("screen")["players"]]
    assert on_screen[2][1][0] == on_screen[4][0][0] == on_screen[6][0][0]
    won = [money for players in on_screen.values() for _, money in players]
    careers = Counter()
    for person, money in (player for players in on_screen.values() for player in players):
        careers[person] += money

    # The next day
    server.kill()
    server.start()
    assert server.get("/api/champion")["champion"]["total"] == on_screen[6][1][1]
    page.goto(server.url + "/day")
    assert amounts(page.locator(".players .money")) == won
    page.goto(server.url + "/episodes")
    assert sorted(amounts(page.locator(".players .money"))) == sorted(won)
    expect(page.locator(".reigning .money")).to_have_text(f"${on_screen[6][1][1]:,}")
    for episode, players in on_screen.items():
        page.goto(f"{server.url}/episodes/{episode}")
        assert amounts(page.locator(".seated .money")) == [money for _, money in players]
        signed = re.findall(r"Total winnings (\$[\d,]+)", pdf_text(download(page, "All statements")))
        assert list(map(dollars, signed)) == [money for _, money in players]
    press(page, "Episode report")
    assert "Episode 105" in pdf_text(download(page, "Reveal and download"))

    page.goto(server.url + "/champions")
    first_run = on_screen[1][0][1]
    second_run = on_screen[2][1][1] + on_screen[4][0][1] + on_screen[5][0][1]
    assert amounts(page.get_by_role("region", name="The line of champions").locator(".money")) == [
        on_screen[6][1][1],
        second_run,
        first_run,
    ]
    page.goto(server.url + "/ledger")
    press(page, "Mark paid")
    send(page, "Mark paid")
    assert amounts(page.locator(".stat b")) == [sum(won), won[-1], sum(won[:-1])]
    press(page, "Export")
    head, *rows = load_workbook(io.BytesIO(download(page, "Download"))).active.values
    assert [row[head.index("winnings")] for row in rows] == won
    exported = csv.DictReader(io.StringIO(paycards("export", "contestants", "--data", server.data).stdout))
    assert Counter({int(row["id"]): int(row["winnings_USD"]) for row in exported}) == careers

    page.goto(server.url + "/episodes")
    press(page, "Verify the records")
    send(page, "Verify")
    expect(page.get_by_role("status")).to_contain_text("Verified 6 episodes")


def test_the_pages_are_accessible_and_fit_a_phone_and_their_forms_work(servers, visit, tmp_path):
    fill(tmp_path / "filled", 4, 8)
    server = servers(data=tmp_path / "filled")
    page = visit(server, "/champions", size=PHONE)
    press(page, "Withdraw")
    send(page, "Withdraw")
    press(page, "Bring in a champion")
    page.get_by_label("The champion, from the roster").fill("lena")
    page.get_by_role("button", name="Lena").click()
    page.get_by_label("Wins so far").fill("3")
    send(page, "Make them champion")
    expect(page.locator(".throne")).to_contain_text("Lena")
    press(page, "Set a prize budget")
    page.get_by_label("Amount in USD").fill("90000")
    send(page, "Save")
    expect(page.locator(".chart")).to_contain_text("Budget")

    page.goto(server.url + "/contestants/1")
    press(page, "Merge a duplicate")
    page.get_by_label("The duplicate").fill("tomas")
    page.get_by_role("button", name="Tomás").click()
    send(page, "Merge for good")
    assert server.get("/api/contestants?q=tomas")["contestants"] == []

    page.goto(server.url + "/episodes/4")
    before = amounts(page.locator(".seated .money"))
    press(page, "Adjust money")
    page.get_by_label("Amount").fill("1")
    page.get_by_role("dialog").get_by_label("Reason").fill("A recount")
    send(page, "Make the ruling")
    assert amounts(page.locator(".seated .money")) == [before[0] + 1, before[1]]

    page.goto(server.url + "/day")
    press(page, "Queue episodes")
    send(page, "Queue")
    page.get_by_label("Check in").fill("omar")
    send(page, re.compile("Omar"), page)
    expect(page.get_by_label("Check in")).to_be_focused()
    send(page, "Draw for the empty seats", page)
    expect(page.locator(".cue")).to_contain_text(re.compile("Lena.*Omar"))

    for path in (
        "day",
        "contestants",
        "contestants/1",
        "episodes",
        "episodes/4",
        "champions",
        "ledger",
        "ledger/totals",
    ):
        page.goto(f"{server.url}/{path}")
        assert (path, serious_findings(page), overflow(page)[0]) == (path, [], 0)


def test_a_producer_and_an_accountant_with_two_tabs_each(servers, visit, tmp_path):
    fill(tmp_path / "filled", 1)
    server = servers(data=tmp_path / "filled")
    katy, katie = (server.post("/api/contestants", {"name": n, "on_air_name": n[1:]})["id"] for n in ("Katy", "Katie"))
    page = visit(server, "/ledger?q=zoe")
    other = page.context.new_page()
    other.goto(page.url)
    for tab, reference in ((page, "Cheque 1"), (other, "Cheque 2")):
        press(tab, "Mark paid")
        tab.get_by_role("dialog").get_by_label("Amount in USD").fill("25")
        tab.get_by_role("dialog").get_by_label("Reference").fill(reference)
    send(page, "Mark paid")
    press(other.get_by_role("dialog"), "Mark paid")
    expect(other.get_by_role("dialog").get_by_role("alert")).to_contain_text(
        "has changed since the page was opened: $25"
    )
    server.rule("void")
    page.reload()
    press(page, "Mark returned")
    page.get_by_role("dialog").get_by_label("Amount in USD").fill("10")
    send(page, "Mark returned")
    press(page, "Reverse return 2")
    send(page, "Reverse it")
    expect(page.locator(".payment .number")).to_have_text(["$25", "-$10", "$10"])
    assert serious_findings(page) == []

    page.goto(f"{server.url}/day?date={TODAY}")
    press(page, "Queue episodes")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Show").select_option("party")
    expect(dialog.get_by_label("First number")).to_have_value("101")
    dialog.get_by_label("How many").fill("3")
    dialog.get_by_label("Air date").fill("2999-01-03")
    dialog.get_by_label("Mon").uncheck()
    send(page, "Queue")
    expect(page.get_by_text("Airs")).to_have_text(["Airs Thu 3 Jan 2999", "Airs Fri 4 Jan 2999", "Airs Tue 8 Jan 2999"])
    for number in (101, 102):
        press(page.get_by_role("article", name=f"Episode {number}"), "Add a player")
        dialog.get_by_label("From the roster").fill("katy")
        if number == 101:
            send(page, re.compile("Katy"))
    press(dialog, re.compile("Katy"))
    expect(dialog.get_by_role("alert")).to_contain_text("Katy is already booked for episode 101")
    send(page, "Book them for both")
    press(page, "Check out Katy")
    expect(dialog).to_contain_text("booked for episode 101 and 102")
    assert serious_findings(page) == []
    send(page, "Check out")
    expect(page.locator("button.person")).to_have_count(0)

    other.goto(f"{server.url}/contestants/{katie}")
    server.post(f"/api/contestants/{katy}/merge", {"duplicate": katie})
    press(other, "Save")
    expect(other.get_by_role("alert").first).to_contain_text("has been merged into Katy")
    press(other, "Erase their details")
    press(other, "Erase for good")
    expect(other.get_by_role("dialog").get_by_role("alert")).to_contain_text("has been merged into Katy")

    page.goto(server.url)
    page.locator("[name=player0]").fill("aty")
    page.locator("[name=player1]").fill("Someone Else")
    page.keyboard.press("Enter")
    expect(page.locator("#start [role=alert]")).to_contain_text("Katy is already on the roster")

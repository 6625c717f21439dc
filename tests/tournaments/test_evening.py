"""A 13-player evening in the browser, from the sign-up list to the trophy."""

from playwright.sync_api import expect

from tests.browsers import PHONE, TABLET, lose_next_answer, overflow, serious_findings
from tests.episodes import NAMES
from tests.office.desk import pdf_text
from tests.office.test_pages import download, press, send


def test_an_evening_from_the_import_to_the_trophy(server, visit):
    page = visit(server, "/contestants")
    press(page, "Import a list")
    listed = "\n".join(("Name", *NAMES[:12], "Spare Hand")).encode()
    page.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": listed})
    send(page, "Preview")
    send(page, "Add 13 contestants", page)

    page.goto(server.url + "/tournaments")
    page.get_by_role("link", name="Make a tournament").click()
    page.wait_for_load_state()
    press(page, "Add the whole roster")
    press(page, "Take out Spare Hand")
    page.get_by_label("Add a player by name").fill("Late Comer")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="13 players")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("Spring Cup")
    page.get_by_label("Place 1", exact=True).fill("500")
    page.get_by_label("Place 3, each of 2").fill("50")
    page.keyboard.press("Tab")
    expect(page.get_by_role("main")).to_contain_text("and 3 byes for the best seeds")
    expect(page.get_by_role("main")).to_contain_text("and the places $600")
    assert serious_findings(page) == []
    lose_next_answer(page, "**/api/tournaments")
    press(page, "Make the bracket")
    expect(page.locator(".notice.bad")).to_contain_text("safe to press again")
    send(page, "Make the bracket", page)
    assert page.url.endswith("/tournaments/1")
    assert server.refusal("/api/tournaments/2", method="GET")[0] == 404

    first, second = (match["players"][1]["name"] for match in server.get("/api/tournaments/1")["matches"][:2])
    press(page, f"No-show: {first}")
    send(page, "Mark as a no-show")
    press(page, f"No-show: {second}")
    page.get_by_label("Substitute, if there is one").fill("Spare")
    page.get_by_role("button", name="Spare Hand").click()
    send(page, "Mark as a no-show")
    expect(page.locator(".throne")).to_contain_text("Up next · Heat 2")
    assert serious_findings(page) == []

    console, host = visit(server), visit(server, key=server.key("host"), size=TABLET)
    while upcoming := server.get("/api/tournaments/1")["next"]:
        start = console.get_by_role("button", name=f"Start {upcoming['title']}")
        expect(start).to_be_enabled()
        if upcoming["number"] == 7:
            press(console, "Bracket")
            expect(host.locator("#live")).to_contain_text(f"Up next: {upcoming['title']}")
        start.click()
        expect(host.locator(".tally")).to_have_text(upcoming["title"])
        closed = server.play()
        assert (closed["round"]["part"] == "bonus") == (upcoming["title"] == "Final")
    press(page, "Start Heat 2")
    expect(page.locator("#toast")).to_contain_text("The tournament has moved on")
    press(console, "Trophy")
    expect(console.locator(".covered")).to_contain_text("the tournament’s winner")
    winner = server.get("/api/tournaments/1")["winner"]["name"]
    assert server.state("screen")["output"]["poster"]["rows"][0]["name"] == winner

    page.reload()
    expect(page.locator(".throne")).to_contain_text(winner)
    press(page, "Shows and prizes")
    page.get_by_label("Place 2", exact=True).fill("200")
    send(page, "Save")
    assert [each["prize"] for each in server.get("/api/tournaments/1")["entrants"][:5]] == [500, 200, 50, 50, 0]
    paper = download(page, "Bracket as PDF")
    assert f"Won by {winner}" in pdf_text(paper)
    for path in ("/tournaments/1", "/tournaments/new", "/tournaments"):
        page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
        page.goto(server.url + path)
        assert overflow(page)[0] <= 0

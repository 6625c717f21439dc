from playwright.sync_api import expect

from show_configs import SHIPPED
from tests.browsers import PHONE, overflow, serious_findings


def open_tab(page, name):
    page.get_by_role("navigation", name="Parts of the show").get_by_role("button", name=name).click()


def test_a_producer_makes_a_show_of_their_own_and_it_pays_the_new_amounts(server, visit):
    page = visit(server, "/shows")
    assert serious_findings(page) == []
    page.get_by_role("region", name="Pay Cards", exact=True).get_by_role("button", name="Copy").click()
    page.get_by_role("dialog").get_by_label("Title of the new show").fill("<b>Gala</b> Night")
    page.get_by_role("button", name="Make the copy").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Gala</b> Night")
    expect(page.locator("#sheet")).to_contain_text("The average is $4,406.")
    expect(page.locator("#picture")).to_be_visible()
    assert serious_findings(page) == []

    page.get_by_label("Currency").select_option("EUR")
    open_tab(page, "Rounds")
    first = page.get_by_role("region", name="Round 1")
    first.get_by_label("Two pair").fill("7")
    first.get_by_label("When hands are equal").select_option("both")
    first.get_by_label("Two pair").blur()
    expect(first).to_contain_text("Two pair pays 7, which is less than a pair.")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toast")).to_contain_text("Nothing has been saved")
    first.get_by_label("One pair").fill("3")
    first.get_by_label("High-hand bonus").fill("11")
    open_tab(page, "Bonus")
    page.get_by_role("group", name="Row 1").get_by_label("Pays").fill("30000")
    page.get_by_label("Trump multiplier").fill("10")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#status")).to_have_text("Saved")
    expect(page.locator("#sheet")).to_contain_text("€300,000")
    expect(page.locator("#sheet")).not_to_contain_text("4,406")
    assert serious_findings(page) == []
    assert "# on top, for the better hand" in (server.data / "shows" / "b-gala-b-night.toml").read_text("utf-8")

    # Equal hands of kings and queens, so that the new house rule decides the bonus; then a royal flush in trump.
    cards = ["KS", "QS", "KH", "QH", "KD", "QD", "KC", "QC", "2S", "2H", "2D", "3S", "3H", "4S", "4H", "5S"]
    royal = ["STOP" if card == "AC" else card for card in (r + s for s in "SHDC" for r in ("10", "J", "Q", "K", "A"))]
    boards = {"round1": {"cards": cards, "up": [14, 15, 16]}, "bonus": {"cards": royal}}
    server.begin("Ada", "Grace", show="b-gala-b-night", rehearsal=True, boards=boards)
    server.play(lambda state: state["stage"] == "play")
    for slots in ((1, 2), (3, 4), (5, 6), (7, 8), (9,), (10,)):
        for move in ("turn", "take"):
            for slot in slots:
                server.move(move, slot=slot)
    assert [player["money_text"] for player in server.move("next")["players"]] == ["€18", "€18"]
    state = server.play(lambda state: state["legal"][0]["move"] == "trump")
    server.move("trump", suit="S")
    for slot in range(1, 6):
        server.move("turn", slot=slot)
    seat = state["turn"]
    assert server.play()["players"][seat]["money"] == state["players"][seat]["money"] + 300_000

    page.get_by_role("link", name="Rulebook").click()
    expect(page.locator("main")).to_contain_text("both get the bonus: €11 each")
    assert serious_findings(page) == []


def test_an_old_show_for_house_points_opens_with_a_question_and_then_owes_nothing(server, visit):
    text = (
        (SHIPPED / "pay-cards.toml").read_text("utf-8").replace('template = ""', 'template = "{amount} house points"')
    )
    (server.data / "shows").mkdir(exist_ok=True)
    (server.data / "shows" / "house.toml").write_text(text, "utf-8")
    refused = server.request("POST", "/api/episodes", {"show": "house", "players": [{"name": "A"}, {"name": "B"}]})
    assert "Is “500 house points” real money?" in refused.json()["error"]["message"]
    page = visit(server, "/shows/house")
    question = page.get_by_role("region", name="Money").get_by_text("The ledger would book it as 500 USD owed")
    expect(question).to_be_visible()
    page.get_by_label("That unit is real money").check()
    expect(question).to_be_hidden()
    page.get_by_label("That unit is real money").uncheck()
    expect(question).to_be_visible()
    page.get_by_label("Currency", exact=True).select_option("points")
    expect(question).to_be_hidden()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#status")).to_have_text("Saved")
    server.begin("Ada", "Grace", show="house")
    assert server.play_won_by(0)["players"][0]["money_text"].endswith(" house points")
    ledger = server.request("GET", "/ledger").text
    assert (" points" in ledger, "$" in ledger) == (True, False)


def test_play_or_pay_is_fitted_to_a_budget_on_a_phone(server, visit):
    page = visit(server, "/shows/play-or-pay", size=PHONE)
    page.get_by_role("button", name="Fit to budget").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Spend").fill("500.000")
    dialog.get_by_role("button", name="Propose prizes").click()
    assert "digits alone" in dialog.get_by_label("Spend").evaluate("box => box.validationMessage")
    dialog.get_by_label("Spend").fill("500000")
    dialog.get_by_label("Must cover the").select_option("upper_bound")
    dialog.get_by_role("button", name="Propose prizes").click()
    dialog.get_by_role("button", name="Use these prizes").click()
    expect(page.get_by_label("Value of a chip")).to_have_value("60")
    expect(page.locator("#sheet")).to_contain_text("$449,280")
    assert overflow(page)[0] <= 0
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("Value of a chip")).to_have_value("0")
    expect(page.locator("#status")).to_have_text("Saved")

"""A programme from its plan to its second half, in a browser."""

from playwright.sync_api import expect

from tests.browsers import serious_findings


def rule(console, kind, round_id=None):
    console.keyboard.press("j")
    console.select_option("[name=ruling]", kind)
    if round_id:
        console.select_option("[name=round]", round_id)
    return console.locator("#dialog")


def make(dialog, reason=None):
    if reason:
        dialog.locator("[name=reason]").fill(reason)
    dialog.get_by_role("button", name="Make the ruling").click()
    expect(dialog).to_be_hidden()


def test_a_programme_is_planned_broken_cut_short_and_continued(server, visit):
    editor = visit(server, "/shows/pay-cards")
    editor.get_by_role("button", name="Run of show").click()
    editor.get_by_role("button", name="Plan 22 minutes").click()
    expect(editor.locator("#at-plan [role=status]")).to_contain_text("With 8:00 of breaks, the show takes 30:00.")
    editor.get_by_role("button", name="Save").click()
    expect(editor.locator("#status")).to_have_text("Saved")
    editor.close()

    console, host = visit(server, "/"), visit(server, key=server.key("host"), size=(1024, 768))
    expect(console.locator(".estimate")).to_contain_text("About 22 min and 8 min of breaks")
    console.select_option("[name=show]", "play-or-pay")
    console.fill("[name=deals]", "1")
    expect(console.locator(".estimate")).not_to_contain_text("breaks")
    server.begin("Ada", "Grace")
    expect(console.locator(".dial.whole")).to_contain_text("/ 22:00")

    make(rule(console, "skip", "round1"), "The laptop died")
    expect(console.locator(".dial.forecast")).to_contain_text("under")
    dialog = rule(console, "adjust", "round1")
    dialog.locator("[name=amount]").fill("5000")
    make(dialog)
    server.play(lambda state: state["stage"] == "result")
    expect(host.locator(".say")).to_contain_text("We’ll be right back after the break.")
    expect(console.locator("#prompt")).to_have_text("Next goes to Break 2, which lasts 2:40.")
    console.keyboard.press("Space")
    for page in (console, host):
        expect(page.get_by_role("timer")).to_contain_text("Back in")
        expect(page.locator(".dial.whole")).to_contain_text("Clock stopped")
    console.keyboard.press("w")
    expect(console.locator(".run-of-show .on_air")).to_contain_text("Break 2")
    assert serious_findings(console) + serious_findings(host) == []
    console.keyboard.press("Escape")
    console.keyboard.press("Space")
    expect(host.locator(".say")).to_contain_text("Welcome back")

    left = server.play(lambda state: state["stage"] == "play")
    expect(console.locator(".desk")).to_have_attribute("data-seq", str(left["seq"]))
    make(rule(console, "continue"), "The news is next")
    console.select_option("[name=show]", "pay-cards")
    expect(console.get_by_role("button", name="Start the episode")).to_be_disabled()
    console.get_by_role("button", name="Continue the match").click()
    expect(host.locator(".say")).to_contain_text("We ran out of time last time")
    console.keyboard.press("Space")
    expect(console.locator("#prompt")).to_have_text(left["desk"]["prompt"])
    dialog = rule(console, "time")
    expect(dialog).to_contain_text("Nothing will be paid for Round 3.")
    make(dialog, "Out of time again")
    expect(host.locator(".say")).to_contain_text("We’re out of time")

    console.goto(f"{server.url}/episodes/1")
    expect(console.locator(".as-run tr", has_text="Round 3")).to_contain_text("To be continued")

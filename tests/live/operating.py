"""Working the console as an operator does."""

from playwright.sync_api import expect


def links(server, **query):
    return {link["key_name"]: link for link in server.get("/api/screens", params=query)["links"]}


def caught_up(page, server):
    state = server.state()
    page.wait_for_selector(
        f"fieldset:enabled[data-seq='{state['seq']}'], :not(fieldset:disabled) > div[data-seq='{state['seq']}']",
        state="attached",
    )
    return state


def after(page, server, action):
    """Does something that makes exactly one move, and returns the state that it led to."""
    seq = caught_up(page, server)["seq"]
    action()
    page.wait_for_selector(f"[data-seq='{seq + 1}']", state="attached")
    return server.state()


def click(page, move):
    if "slot" in move:
        page.click(f"button[data-number='{move['slot']}']")
    elif "card" in move:
        page.click(f"button[data-card='{move['card']}']")
    else:
        name = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}.get(move.get("suit"), move["move"].title())
        page.locator("button.move", has_text=name).click()


def type_keys(page, move):
    if "slot" in move:
        page.keyboard.type(str(move["slot"]))
        page.keyboard.press("Enter")
    else:
        page.keyboard.press(move.get("suit", "").lower() or {"next": "Space", "keep": "k", "give": "g"}[move["move"]])


def prompt_says(page, text):
    expect(page.locator("#prompt")).to_contain_text(text)

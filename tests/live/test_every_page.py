"""Every live page, for every role, game and phase, at the sizes that people have."""

import pytest
from playwright.sync_api import expect

from tests.episodes import NAMES
from tests.live.operating import caught_up, links
from tests.servers import Server

SIZES = {
    "console": [(1366, 625), (1024, 700), (375, 553)],
    "host": [(1024, 700), (768, 950)],
    "seat": [(320, 480), (390, 750), (667, 331)],
}
FINGER = 44

# For each wanted thing: what is wrong with it, if anything. A thing is a selector and, maybe, its text.
FAULTS = """([things, least, mayScroll]) => things.flatMap(([selector, text]) => {
  const name = `${selector} ${text}`;
  const all = [...document.querySelectorAll(selector)];
  const found = all.find((each) => each.textContent.includes(text) && each.offsetParent);
  if (!found) return [`${name} is missing`];
  if (mayScroll) found.scrollIntoView({ block: "end" });
  const { left, top, right, bottom, width, height } = found.getBoundingClientRect();
  if (Math.min(width, height) < least - 0.5) return [`${name} is ${Math.round(width)} by ${Math.round(height)}`];
  const inset = Math.min(width, height) / 8;
  const points = [left + inset, right - inset].flatMap((x) => [[x, top + inset], [x, bottom - inset]]);
  const uncovered = points.every((point) => found.contains(document.elementFromPoint(...point)));
  return uncovered ? [] : [`${name} is out of sight`];
}).concat(document.documentElement.scrollWidth > innerWidth ? ["The page scrolls sideways"] : [])"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    started = Server(tmp_path_factory.mktemp("data")).start()
    yield started
    started.close()


def faults(page, role, controls=(), sights=()):
    """`controls` must be big enough for a finger, and `sights` to read. Only a narrow console may need scrolling."""
    found = []
    for width, height in SIZES[role] if controls or sights else ():
        page.set_viewport_size({"width": width, "height": height})
        scrolls = role == "console" and width < 860
        for things, least in ((controls, FINGER), (sights, 18)):
            found += [f"{role} {width}x{height}: {fault}" for fault in page.evaluate(FAULTS, [things, least, scrolls])]
    return found


def control(move, state, role):
    if "slot" in move:
        return f"button[data-number='{move['slot']}']:enabled", ""
    if "card" in move and not (role == "console" and state["desk"]["forced"]):
        return f"button[data-card='{move['card']}']:enabled", ""
    suits = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}
    return "button.move:enabled", suits.get(move.get("suit"), move["move"].title())


def phase(state):
    kind = state["round"]["kind"] if state["stage"] in ("play", "result") else ""
    return state["stage"], kind, state["legal"][0]["move"], bool(state["desk"]["forced"])


def phases(server, count):
    """The first state of each phase, with the match tied so that a tie-break is among them."""
    seen, state = set(), server.state()
    while state["legal"]:
        if state["stage"] == "result" and state["round"]["id"] == "round3":
            first, second = (player["money"] for player in state["players"])
            if first != second:
                state = server.rule("adjust", round="round3", seat=int(second < first), amount=abs(first - second))
        if phase(state) not in seen:
            seen.add(phase(state))
            yield state
        if len(seen) == count:
            return
        state = server.move(**state["legal"][0])


def host_sights(state):
    if state["stage"] != "play":
        return [(".say", "")] if state["stage"] == "result" else []
    cards = [(f"[data-number='{slot['slot']}']", "") for slot in state["board"] if slot["state"] != "taken"]
    lines = [*state["round"]["pays"], *state["round"].get("bonus", {}).get("ladder", [])]
    return [(".say", ""), *cards, *((".pays tr", line["label"]) for line in lines)]


@pytest.mark.parametrize(
    ("show", "seats", "count"), [("pay-cards", 2, 16), ("play-or-pay", 3, 6), ("play-or-pay", 12, 6)]
)
def test_every_legal_move_has_a_control_that_a_finger_can_hit(server, visit, show, seats, count):
    server.begin(*NAMES[:seats], show=show, rehearsal=True)
    keys = links(server)
    console, host, phone = visit(server), visit(server, key=server.key("host")), visit(server, key=keys["seat0"]["key"])
    found, walked, seat = [], 0, 0
    for state in phases(server, count):
        if state["turn"] not in (None, seat):
            seat = state["turn"]
            phone.goto(f"{server.url}/signin?key={keys[f'seat{seat}']['key']}")
        own = server.get("/api/state", key=keys[f"seat{seat}"]["key"])
        holds = state["stage"] == "play" and state["round"]["part"] != "bonus"
        hand = [(".hand .card, .own-hand .card", card.removesuffix(card[-1])) for card in own["players"][seat]["hand"]]
        for page in (console, host, phone):
            caught_up(page, server)
        here = faults(console, "console", [control(move, state, "console") for move in state["legal"]])
        here += faults(host, "host", sights=host_sights(state))
        here += faults(phone, "seat", [control(move, state, "seat") for move in own["legal"]], hand if holds else [])
        found += [f"{phase(state)} {fault}" for fault in here]
        walked += 1
    assert not found, "\n".join(found)
    assert walked == count


def test_the_start_button_and_its_question_are_in_sight_on_a_laptop(server, visit):
    server.begin("Ada", "Grace", exhibition=True)
    server.play()
    page = visit(server, size=(1366, 625))
    page.fill("[name=player0]", "Ada")
    page.fill("[name=player1]", "Kofi")
    start = ("#start button", "Start the episode")
    assert page.evaluate(FAULTS, [[start], 40, False]) == []
    page.keyboard.press("Enter")
    expect(page.locator("#start [role=alert]")).to_contain_text("already on the roster")
    question = [("#start [role=alert]", "already"), ("#start button", "Someone new"), start]
    assert page.evaluate(FAULTS, [question, 24, False]) == []
    page.select_option("[name=show]", "play-or-pay")
    for _ in range(9):
        page.get_by_role("button", name="Add a player").click()
    assert page.evaluate(FAULTS, [[start], 40, False]) == []


def test_the_host_is_not_told_to_play_on_while_the_game_is_covered(server, visit):
    server.begin("Ada", "Grace", exhibition=True)
    line = server.play(lambda state: state["stage"] == "play")["crew"]["line"]
    host = visit(server, key=server.key("host"))
    for mode, said in [
        ("hold", "On hold"),
        ("standby", "Stand by"),
        ("blackout", "Stand by"),
        ("test_card", "Stand by"),
    ]:
        server.post("/api/output", {"mode": mode})
        expect(host.locator(".tally")).to_have_text(mode.replace("_", " "), ignore_case=True)
        assert host.locator(".say").inner_text().startswith(said)
    server.post("/api/output", {"mode": "live"})
    expect(host.locator(".say")).to_have_text(line)
    expect(host.locator(".tally.on-air")).to_be_visible()
    # Players ask for a face-up card by its number, so that must be dark on the card's pale face.
    expect(host.locator(".corner").first).to_have_css("color", "rgb(69, 77, 110)")

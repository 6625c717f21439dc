"""While a form or a dialog is showing, what is typed is text. It never drives the show."""

from random import Random
from string import ascii_letters

from playwright.sync_api import expect

from tests.links import Relay
from tests.live.operating import caught_up
from tests.servers import eventually


def names(count, seed):
    """Two that 1.0.0 took for shortcuts, then made-up ones that between them start with every letter."""
    rng = Random(seed)
    starts = rng.sample(ascii_letters, len(ascii_letters))
    made_up = [" ".join(letter + rng.choice("zb1") for letter in starts[at::count]) for at in range(count)]
    return ["Bob", "Matt Jones", *made_up]


def show_of(server):
    state = server.state()
    return state, server.get(f"/api/episodes/{state['episode']['id']}/log")


def test_a_name_typed_after_an_episode_lands_in_the_start_form(server, visit):
    server.begin("Ada", "Grace")
    server.play()
    page, before = visit(server), show_of(server)
    for name in names(3, seed=1):
        page.reload()
        # With no wait for the form to load, as someone in a hurry would.
        page.wait_for_selector("fieldset.desk")
        page.keyboard.type(name)
        expect(page.locator("#start .seating input")).to_have_value(name)
    assert show_of(server) == before

    page.keyboard.press("F4")
    eventually(lambda: server.state()["output"]["mode"] == "blackout")
    for key in ("Escape", "Shift+L"):
        page.keyboard.press(key)
    eventually(lambda: server.state()["output"]["mode"] == "live")

    # Another tab starts the episode in the middle of a name.
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 0.05)
    page.keyboard.type("M")
    server.begin("Kofi")
    expect(page.locator("#start")).to_have_count(0)
    before = show_of(server)
    page.keyboard.type("att Bob Jones")
    assert show_of(server) == before
    expect(page.locator("#dialog")).to_be_hidden()


def test_a_name_typed_into_any_dialog_stays_in_it(server, visit):
    server.begin("Ada", "Grace")
    server.play(lambda state: state["desk"]["undo_turns_card"])
    page, before = visit(server), show_of(server)
    caught_up(page, server)
    for opener, has_text in {
        "j": False,
        "e": False,
        "t": True,
        "n": True,
        "o": False,
        "v": False,
        "?": False,
        "z": False,
    }.items():
        for name in Random(opener).sample(names(10, seed=2)[2:], 1) + names(0, seed=2):
            page.keyboard.press(opener)
            expect(page.locator("#dialog")).to_be_visible()
            page.keyboard.type("X" + name)
            expect(page.locator("#dialog")).to_be_visible()
            if has_text:
                expect(page.locator("#dialog [name=text]")).to_have_value("X" + name)
            page.keyboard.press("Escape")
    assert show_of(server) == before

    host = visit(server, key=server.key("host"))
    for message in ("Wrap up", "Slow down"):
        page.keyboard.type(f"t{message}\n")
        expect(host.locator(".message")).to_have_text(f"Operator {message}")
        expect(page.locator("aside")).to_contain_text(message)
        expect(page.locator("#dialog")).to_be_hidden()


def test_focus_and_half_typed_text_survive_a_lost_link(server, visit):
    server.begin("Ada", "Grace")
    server.play(lambda state: state["stage"] == "play")
    with Relay(server) as relay:
        page = visit(server, url=relay.url)

        def type_through_a_drop(box):
            before = show_of(server)
            page.focus(box)
            page.keyboard.type("The buzzer ")
            relay.flowing.clear()
            expect(page.locator("#link-lost")).to_be_visible()
            page.keyboard.type("that Bob ")
            relay.flowing.set()
            expect(page.locator("#link-lost")).to_have_count(0)
            page.keyboard.type("Moved")
            expect(page.locator(box)).to_have_value("The buzzer that Bob Moved")
            assert show_of(server) == before

        caught_up(page, server)
        page.keyboard.press("j")
        type_through_a_drop("#dialog [name=reason]")
        page.keyboard.press("Escape")
        server.play()
        type_through_a_drop("#start .seating input")

"""What goes on in a browser source while the game stands still: the stage's movement and the music."""

import pytest

from display.audio.instruments import RATE
from display.motion.drift import STEPS_A_SECOND
from display.renderer import Renderer
from display.sound import samples
from display.themes import from_disk, shipped
from tests.outputs.sources import AT_REST, Source, difference, drawn, frame_of, link
from tests.servers import eventually

SIZE = (480, 270)
# Notes the length of each loop as it starts, and keeps a meter on what reaches the speakers.
LISTEN = """() => {
  const [start, connect] = [AudioBufferSourceNode.prototype.start, AudioNode.prototype.connect];
  window.loops = [];
  AudioBufferSourceNode.prototype.start = function (...when) {
    if (this.loop) loops.push(this.buffer.duration);
    return start.apply(this, when);
  };
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) connect.call(this, (window.meter ??= new AnalyserNode(this.context)));
    return connect.call(this, to);
  };
}"""
PEAK = "() => { const heard = new Float32Array(2048); meter.getFloatTimeDomainData(heard); return Math.max(...heard); }"
# Lets the page draw no more frames.
STOP = """() => new Promise((done) => {
  const next = requestAnimationFrame;
  window.requestAnimationFrame = () => next(done);
})"""


def test_a_resting_source_has_the_boards_own_movement_and_music(server, open_link):
    server.begin("Ada", "Grace")
    server.play(lambda state: state["stage"] == "play")
    page = open_link(link(server, "full"), SIZE)
    page.add_init_script(f"({LISTEN})()")
    page.reload()
    page.mouse.click(1, 1)
    eventually(lambda: page.evaluate(PEAK) > 0.005)
    assert page.evaluate("loops") == [pytest.approx(len(samples(shipped(), "play")) / RATE)]
    server.post("/api/output", {"music": 0})
    eventually(lambda: page.evaluate(PEAK) == 0)
    server.post("/api/output", {"music": 100, "effects": 0})
    eventually(lambda: page.evaluate(PEAK) > 0.005)
    assert len(page.evaluate("loops")) == 1  # A fader does not start it again.

    page.evaluate(STOP)
    t = int(page.locator("canvas").get_attribute("data-step")) / STEPS_A_SECOND
    board = Renderer(SIZE, from_disk())
    board.show(server.state("screen"), 0)
    seen = Source(page).picture()
    assert difference(seen, frame_of(board, t)) <= AT_REST < difference(seen, frame_of(board, t + 2))


def test_a_source_that_joins_in_the_middle_of_the_credits_takes_them_up_with_their_music(server, open_link):
    server.post("/api/graphics/on", {"type": "credits", "text": "Host: Sam\n" * 149})
    page = open_link(link(server, "grid"), SIZE)
    page.add_init_script(f"({LISTEN})()")
    page.reload()
    page.mouse.click(1, 1)
    eventually(lambda: page.evaluate("loops") == [pytest.approx(len(samples(shipped(), "credits")) / RATE)])
    assert page.locator("canvas").get_attribute("data-rests") == "false"
    server.post("/api/graphics/off")
    Source(page).comes_to_show(drawn(server.state("screen"), SIZE, "grid"))

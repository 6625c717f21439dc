"""The private names of Engine.IO and Socket.IO that we rely on. A new release that changes one fails here."""

import json
import threading

import gevent
from gevent.pywsgi import WSGIServer
from websocket import ABNF, create_connection

from console.web.application import Application, open_sockets
from console.web.library_internals import emit_at_once
from console.web.routing import LARGEST_BODY
from display.outputs.client import InOrderClient
from scripts.stress.crowd import raw_socket
from tests.servers import eventually


def test_a_message_is_refused_before_it_is_whole_and_a_silent_screen_is_noticed(server):
    flooding = raw_socket(server, {"key": server.key(), "name": "Flooding"})
    silent = raw_socket(server, {"key": server.key(), "name": "Silent"})
    eventually(lambda: len(server.get("/api/screens")["connected"]) == 2)
    # The first part of a message whose end never comes, which only a limit on what has arrived can refuse.
    flooding.send_frame(ABNF.create_frame("x" * 2 * LARGEST_BODY, ABNF.OPCODE_TEXT, fin=0))

    def listed():
        return {screen["name"]: screen["keeping_up"] for screen in server.get("/api/screens")["connected"]}

    eventually(lambda: listed() == {"Silent": False}, seconds=15)
    silent.shutdown()
    flooding.shutdown()


def test_a_screen_that_stops_reading_later_gets_every_event_whole_and_in_order():
    socketio = open_sockets(app := Application({}), ping_every=60)
    joined = []
    socketio.server.on("connect", lambda sid, *_: joined.append(sid))
    server = WSGIServer(("127.0.0.1", 0), app, log=None)
    server.start()
    url, in_thread = (
        f"ws://127.0.0.1:{server.server_port}/socket.io/?EIO=4&transport=websocket",
        gevent.get_hub().threadpool.apply,
    )
    slow = in_thread(create_connection, [url], {"http_no_proxy": ["*"], "skip_utf8_validation": True})
    slow.send("40")
    assert [in_thread(slow.recv)[0] for _ in range(2)] == ["0", "4"]
    gevent.idle()
    # These are more than the buffers hold, so the socket fills part-way through a frame.
    events = [["state", [number, "x" * 1_000_003]] for number in range(24)]
    for number, (event, payload) in enumerate(events):
        emit_at_once(socketio, event, payload, joined)
        if number % 3 == 2:
            gevent.idle()
    heard = in_thread(lambda: [slow.recv() for _ in range(len(events) + 1)])
    assert heard.count("6") == 1  # the empty packet that wakes the writer
    assert [json.loads(packet[2:]) for packet in heard if packet != "6"] == events
    slow.shutdown()
    server.stop()


def test_the_board_hears_one_event_at_a_time(server):
    """The stock client would run each handler in a new thread, where the second could overtake the first."""
    client, heard = InOrderClient(reconnection=False, handle_sigint=False), []
    client.on("state", lambda state: heard.append((state["seq"], threading.current_thread())))
    client.connect(server.url, auth={"key": server.key()}, transports=["websocket"])
    server.begin("Ada", "Grace")
    last = server.play(lambda state: state["stage"] == "play")["seq"]
    eventually(lambda: heard and heard[-1][0] == last)
    client.disconnect()
    numbers, threads = zip(*heard, strict=True)
    assert list(numbers) == sorted(numbers) and len(numbers) > 3
    assert len(set(threads)) == 1

"""The private names of Engine.IO that the server relies on. A new release that changes one fails here."""

from websocket import ABNF

from console.web.routing import LARGEST_BODY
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

"""Shows with a run of show."""

from random import Random

import tomlkit

from games.shows.show import Show
from tests.episodes import show_data

PLAN = {
    "length": "10:00",
    "times": {
        "intro": "1:00",
        "round1": "2:00",
        "round2": "2:00",
        "round3": "2:00",
        "winner": "0:30",
        "bonus": "2:00",
        "closing": "0:30",
    },
    "breaks": [{"after": "round1", "length": "1:30"}, {"after": "winner", "length": "2:00"}],
}


def planned(name="pay-cards", plan=PLAN):
    return Show.model_validate({**show_data(name), "plan": plan})


def plan_show(server, plan=PLAN):
    source = server.get("/api/shows/pay-cards")
    if "[plan]" not in source["text"]:
        server.ask("PUT", "/api/shows/pay-cards", {**source, "text": source["text"] + tomlkit.dumps({"plan": plan})})


class Studio:
    """A planned episode on a `desk`, with a clock that the test winds. A move takes `pace` seconds."""

    def __init__(self, desk, *players, pace=5, plan=PLAN):
        self.desk, self.pace, self.rng = desk, pace, Random(0)
        plan_show(desk, plan)
        desk.begin(*players or ("Ada", "Grace"))
        self.time = self.began = desk.services.on_air.log.first.at
        desk.services.on_air.clock = self

    def now(self):
        return self.time

    def wait(self, seconds):
        """The graphics keep time twice a second, as they do on a server."""
        end = self.time + round(seconds * 1000)
        while self.time < end:
            self.time = min(end, self.time + 500)
            self.desk.services.graphics.keep_time()
        return self.desk

    def until(self, stage, round_id=None):
        state = self.desk.state()
        while state["stage"] != stage or (round_id and state["round"]["id"] != round_id):
            state = self.wait(self.pace).move(**self.rng.choice(state["legal"]))
        return state

    def programme(self):
        return self.desk.get("/api/programme")["programme"]

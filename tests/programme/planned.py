"""Shows with a run of show."""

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

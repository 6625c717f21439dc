"""Moments of a made-up episode, for previewing a show's board."""

from random import Random

from games.engine.computer import advise
from games.engine.entries import move_entry
from games.engine.episode import advance, begin, start_entry
from games.refusal import BadInput
from games.shows.show import Show
from games.views.roles import EpisodeInfo, Person, Views
from games.views.types import Stage, State


def _places(show: Show) -> dict[str, tuple[str, Stage, str | None]]:
    places: dict[str, tuple[str, Stage, str | None]] = {"title": ("Title", "title", None)}
    for key, rules in show.parts():
        if rules is not show.tiebreak:
            place, round_id = "-".join(map(str, key)), rules.numbered(1)[0]
            places[f"{place}/opening"] = (f"{rules.title}: opening", "opening", round_id)
            places[f"{place}/play"] = (f"{rules.title}: in play", "play", round_id)
    places["winner"] = ("The winner", "winner", None)
    if show.plan.breaks:
        places |= {"break": ("A break", "break", None), "recap": ("The recap", "recap", None)}
    return places


def scenes(show: Show) -> dict[str, str]:
    return {key: label for key, (label, _, _) in _places(show).items()}


def sample(show: Show, scene: str, seats: int) -> State:
    if scene not in scenes(show):
        raise BadInput("no_such_scene", f"There is no such scene. Choose from {', '.join(scenes(show))}.")
    _, stage, round_id = _places(show)[scene]
    rng, episode, matching = Random(1), begin(start_entry(show, seats, exhibition=True)), []
    while not episode.game.finished:
        game = episode.game
        if game.stage == stage and round_id in (None, game.round and game.round.id):
            matching.append(episode)
        elif matching:
            break
        episode = advance(episode, move_entry(advise(game, rng)), rng)
    people = [Person(None, f"Player {seat + 1}") for seat in range(seats)]
    return Views(matching[len(matching) * 2 // 3], EpisodeInfo(0, "preview", show, people), 0).public

"""One view of every scene, played through the real rules. The tests, the contact drawing and the benchmark share it."""

import shutil

import pygame

from display.layouts import layout_for
from display.scenes.scene import Situation
from display.themes import SHIPPED
from games.graphics.credits import rolling_time
from games.results.champions import Run
from games.tournaments.bracket import Bracket, Entrant, Played
from games.tournaments.posters import Coverage
from games.tournaments.shape import knockout
from games.views.layouts import LAYOUTS
from games.views.roles import LIVE, Person, standby
from tests.episodes import NAMES, Table, bonus_board, shipped
from tests.programme.planned import planned

HARD_NAMES = [
    *("Zoë O'Neil", "Nguyễn Thị Hoa", "李明", "محمد", "Wolfeschlegelsteinhausenbergerdorffwelch", "Дмитрий Иванов"),
    *("Ελένη Παππά", "שרה כהן", "さくら 田中", "김민준", "Ali علي 2", "María de los Ángeles Fernández-Villaverde"),
]
ROYAL = ["KH", "10S", "QH", "KC", "AH", "JD", "10H", "KS", "JH"]
STOPPED = ["KH", "KS", "QD", "QH", "KC", "10C", "STOP"]
FAME = [
    {"title": title, "rows": [{"name": name, "text": text} for name, text in zip(NAMES[start:], texts, strict=False)]}
    for start, title, texts in (
        (0, "Longest run", ("7 wins", "5 wins", "4 wins", "4 wins", "3 wins")),
        (2, "Biggest run", ("$88,450", "$61,200", "$40,975", "$32,100", "$18,300")),
        (4, "Biggest day", ("$51,350", "$31,125", "$26,000", "$21,450", "$16,200")),
        (6, "Fastest royal flush", ("7 picks", "9 picks", "10 picks")),
    )
]


CREDITS = (
    "Host: Sam Okafor\nProducer: Ines Duarte\nCamera: Lee Park\n\nWith thanks to:\nThe Parents’ Association\nRavi Rao"
)
GRAPHICS = {
    "slate": {"heading": "Brought to you by", "text": "Acme Tools\nBuilding the county since 1962"},
    "bug": {"heading": "Sponsored by", "text": "Acme Tools"},
    "lower_third": {"heading": "Live", "text": "Sam Okafor\nYour host"},
    "qr": {"heading": "Scan to give", "text": "example.org/give", "link": "https://example.org/give"},
    "credits": {"heading": "Thanks for watching", "text": CREDITS, "seconds": rolling_time(CREDITS)},
}


def put_up(played, kind, began=0, **fields):
    blank = {"id": 0, "type": kind, "link": "", "picture": "", "seconds": 0, "segment": "", "began": began}
    return played.enter(kind="graphic", **blank | GRAPHICS[kind] | fields)


def table(names=NAMES[:2], show="pay-cards", seed=3, picks=None, **options):
    """With `picks`, the bonus board is fixed, though the view is not marked as a rehearsal."""
    if picks:
        options |= {"rehearsal": True, "boards": {"bonus": bonus_board(picks)}}
    played = Table(shipped(show), names, seed, **options)
    towns = ("Leeds", "Lagos", "Lisbon", "Osaka")
    played.info.people = [Person(seat + 1, name, towns[seat % 4]) for seat, name in enumerate(names)]
    return played


def public(played, theme="modern", rehearsal=False, **output):
    view = played.views({**LIVE, **output}).public
    return {**view, "show": {**view["show"], "theme": theme}, "episode": {**view["episode"], "rehearsal": rehearsal}}


def steps(played, count):
    for _ in range(count):
        played.step()
    return played


def turn(played, slots):
    for slot in slots:
        played.move("turn", slot=slot)
    return played


def tied(names):
    played = table(names).until("result", "round3")
    first, second = played.game.scores
    return played.rule("adjust", round="round3", seat=1, amount=first - second)


def pay_cards(names):
    played = table(names, run=Run(3, 12_400))
    yield "title", played
    yield "meet", played.step()
    yield "opening", played.step()
    yield "dealt", played.step()
    yield "play", steps(played, 15)
    yield "result", played.until("result")
    played.until("play", "round3")
    while not any("WILD" in player["hand"] for player in played.views().public["players"]) or not any(
        slot.get("pending") for slot in played.views().public["board"]
    ):
        played.step()
    yield "wild", played
    yield "winner", played.until("winner")
    yield "bonus-opening", played.step()
    yield "trump", played.step()
    yield "closing", played.until("closing")
    played = tied(names)
    yield "tiebreak-opening", played.until("opening", "tiebreak")
    yield "tiebreak", steps(played, 2)
    yield "tiebreak-result", played.until("result")
    played = table(names, picks=ROYAL).until("play", "bonus").move("trump", suit="H")
    yield "bonus", turn(played, range(1, len(ROYAL) - 2))
    yield "one-away", turn(played, range(len(ROYAL) - 2, len(ROYAL)))
    yield "royal-flush", turn(played, [len(ROYAL)])
    yield "bonus-result", played.step()
    played = table(names, picks=STOPPED).until("play", "bonus").move("trump", suit="S")
    yield "stop", turn(played, range(1, len(STOPPED) + 1))


def play_or_pay(names):
    played = table(names, "play-or-pay")
    yield "meet", played.step()
    yield "opening", played.step()
    yield "play", steps(played, 60 if len(names) < 6 else 130)
    yield "standings", played.until("result")
    yield "closing", played.until("closing")


def intervals(names):
    played = Table(planned(), names[:2], 3)
    yield "break", played.until("break")
    yield "recap", played.step()
    yield "continued", played.rule("continue")
    yield (
        "play-or-pay-12-recap",
        Table(planned("play-or-pay", {"breaks": [{"after": "deal"}]}).with_deals(2), names).until("recap"),
    )


def coverage(names, size, played, table=2):
    """A tournament after so many matches, each won by its worst seed but one in three."""
    matches, results = knockout(size, min(table, 3), table), []
    entrants = [Entrant(seed, None, 1 if seed == 12 else None) for seed in range(1, size + 1)]
    while len(results) < played and (meeting := Bracket(matches, entrants, results).up_next):
        players = tuple(meeting.players)
        results.append(Played(len(results), meeting.match.number, players, players, 0 if len(results) % 3 else 1))
    named = {at + 1: f"{names[at % len(names)]} {'' if at < len(names) else at}".strip() for at in range(size)}
    winnings = {seed: 125 * (seed % 7) for seed in named}
    return Coverage(1, "Spring Cup", Bracket(matches, entrants, results), named, winnings, shipped().voice())


def tournaments(names):
    """A scene's name, its episode, and what the output is."""
    played = table(names[:2], "heat").until("closing")
    for name, mode, shape in [
        *((f"bracket-{size}", "bracket", (size, done)) for size, done in ((13, 6), (64, 35))),
        ("bracket-tables", "bracket", (40, 3, 6)),
        ("up-next", "up_next", (13, 8)),
        ("up-next-table", "up_next", (40, 3, 6)),
        ("leaderboard", "leaderboard", (13, 99)),
        ("leaderboard-full", "leaderboard", (64, 50)),
        ("trophy", "trophy", (13, 99)),
    ]:
        yield name, played, {"mode": mode, "poster": coverage(names, *shape).poster(mode)}
    heats = coverage(names, 13, 1)
    played.info.tournament = heats.views_of(heats.bracket.results[0])
    yield "heat-closing", played, {}


def every_scene(theme="modern", names=NAMES, rehearsal=False):
    """Pairs of a scene's name and its view."""
    waiting = standby(shipped(), 0, LIVE)
    yield "standby", {**waiting, "show": {**waiting["show"], "theme": theme}}
    for name, played in pay_cards(names[:2]):
        yield name, public(played, theme, rehearsal)
    for count in (3, 12):
        for name, played in play_or_pay(names[:count]):
            yield f"play-or-pay-{count}-{name}", public(played, theme, rehearsal)
    yield "slate", public(put_up(table(names[:2]), "slate"), theme, rehearsal)
    for name, played in intervals(names):
        yield name, public(played, theme, rehearsal) | ({"countdown": 95} if name == "break" else {})
    for mode in ("hold", "hall_of_fame", "test_card"):
        yield mode.replace("_", "-"), public(table(names[:2]), theme, rehearsal, mode=mode, fame=FAME)
    for name, played, output in tournaments(names):
        yield name, public(played, theme, rehearsal, **output)


def shots(view, layout="full", cues=(), seat=0, size=None):
    return layout_for(layout, size or LAYOUTS[layout].size, seat).shots(Situation(view, None, cues))


def pieces(view, layout="full", **options):
    """What the settled picture shows, by name."""
    return {piece.id: piece for piece in shots(view, layout, **options)[-1].pieces if not piece.hidden}


def words(view, layout="full", **options):
    arts = (piece.art for piece in pieces(view, layout, **options).values())
    return [art.arguments[0] for art in arts if art.painter.__name__ in ("label", "headline", "figure", "tag")]


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA" if surface.get_flags() & pygame.SRCALPHA else "RGB")


def hold_the_stage_still(data):
    """Puts a copy of the modern theme in a data folder, with no movement, so that a picture at rest can be compared."""
    shutil.copytree(SHIPPED / "modern", folder := data / "themes" / "modern")
    text = (folder / "theme.toml").read_text(encoding="utf-8")
    (folder / "theme.toml").write_text(text.replace("movement = true", "movement = false"), encoding="utf-8")

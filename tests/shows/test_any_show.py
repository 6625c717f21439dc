"""Shows drawn from the whole range of the settings, edges included."""

from random import Random

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from console.editor.form import Form
from games.engine.practice import preset, presets_for
from games.hands import HAND_KINDS
from games.odds.budget import replay_bound
from games.rounds.royal_flush.consolation import GROUPS
from games.shows.checking import examine
from games.shows.rulebook import rulebook
from games.wording.voice import BLANK
from tests.episodes import NAMES, Table, show_data

amounts = st.sampled_from([0, 0, 1, 5, 1000])
named = {"title": st.just("A round"), "name": st.just("A game")}


def rising(keys):
    return st.lists(amounts, min_size=len(keys), max_size=len(keys)).map(
        lambda pays: dict(zip(keys, sorted(pays), strict=True))
    )


five_cards = named | {
    "starts": st.sampled_from(["champion", "challenger", "leader", "trailer"]),
    "groups": st.lists(st.integers(1, 4), min_size=4, max_size=13),
    "pays": rising(HAND_KINDS),
    "high_hand": amounts,
    "equal_hands": st.sampled_from(["split", "both", "neither"]),
}
strategy = five_cards | {
    "kind": st.just("strategy"),
    "face_up": st.integers(0, 5),
    "turns": st.sampled_from([[2, 2, 1], [5], [1, 1, 1, 1, 1], [1, 4], [3, 2]]),
}
wild = five_cards | {
    "kind": st.just("wild"),
    "groups": st.lists(st.integers(1, 4), min_size=1, max_size=8),
    "wilds": st.integers(0, 10),
    "given_card": st.sampled_from(["opponent", "face_down"]),
}
deals = named | {
    "kind": st.just("play_or_pay"),
    "deals": st.integers(1, 2),
    "play_on": st.booleans(),
    "pay": st.integers(1, 3),
    "ante": amounts,
    "card_left": amounts,
}


@st.composite
def bonuses(draw):
    picks = draw(st.integers(5, 20))
    starts = sorted({5, *draw(st.sets(st.integers(5, picks), max_size=3))})
    ends = [start - 1 for start in starts[1:]] + [picks]
    tiers = [
        {"first_pick": first, "last_pick": last, "pays": 5000 - first} for first, last in zip(starts, ends, strict=True)
    ]
    own = {"stops": st.integers(0, 3), "consolation": rising([*reversed(GROUPS)]), "show_odds": st.booleans()}
    return draw(st.fixed_dictionaries(named | own)) | {"picks": picks, "tiers": tiers}


@st.composite
def shows(draw):
    kinds = draw(st.sampled_from([[strategy, wild], [strategy, wild], [deals]]))
    rounds = draw(st.lists(st.one_of(*map(st.fixed_dictionaries, kinds)), min_size=1, max_size=2))
    chips = st.fixed_dictionaries({"start": amounts, "value": amounts})
    tiebreak = st.fixed_dictionaries(named | {"cards": st.integers(2, 13)})
    return {
        "title": "Any",
        "rounds": [{**each, "id": "ab"[at]} for at, each in enumerate(rounds)],
        "chips": draw(chips if kinds == [deals] else st.none() | chips),
        "tiebreak": None if kinds == [deals] else draw(st.none() | tiebreak),
        "bonus": draw(st.none() | bonuses()),
    }


def on_the_edge(at, **changes):
    data = show_data()
    return {**data, "tiebreak": None, "rounds": [data["rounds"][at] | changes]}


@settings(max_examples=100)
@given(shows(), st.integers(0, 99))
@example(on_the_edge(0, groups=[4, 4, 4, 1]), 0)
@example(on_the_edge(2, groups=[1], wilds=9), 0)
@example(on_the_edge(2, groups=[4, 4], given_card="face_down"), 0)
def test_every_show_that_passes_plays_to_its_end(data, seed):
    show, problems = examine(data)
    assume(not problems)
    rng = Random(seed)
    seats = rng.choice(show.seats)
    table = Table(show, NAMES[:seats], seed)
    while not table.game.finished:
        assert len(table.log) < 5000
        table.move(**rng.choice(table.game.legal))
        view = table.views().operator()
        assert not BLANK.search(view["caption"] + view["crew"]["line"] + view["desk"]["prompt"])
    replays = sum(played.part != "bonus" for played in table.game.rounds) - len(list(show.match(seats)))
    assert sum(table.game.winnings) <= show.upper_bound(seats) + replays * replay_bound(show, seats)
    assert all(chapter.passage.house_rules or chapter.passage.steps for chapter in rulebook(show))
    for key in set(presets_for(show)) - {"tied_match"}:
        staged = preset(show, key, rng, seats)
        rehearsal = Table(show, NAMES[:seats], rehearsal=True, boards=staged.boards)
        for move in staged.moves:
            rehearsal.move(**move)
        assert rehearsal.game.stage == "play"


def places(value):
    """Every table or list within the settings, with each of its keys."""
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def test_any_value_in_any_place_is_answered_with_problems_and_a_form():
    data = show_data() | {"chips": {"start": 1, "value": 1}, "logo": "a.png", "wording": {"card": "{rank}"}}
    rng = Random(0)
    for table, key in list(places(data)):
        right = table[key]
        for table[key] in rng.sample([-1, 1.5, 10**30, "", "x", True, [], [[]], {}, {"x": {}}], 2):
            show, problems = examine(data)
            assert show or all(problem.key and problem.fix for problem in problems)
            assert Form(data, problems, []).tabs()["Rounds"]
        table[key] = right

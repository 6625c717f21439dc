"""Each form is read from its page, something changes in another tab, and then the form is sent as the page would."""

import re
import shutil
import sqlite3
from contextlib import closing
from html import unescape

import pytest

from tests.office.desk import TODAY, Desk

LINE = {"episode": 1, "seat": 0}
DATES = {"number": "7", "tape_date": TODAY}
DAY = {"date": TODAY}
ARRIVAL = {"show": "party", "wins": 1, "total": 0}
ADJUST = {"ruling": "adjust", "episode": 1, "round": "round1", "seat": 0, "amount": 5, "reason": "A recount"}
MERGE = ("POST /api/contestants/3/merge", {"duplicate": 4})
SWAP = ("POST /api/day/1/players", {"contestant": 4, "in_place_of": 3})
PAY = ("POST /api/ledger/pay", {**LINE, "amount": 1})

# The page, the form's request, and what is done meanwhile.
FORMS = {
    "details": ("/contestants/3", ("PUT /api/contestants/3", {"name": "Kate"}), MERGE),
    "merge": ("/contestants/3", ("POST /api/contestants/3/merge", {"duplicate": 2}), MERGE),
    "erase": ("/contestants/1", ("POST /api/contestants/1/erase", None), ("POST /api/rulings", ADJUST)),
    "pay": ("/ledger?q=ada", PAY, PAY),
    "reverse": ("/ledger?q=ada", ("POST /api/ledger/unpay", {**LINE, "payment": 1}), PAY),
    "dates": (
        "/episodes/1",
        ("PUT /api/episodes/1/dates", DATES),
        ("PUT /api/episodes/1/dates", {**DATES, "number": "8"}),
    ),
    "ruling": ("/episodes/1", ("POST /api/rulings", ADJUST), ("POST /api/rulings", ADJUST)),
    "name": ("/episodes/1", ("POST /api/names", {**LINE, "name": "A"}), ("POST /api/names", {**LINE, "name": "B"})),
    "budget": ("/champions", ("POST /api/prize-budget", {"amount": 5}), ("POST /api/prize-budget", {"amount": 6})),
    "withdraw": (
        "/champions",
        ("POST /api/champion/withdraw", {"contestant": 1}),
        ("POST /api/champion/arrive", {"contestant": 1, "wins": 9, "total": 0}),
    ),
    "arrive": (
        "/champions?show=party",
        ("POST /api/champion/arrive", {**ARRIVAL, "contestant": 3}),
        ("POST /api/champion/arrive", {**ARRIVAL, "contestant": 4}),
    ),
    "rebook": ("/day", ("PUT /api/day/1", DATES), ("PUT /api/day/1", {**DATES, "number": "8"})),
    "remove": ("/day", ("DELETE /api/day/1", None), SWAP),
    "add a player": ("/day", ("POST /api/day/1/players", {"contestant": 2}), SWAP),
    "draw one": ("/day", ("POST /api/day/2/draw", None), ("POST /api/day/2/players", {"contestant": 2})),
    "draw": ("/day", ("POST /api/day/draw", DAY), SWAP),
    "earlier": ("/day", ("POST /api/day/3/earlier", None), ("POST /api/day/3/earlier", None)),
    "start": ("/day", ("POST /api/day/1/start", None), SWAP),
    "check out": (
        "/day",
        ("POST /api/day/present", {**DAY, "contestant": 4, "present": False}),
        ("POST /api/day/2/players", {"contestant": 4}),
    ),
}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Ada has beaten Grace and been paid a dollar. Katy is booked for the first of three, and Katie is free."""
    with closing(Desk(tmp_path_factory.mktemp("played"))) as desk:
        desk.services.live.listeners.remove(desk.services.backups.follow)
        desk.episode("Ada", "Grace")
        send(desk, *PAY)
        desk.book(desk.queue(3)[0], desk.add("Katy"))
        desk.add("Katie", hometown="Reno")
        desk.post("/api/day/present/everyone", DAY)
    return desk.data


@pytest.fixture
def desk(played, tmp_path):
    with closing(Desk(shutil.copytree(played, tmp_path / "data"))) as opened:
        opened.services.live.listeners.remove(opened.services.backups.follow)
        yield opened


def send(desk, request, body, revision=None):
    return desk.request(*request.split(), body, headers={"X-Revision": revision} if revision else {})


def revision_on(desk, page, request):
    """That of the page's last form for this request."""
    method, path = request.split()
    forms = re.findall(rf'<form[^>]* data-api="{path}"[^>]*>', unescape(desk.request("GET", page).text))
    *_, form = (form for form in forms if f'data-method="{method}"' in form or "data-method" not in form)
    return re.search(r'data-revision="(\w+)"', form)[1]


def records(desk):
    with closing(sqlite3.connect(desk.database.path)) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize("form", FORMS)
def test_an_old_tab_is_refused_with_the_reason_and_a_reloaded_one_is_not(desk, form):
    page, (request, body), meanwhile = FORMS[form]
    old = revision_on(desk, page, request)
    assert send(desk, *meanwhile).status_code == 200
    before = records(desk)
    error = send(desk, request, body, old).json()["error"]
    assert (error["code"], "changed" in error["message"]) == ("stale", True)
    assert records(desk) == before
    if form not in ("arrive", "draw one", "draw"):  # These have nothing left to do.
        assert send(desk, request, body, revision_on(desk, page, request)).status_code == 200


def test_nothing_sent_from_the_tab_of_a_merged_duplicate_falls_on_the_record_that_was_kept(desk):
    send(desk, *MERGE)
    before = records(desk)
    for request, body in (
        ("PUT /api/contestants/4", {"name": "Katie"}),
        ("POST /api/contestants/4/erase", None),
        ("POST /api/contestants/4/merge", {"duplicate": 2}),
        ("POST /api/contestants/2/merge", {"duplicate": 4}),
        ("POST /api/day/present", {**DAY, "contestant": 4, "present": False}),
    ):
        answer = send(desk, request, body)
        assert (answer.status_code, answer.json()["error"]["code"]) == (409, "merged")
        assert "merged into Katy (contestant 3)" in answer.text
    assert records(desk) == before


def test_revealing_the_cards_does_not_make_the_episodes_own_page_old(desk):
    seen = revision_on(desk, "/episodes/1", "POST /api/rulings")
    desk.post("/api/episodes/1/disclose")
    assert send(desk, "POST /api/rulings", ADJUST, seen).status_code == 200


def test_the_console_starts_the_next_episode_only_with_the_players_that_it_showed(desk):
    seen = desk.upcoming()["revision"]
    desk.post("/api/champion/withdraw", {"contestant": 1})
    assert send(desk, "POST /api/day/1/start", None, seen).json()["error"]["code"] == "stale"

"""Seasons, and a champion's story."""

import gevent

from tests.servers import eventually

HEAT = {"show": "heat"}


def numbers(desk):
    return [line["number"] for line in desk.export("episodes")]


def test_a_new_season_numbers_and_budgets_afresh_and_the_champion_carries_over(desk):
    assert desk.refusal("/api/seasons", HEAT) == (409, "season_empty")
    first = desk.episode("Ada", "Ben", **HEAT)
    desk.post("/api/prize-budget", HEAT | {"amount": 90_000})
    [booking] = desk.queue(**HEAT)
    assert desk.refusal("/api/seasons", HEAT) == (409, "show_queued")
    desk.ask("DELETE", f"/api/day/{booking}")
    assert desk.post("/api/seasons", HEAT) == {"season": 2}
    assert desk.refusal("/api/seasons", HEAT) == (409, "season_empty")  # so a second press does nothing
    second, third = desk.episode("Cy", **HEAT), desk.episode("Di", won_by=1, **HEAT)
    assert numbers(desk) == ["1", "S2-01", "S2-02"]

    now, past, ever = (desk.page(f"/champions?show=heat&season={season}") for season in ("", 1, 0))
    assert f"Won in 2 episodes ${sum(second + third):,} Budget $90,000" in now
    assert f"Won in 1 episode ${sum(first):,} Budget $90,000" in past
    assert f"Won in 3 episodes ${sum(first + second + third):,}" in ever
    assert ["Ben" in page for page in (now, past, ever)] == [False, True, True]
    assert ["Di" in page.partition("Hall of fame")[2].partition("Start season")[0] for page in (now, past, ever)] == [
        True,
        False,
        True,
    ]
    assert f"Ada 2 ${first[0] + second[0]:,} 1 to S2-01 Defeated" in now
    assert f"1. Ada 3 2 ${first[0] + second[0] + third[0]:,}" in ever
    assert ["Ben" in desk.page(f"/ledger?season=heat:{season}") for season in (1, 2)] == [True, False]
    assert desk.download("/api/exports", {"kind": "winnings", "season": "heat:1"}).count(b"\n") == 3
    assert desk.request("GET", "/ledger?season=heat:3").status_code == 404
    board = desk.post("/api/output/standings", HEAT | {"season": 1})["poster"]
    assert (board["title"], [row["name"] for row in board["rows"]]) == ("Pay Cards Heat, season 1", ["Ada", "Ben"])
    hall = desk.post("/api/output/hall-of-fame", HEAT | {"season": 1})["fame"]
    assert "Di" not in str(hall)
    assert desk.refusal("/api/seasons/take-back", HEAT) == (409, "season_begun")
    assert desk.verify() == 3


def test_a_champion_can_retire_with_the_season_and_that_can_be_taken_back(desk):
    desk.episode("Ada", "Ben", **HEAT)
    assert desk.refusal("/api/seasons", HEAT | {"first_number": "1"}) == (409, "number_taken")
    desk.post("/api/seasons", HEAT | {"champion_retires": True, "first_number": "201"})
    assert desk.champion("heat") is None
    assert "Retired undefeated" in desk.page("/champions?show=heat&season=1")
    desk.post("/api/seasons/take-back", HEAT)
    assert desk.champion("heat")["name"] == "Ada"
    desk.post("/api/seasons", HEAT | {"champion_retires": True, "first_number": "201"})
    desk.episode(1, "Cy", **HEAT)
    assert (desk.champion("heat")["wins"], numbers(desk)) == (1, ["1", "201"])


def test_a_contestants_page_tells_their_story_and_the_host_gets_a_true_fact(desk):
    desk.episode("Ada", "Ben")
    desk.episode(2)
    desk.episode("Cy", won_by=1)
    hands = [player["hand_name"] for each in (1, 2, 3) for player in results_of(desk, each)]
    story = desk.page("/contestants/1")
    assert "Runs Pay Cards 1 to 2 Defeated 2 wins" in story
    assert "Opponents Ben Won 2, lost 0 Cy Won 0, lost 1" in story
    assert story.partition("Best hands ")[2].startswith(tuple(hands))
    assert story.partition("Bonus rounds")[2].partition("Appearances")[0].count("Pay Cards") == 2

    desk.begin("Di")
    host = desk.services.access.identify([desk.key("host")], "")

    def fact():
        gevent.sleep(0)
        return desk.services.beat.status(host).get("fact")

    assert eventually(fact) == "One win from the record of 2 in a row."


def results_of(desk, episode):
    """The first seat, at each round's result."""
    recording = desk.recording(episode)
    views = (recording.picture(moment) for moment in recording.kept if moment.episode.game.stage == "result")
    return [view["players"][0] for view in views if view["round"]["part"] == "match"]

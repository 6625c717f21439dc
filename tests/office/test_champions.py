import re

import pytest

from console.office.chart import chart
from tests.office.desk import TODAY, pdf_text


def on_board(desk):
    tables = desk.state("screen")["output"]["fame"]
    return {table["title"]: [(row["name"], row["text"]) for row in table["rows"]] for table in tables}


def test_the_hall_of_fame_on_the_board_follows_undo_rulings_and_names(desk):
    assert desk.refusal("/api/output/hall-of-fame", {}) == (409, "no_fame")
    first, second = desk.episode("Ada", "Grace")[0], desk.episode("Alan")[0]
    desk.post("/api/output/hall-of-fame", {})
    assert on_board(desk)["Longest run"] == [("Ada", "2 wins")]
    assert on_board(desk)["Biggest run"] == [("Ada", f"${first + second:,}")]
    assert on_board(desk)["Biggest day"][0] == ("Ada", f"${max(first, second):,}")
    desk.move("undo")
    assert on_board(desk)["Biggest run"] == [("Ada", f"${first:,}")]
    desk.move("redo")
    desk.rule("void", episode=1)
    desk.post("/api/names", {"seat": 0, "name": "Ada B"})
    assert on_board(desk)["Biggest run"] == [("Ada B", f"${second:,}")]


def test_the_fastest_royal_flush(desk):
    desk.begin("Ada", "Grace")
    desk.play(lambda state: state["stage"] == "play" and state["round"]["id"] == "bonus")
    winner = desk.move("trump", suit="H")["turn"]
    cards = desk.services.on_air.log.episode.deals[-1].cards
    suit = next(suit for suit in "SHDC" if "A" + suit in cards)
    for card in (next(card for card in cards if card[-1] != suit and card != "STOP"), *cards):
        if desk.state()["stage"] == "play" and (card[-1] == suit or not desk.state()["players"][winner]["hand"]):
            desk.move("turn", slot=cards.index(card) + 1)
    desk.play()
    desk.post("/api/output/hall-of-fame", {})
    assert on_board(desk)["Fastest royal flush"] == [(["Ada", "Grace"][winner], "6 picks")]
    assert desk.verify() == 1
    suit_name = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}[suit]
    for paper in (desk.page("/episodes/1"), pdf_text(desk.download("/api/episodes/1/statements"))):
        assert f": {suit_name}, on pick 6, with hearts as trump" in paper
    desk.rule("void")
    assert on_board(desk)["Fastest royal flush"] == []


def test_an_air_date_keeps_later_and_undated_results_secret(desk):
    won, _ = desk.episode(desk.add("Augusta", on_air_name="Ada", notes="Private"), "Grace")
    desk.episode("Later", won_by=1)
    desk.episode("Undated", won_by=1)
    desk.post("/api/champion/withdraw", {"contestant": desk.champion()["id"]})
    for episode, airs in ((1, "2999-01-01"), (2, "2999-01-02")):
        desk.ask("PUT", f"/api/episodes/{episode}/dates", {"number": "", "tape_date": TODAY, "air_date": airs})
    desk.post("/api/output/hall-of-fame", {"aired_by": "2999-01-01"})
    page = desk.page("/champions?aired_by=2999-01-01")
    assert f"Reigning champion of Pay Cards Ada Wins 1 Run total ${won:,}" in page
    exports = [desk.export(kind, "2999-01-01") for kind in ("contestants", "episodes", "winnings", "totals")]
    for published in map(str, (page, on_board(desk), *exports)):
        assert "Ada" in published
        assert not [secret for secret in ("Later", "Undated", "Augusta", "Private") if secret in published]


def test_a_false_start_and_a_later_change_of_champion_are_not_published(desk):
    def airs(episode, day):
        desk.ask("PUT", f"/api/episodes/{episode}/dates", {"number": "", "tape_date": TODAY, "air_date": day})

    desk.episode("Ada", "Grace")
    desk.post("/api/champion/withdraw", {"contestant": 1})
    desk.post("/api/champion/arrive", {"contestant": desk.add("Hoa"), "wins": 3, "total": 9000})
    desk.begin("Alan")
    desk.rule("abandon")
    desk.episode("Mary")
    for episode, day in enumerate(("2999-01-01", "2999-01-01", "2999-01-02"), 1):
        airs(episode, day)
    assert "Hoa" not in str([desk.page("/champions?aired_by=2999-01-01"), desk.export("episodes", "2999-01-01")])
    assert "Reigning champion of Pay Cards Hoa Wins 4" in desk.page("/champions?aired_by=2999-01-02")


def test_the_hall_of_fame_leaves_out_whoever_is_erased(desk):
    desk.episode("Ada", "Grace")
    desk.episode("Alan", won_by=1)
    desk.post("/api/output/hall-of-fame", {})
    desk.post("/api/contestants/1/erase")
    assert on_board(desk)["Longest run"] == [("Alan", "1 win")]
    assert "Erased" not in str(on_board(desk))


def test_shows_that_share_a_title_are_told_apart(desk):
    desk.own_show("euros", r'^currency = "USD"', 'currency = "EUR"')
    desk.episode("Ada", "Grace")
    for path in ("/day", "/episodes", "/champions"):
        assert all(f"Pay Cards ({name})" in desk.page(path) for name in ("euros", "pay-cards"))


def test_a_champion_arrives_with_a_run_and_withdraws(desk):
    ada = desk.add("Ada")
    desk.post("/api/champion/arrive", {"contestant": ada, "wins": 3, "total": 9000})
    desk.begin("Grace")
    assert desk.refusal("/api/champion/withdraw", {"contestant": ada}) == (409, "episode_on_air")
    won = desk.play_won_by(0)["players"][0]["money"]
    champion = desk.champion()
    assert (champion["wins"], champion["total"]) == (4, 9000 + won)
    assert desk.export("contestants")[0]["winnings_USD"] == str(won)
    desk.post("/api/champion/withdraw", {"contestant": ada})
    assert desk.champion() is None
    assert "Withdrew" in desk.page("/champions")
    assert desk.refusal("/api/champion/take-back", {"change": 1}) == (409, "not_last_change")
    desk.post("/api/champion/take-back", {"change": 2})
    assert desk.champion() == champion


def test_winnings_are_charted_against_the_budget(desk):
    spent = sum(desk.episode("Ada", "Grace"))
    desk.post("/api/prize-budget", {"amount": 1000})
    assert f"${spent:,} Budget $1,000 Over budget by ${spent - 1000:,}" in desk.page("/champions")
    desk.post("/api/prize-budget", {"amount": 1000, "since": "2999-01-01"})
    assert "Left $1,000" in desk.page("/champions")


def test_the_chart_is_a_running_total_on_a_round_scale():
    drawn = chart([("2027-01-01", 100), ("2027-01-02", 200)], 400)
    assert (drawn.points, drawn.budget, drawn.left) == ("0.00,100.0 50.00,75.0 100.00,25.0", 0, 100)
    assert len(chart([("2027-01-01", 7)] * 26_000, 0).points.split()) <= 201


def test_the_charts_marks_never_repeat():
    def marks(*days):
        return [row[2] for _, row in chart([(day, 1, number) for number, day in enumerate(days, 1)], 0).marks]

    assert [marks(*days) for days in ("", "a", "aa", "aaaaa")] == [[], [1], [1, 2], [1, 3, 5]]
    assert [marks(*days) for days in ("ab", "aaab", "abbc")] == [[1, 2], [1, 4], [1, 2, 4]]


def test_a_win_made_as_champion_continues_a_run_that_a_reinstatement_takes_to_the_limit(desk):
    desk.episode("Ada", "Ben", show="party")
    desk.episode("Cy", show="party")
    desk.rule("void")
    desk.episode("Di", show="party")
    desk.episode("Ed", show="party")
    desk.rule("reinstate", episode=2)
    assert desk.champion("party") is None
    assert desk.services.on_air.log.episode.run.wins == 3
    assert re.search(r"Ended Ada 4 [\d,]+ points 1 to 4 Retired undefeated", desk.page("/champions?show=party"))
    desk.episode(1, "Fay", show="party")
    assert desk.champion("party")["wins"] == 1


def test_only_a_champion_who_played_is_defeated(desk):
    desk.own_show("pay-cards", r"^win_limit = 0", "win_limit = 2")
    desk.episode("Ada", "Ben")
    desk.episode("Cy")
    desk.episode("Di", "Ed")
    desk.episode("Fay", won_by=1)
    desk.rule("void", episode=2)
    assert re.search(r"Di 1 \S+ 3 Defeated Ada 1 \S+ 1 Championship vacated", desk.page("/champions"))


def test_a_void_cannot_hand_the_championship_back_to_someone_erased(desk):
    desk.episode("Hal", "Ivy")
    desk.episode("Jo", won_by=1)
    desk.post("/api/contestants/1/erase")
    desk.rule("void")
    assert desk.champion() is None
    assert "The championship is vacant" in desk.page("/champions")
    assert [player["name"] for player in desk.begin("Kim", "Lee")["players"]] == ["Kim", "Lee"]


@pytest.mark.parametrize(("limit", "ended"), [(0, "Championship vacated"), (1, "Retired")])
def test_erasing_a_champion_is_not_recorded_as_their_withdrawal(desk, limit, ended):
    desk.episode("Hal", "Ivy")
    desk.own_show("pay-cards", r"^win_limit = 0", f"win_limit = {limit}")
    desk.post("/api/contestants/1/erase")
    assert desk.champion() is None
    assert f"1 {ended}" in desk.page("/champions")
    desk.episode("Kim", "Lee")
    assert f"1 {ended}" in desk.page("/champions")


def test_the_board_keeps_its_cut_off_until_another_is_chosen(desk):
    desk.episode("Ada", "Grace")
    desk.episode("Alan")
    desk.ask("PUT", "/api/episodes/1/dates", {"number": "", "tape_date": TODAY, "air_date": "2999-01-01"})
    desk.post("/api/output/hall-of-fame", {"aired_by": "2999-01-01"})
    desk.post("/api/output/hall-of-fame", {"show": "pay-cards"})
    assert on_board(desk)["Longest run"] == [("Ada", "1 win")]
    assert "it shows only what has aired by 1 Jan 2999" in desk.page("/champions")
    desk.post("/api/output/hall-of-fame", {"aired_by": None})
    assert on_board(desk)["Longest run"] == [("Ada", "2 wins")]
    assert "it shows everything, aired or not" in desk.page("/champions")


def test_a_removed_show_keeps_its_champions(desk):
    desk.own_show("gone", r'^title = "Pay Cards"', 'title = "Gone Cards"')
    desk.episode("Ada", "Grace", show="gone")
    (desk.data / "shows" / "gone.toml").unlink()
    assert "Reigning champion of Gone Cards Ada" in desk.page("/champions?show=gone")
    desk.post("/api/output/hall-of-fame", {"show": "gone"})
    assert desk.request("GET", "/champions?show=never").status_code == 404


def test_each_currency_has_its_chart_and_amounts_are_written_one_way(desk):
    dollars = sum(desk.episode("Ada", "Grace"))
    desk.post("/api/prize-budget", {"amount": 90_000})
    desk.own_show("pay-cards", r'^currency = "USD".*\nlocale = "en_US"', 'currency = "EUR"\nlocale = "de_DE"')
    euros = sum(desk.episode("Alan"))
    page = desk.page("/champions")
    assert f"Won in 1 episode {euros:,} €".replace(",", ".") in page
    assert f"in USD Won in 1 episode {dollars:,} $ Budget 90,000 $".replace(",", ".") in page
    assert not re.search(r"[$€]\d", page)


def test_chips_with_no_value_are_shown_as_no_money(desk):
    desk.begin("Ada", "Grace", "Alan", show="play-or-pay")
    desk.play()
    for path in ("/champions?show=play-or-pay", "/episodes"):
        assert "1 win" in desk.page(path)
        assert "$" not in desk.page(path)


def test_the_board_leaves_out_whatever_airs_after_the_episode_on_air(desk):
    def airs(episode, day):
        desk.ask("PUT", f"/api/episodes/{episode}/dates", {"number": "", "tape_date": TODAY, "air_date": day})

    def names():
        desk.post("/api/output/hall-of-fame", {})
        return sorted(name for name, _ in on_board(desk)["Longest run"])

    desk.episode("Ada", "Grace")
    desk.episode("Later", won_by=1)
    airs(1, "2999-01-01")
    airs(2, "2999-01-03")
    desk.begin("Alan")
    airs(3, "2999-01-02")
    assert names() == ["Ada"]
    assert "Later" not in str(on_board(desk))
    desk.post("/api/output/hall-of-fame", {"aired_by": None})
    assert names() == ["Ada", "Later"]
    desk.rule("abandon")
    desk.begin("Kim", "Lee", rehearsal=True)
    assert desk.refusal("/api/output/hall-of-fame", {}) == (409, "no_fame")


@pytest.mark.parametrize("role", ["host", "screen", "seat"])
def test_a_lower_key_reads_only_the_champion_of_the_show_on_air(desk, role):
    desk.episode("Unaired", "Grace")
    desk.begin("Kim", "Lee", "Kofi", show="play-or-pay", rehearsal=True)
    key = desk.services.access.keys.seat(0, desk.services.on_air.log.first.hash) if role == "seat" else desk.key(role)
    assert desk.refusal("/api/champion?show=pay-cards", method="GET", key=key) == (403, "forbidden")
    for path in ("/api/champion", "/api/champion?show=play-or-pay"):
        assert desk.get(path, key=key) == {"champion": None}
    assert desk.champion()["name"] == "Unaired"

import re
from datetime import date, timedelta
from unicodedata import category

import pytest
from babel import Locale
from babel.localedata import locale_identifiers
from babel.numbers import get_territory_currencies
from bidi import get_display
from fontTools.ttLib import TTFont

from bench.records import fill
from exports.pdf.direction import ltr
from games.refusal import BadInput
from games.results.accounts import statement
from games.wording.money import POINTS, money_text
from show_configs.fonts import FALLBACKS, font_file
from tests.browsers import PHONE, serious_findings
from tests.episodes import NAMES, Table, shipped
from tests.office.desk import TODAY, pdf_text


def winners_line(desk):
    line = desk.export("winnings")[0]
    return line["payment"], int(line["balance"])


def test_a_payment_stands_and_a_later_ruling_shows_as_a_balance(desk):
    won, _ = desk.episode("Ada", "Grace")
    place = {"episode": 1, "seat": 0}
    assert winners_line(desk) == ("unpaid", won)
    assert desk.refusal("/api/ledger/pay", {**place, "amount": won + 1}) == (409, "balance_changed")
    desk.post("/api/ledger/pay", {**place, "amount": won})
    assert desk.refusal("/api/ledger/pay", {**place, "amount": won}) == (409, "nothing_due")
    desk.rule("adjust", round="round1", seat=0, amount=75)
    assert winners_line(desk) == ("underpaid", 75)
    desk.rule("void")
    assert winners_line(desk) == ("overpaid", -won)
    assert f"Overpaid ${won:,}" in desk.page("/ledger")
    desk.post("/api/ledger/pay", {**place, "amount": -won})
    assert winners_line(desk) == ("nothing due", 0)
    desk.rule("reinstate")
    desk.post("/api/ledger/unpay", {**place, "paid": 0})
    assert winners_line(desk) == ("underpaid", 75)
    assert desk.verify() == 1


def test_totals_are_per_person_year_and_currency(desk):
    desk.own_show("euros", r'^currency = "USD"', 'currency = "EUR"')
    dollars, _ = desk.episode("Ada", "Grace")
    euros, _ = desk.episode(1, 2, show="euros")
    desk.ask("PUT", "/api/episodes/1/dates", {"number": "1", "tape_date": "2020-12-31"})
    desk.post("/api/ledger/pay", {"episode": 1, "seat": 0, "amount": dollars, "paid_on": "2021-01-04"})
    totals = [row for row in desk.export("totals") if row["name"] == "Ada"]
    assert [(row["year"], row["currency"], int(row["winnings"]), int(row["paid"])) for row in totals] == [
        ("2020", "USD", dollars, 0),
        ("2021", "USD", 0, dollars),
        (TODAY[:4], "EUR", euros, 0),
    ]
    assert f"Ada 0 $0 $0 ${dollars:,}" in desk.page("/ledger/totals?year=2021")
    assert f"€{euros:,} and ${dollars:,}" in desk.page("/contestants/1")


def test_rehearsals_computers_and_chips_are_never_money(desk):
    _, won = desk.episode({"computer": True}, "Ada", won_by=1)
    desk.begin(1, "Grace", "Alan", show="play-or-pay")
    desk.play()
    desk.episode(1, 2, rehearsal=True)
    assert sum(int(line["winnings"]) for line in desk.export("winnings")) == won
    assert [row["total"] for row in desk.export("episodes")] == [str(won), "0"]
    assert f"Won ${won:,} Paid $0" in desk.page("/ledger")
    assert desk.refusal("/api/ledger/pay", {"episode": 3, "seat": 0, "amount": 1}) == (404, "not_in_ledger")
    assert desk.verify() == 3


def test_points_are_never_owed(desk):
    won, _ = desk.episode("Ada", "Grace", show="party")
    page = desk.page("/ledger")
    assert f"{won:,} points Nothing due" in page
    assert not [words for words in ("Still to pay", "Mark paid") if words in page]
    assert "Ada" not in desk.page("/ledger?status=open")
    assert "Unpaid" not in desk.page("/episodes/1")
    assert winners_line(desk) == ("nothing due", 0)
    assert desk.export("totals")[0]["balance"] == "0"
    assert desk.refusal("/api/ledger/pay", {"episode": 1, "seat": 0, "amount": won}) == (409, "nothing_due")


def test_the_ledger_fits_a_phone(servers, visit, tmp_path):
    fill(tmp_path / "filled", 2)
    page = visit(servers(data=tmp_path / "filled"), "/ledger", size=PHONE)
    assert page.get_by_role("region", name="Ledger").evaluate("box => box.scrollWidth - box.clientWidth") == 0
    assert page.get_by_role("button", name="Mark paid").first.is_visible()
    assert serious_findings(page) == []


@pytest.mark.parametrize(("show", "seats"), [("pay-cards", 2), ("play-or-pay", 4)])
@pytest.mark.parametrize("seed", range(4))
def test_a_statements_lines_add_up_to_the_score(show, seats, seed):
    table = Table(shipped(show), NAMES[:seats], seed).until("result")
    game = table.rule("adjust", round=table.game.round.id, seat=1, amount=7).until("closing").game
    for seat in range(seats):
        lines = statement(game, seat, table.info.voice).lines
        assert sum(int(line.amount.strip("$ chips").replace(",", "")) for line in lines) == game.scores[seat]


def test_names_in_any_script_are_on_the_statements(desk):
    names = ["Zoë O'Neil", "Nguyễn Thị Hoa", "李明", "محمد", "W" * 40]
    desk.begin(*names, "ሰላም", show="play-or-pay")
    desk.play()
    text = pdf_text(desk.download("/api/episodes/1/statements"))
    assert text.count("Contestant’s signature") == 6
    assert all(set(name) <= set(text) for name in names)
    assert "I, Nguyễn Thị Hoa, agree" in text
    assert "I, Selam, agree" in text


def test_namesakes_are_told_apart_before_a_payment(desk):
    desk.episode(desk.add("Ada", hometown="Cork"), desk.add("Ada"))
    assert "to Ada ( Cork , contestant 1), for" in desk.page("/ledger")


@pytest.mark.parametrize("name", ["דוד בן-גוריון", "ג'ורג' לוי", "ג'ורג'", "م. علي"])
def test_a_right_to_left_name_is_set_as_it_is_when_alone(name):
    shown = re.sub("[\u200e\u200f]", "", get_display(ltr(f"{name}, משה won $50")))
    assert shown == f"{get_display(name)}, {get_display('משה')} won $50"


def test_every_locales_money_is_in_the_fonts():
    drawn = {letter for name in FALLBACKS for letter in TTFont(font_file(name), fontNumber=0).getBestCmap()}
    for locale in locale_identifiers():
        own = get_territory_currencies(Locale.parse(locale).territory or "US")
        for currency in (*own, "EUR", POINTS):
            text = money_text(-1_234_567, currency, locale)
            assert all(ord(letter) in drawn or category(letter) == "Cf" for letter in text), (locale, text)
    assert money_text(2500, "BDT", "bn_BD").split() == ["2,500", "BDT"]
    assert money_text(2500, "LKR", "si_LK").split() == ["LKR", "2,500"]


def pay(desk, amount, reference="", **fields):
    return desk.post("/api/ledger/pay", {"episode": 1, "seat": 0, "amount": amount, "reference": reference, **fields})


def payments(desk, **scope):
    return [(row["kind"], int(row["amount"]), row["reference"]) for row in desk.export("payments", **scope)]


def test_money_that_came_back_from_a_voided_episode_stays_in_the_ledger(desk):
    won, _ = desk.episode("Ada", "Grace")
    pay(desk, won, "Cheque 1041")
    desk.rule("void")
    pay(desk, -won, "Refund 7")
    page = desk.page("/ledger")
    assert f"Payment 1 · Cheque 1041 ${won:,}" in page
    assert f"Return 2 · Refund 7 -${won:,}" in page
    assert "Cheque 1041" in desk.page("/ledger?status=paid")
    (line,) = desk.export("winnings")
    assert (line["result"], line["paid"], line["reference"]) == ("voided", "0", "Cheque 1041; Refund 7 (returned)")
    assert payments(desk) == [("payment", won, "Cheque 1041"), ("return", -won, "Refund 7")]
    assert desk.refusal("/api/ledger/unpay", {"episode": 1, "seat": 0, "payment": 1}) == (409, "returned_since")
    desk.post("/api/ledger/unpay", {"episode": 1, "seat": 0, "payment": 2})
    assert winners_line(desk) == ("overpaid", -won)
    assert desk.verify() == 1


def test_each_part_payment_keeps_its_date_and_reference_and_a_mistake_is_reversed(desk):
    won, _ = desk.episode("Ada", "Grace")
    desk.ask("PUT", "/api/episodes/1/dates", {"number": "1", "tape_date": "2020-12-01"})
    pay(desk, 1000, "Cheque 1", paid_on="2020-12-30")
    assert winners_line(desk) == ("underpaid", won - 1000)
    pay(desk, won - 1000, "Cheque 2", paid_on="2021-01-04")
    assert "30 Dec 2020 · Payment 1 · Cheque 1 $1,000" in desk.page("/ledger")
    assert desk.export("winnings")[0]["reference"] == "Cheque 1; Cheque 2"
    mistake = {"episode": 1, "seat": 0, "payment": 1, "reason": "Never sent"}
    desk.post("/api/ledger/unpay", mistake)
    assert desk.refusal("/api/ledger/unpay", mistake) == (409, "balance_changed")
    assert desk.refusal("/api/ledger/unpay", {**mistake, "payment": 3}) == (409, "balance_changed")
    assert winners_line(desk) == ("underpaid", 1000)
    assert desk.export("winnings")[0]["reference"] == "Cheque 1 (reversed); Cheque 2"
    assert payments(desk, year=2020) == [("payment", 1000, "Cheque 1"), ("reversal", -1000, "Never sent")]
    assert payments(desk, year=2021) == [("payment", won - 1000, "Cheque 2")]
    for year, paid in ((2020, 0), (2021, won - 1000)):
        rows = desk.export("totals", year=year)
        assert ({row["year"] for row in rows}, int(rows[0]["paid"])) == ({str(year)}, paid)
    assert desk.export("winnings", year=2021) == desk.export("episodes", year=2021) == []
    assert 'name="year" type="number" value="2021"' in desk.request("GET", "/ledger/totals?year=2021").text
    exported = desk.download("/api/exports", {"kind": "totals", "year": 2021}).decode()
    assert [row[:4] for row in exported.splitlines()[1:]] == ["2021"]
    assert desk.verify() == 1


def test_a_payment_is_within_the_balance_and_between_the_taping_and_today(desk):
    won, _ = desk.episode("Ada", "Grace")
    place = {"episode": 1, "seat": 0, "amount": won}
    yesterday, tomorrow = (str(date.today() + timedelta(days=days)) for days in (-1, 1))
    assert desk.refusal("/api/ledger/pay", {**place, "paid_on": yesterday}) == (422, "paid_before_taping")
    assert desk.refusal("/api/ledger/pay", {**place, "paid_on": tomorrow}) == (422, "paid_in_future")
    assert desk.refusal("/api/ledger/pay", {**place, "amount": -1}) == (409, "balance_changed")
    assert desk.refusal("/api/ledger/pay", {**place, "amount": 0}) == (422, "malformed")
    assert payments(desk) == []
    desk.ask("PUT", "/api/episodes/1/dates", {"number": "1", "tape_date": yesterday})
    pay(desk, won, paid_on=yesterday)
    later = {"number": "1", "tape_date": TODAY}
    assert desk.refusal("/api/episodes/1/dates", later, "PUT") == (422, "paid_before_taping")
    with pytest.raises(BadInput, match="private"):
        desk.export("payments", TODAY)

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from games.refusal import Refusal
from tests.office.desk import TODAY, Desk, pdf_text

FIRST_FORMAT = Path(__file__).parents[1] / "formats" / "0001" / "paycards.db"
REINSTATE = {"ruling": "reinstate", "episode": 1, "reason": "On appeal"}


def numbers(desk):
    return [row["number"] for row in desk.export("episodes")]


def renumber(number):
    return {"number": number, "tape_date": TODAY}


def test_the_first_real_episode_is_number_1_everywhere_whatever_came_before(desk):
    for _ in range(3):
        desk.begin("Ada", "Grace", rehearsal=True)
    desk.episode("Ada", "Grace")
    desk.post("/api/ledger/pay", {"episode": 4, "seat": 0, "amount": 1})
    for path in ("/episodes", "/episodes/4", "/episodes/4/edit", "/ledger", "/contestants/1", "/episodes?q=1"):
        assert set(re.findall(r"Pay Cards (#?\d+)", desk.page(path))) == {"1"}, path
    assert re.search(r"Ada 1 \S+ 1 Reigning", desk.page("/champions"))
    assert {row["number"] for kind in ("episodes", "winnings", "payments") for row in desk.export(kind)} == {"1"}
    for paper in ("statements", "report"):
        job = desk.post(f"/api/episodes/4/{paper}", {})["id"]
        assert "Pay Cards · Episode 1 " in pdf_text(desk.request("GET", f"/api/jobs/{job}/file").content)
        assert desk.get(f"/api/jobs/{job}")["result"]["file"] == f"pay-cards-1-{paper}.pdf"
    with desk.database.write() as connection:
        connection.exec_driver_sql("UPDATE episodes SET paid_out = 0")
    with pytest.raises(Refusal, match=r"Episode 1 \(record 4\) is off"):
        desk.verify()
    recording = desk.recording(4)
    assert (recording.file_stem, recording.title) == ("pay-cards-1", "Pay Cards, episode 1")


def test_each_show_counts_for_itself_past_what_is_queued_and_a_false_start_uses_no_number(desk):
    desk.begin("Ada", "Grace")
    desk.rule("abandon")
    desk.episode("Ada", "Grace")
    desk.begin("Kim", "Lee", show="party")
    desk.rule("void")
    desk.queue(2, number="S2-09")
    desk.begin("Alan")
    assert numbers(desk) == ["1", "1", "1", "S2-11"]
    assert 'name="number" type="text" value="S2-12"' in desk.request("GET", "/day").text


def test_two_episodes_cannot_share_a_number(desk):
    desk.episode("Ada", "Grace")
    (booking,) = desk.queue(number="S1")
    desk.begin("Alan")
    for taken in ("1", "#1", "s1"):
        assert desk.refusal("/api/episodes/2/dates", renumber(taken), "PUT") == (409, "number_taken")
        assert desk.refusal("/api/day", renumber(taken)) == (409, "number_taken")
    assert desk.refusal(f"/api/day/{booking}", renumber("1"), "PUT") == (409, "number_taken")
    desk.ask("PUT", "/api/episodes/1/dates", renumber(""))
    assert numbers(desk) == ["1", "S2"]


def test_a_renumbered_episode_takes_its_booking_with_it(desk):
    desk.book(*desk.queue(), desk.add("Ada"), desk.add("Grace"))
    desk.post("/api/day/1/start")
    desk.ask("PUT", "/api/episodes/1/dates", renumber("200"))
    desk.rule("abandon")
    assert desk.upcoming()["number"] == "200"


def test_an_episode_and_its_retake_from_the_console_cannot_both_pay(desk):
    desk.episode("Ada", "Grace")
    desk.rule("void")
    desk.episode(2, 1)
    assert numbers(desk) == ["1", "1"]
    assert desk.refusal("/api/rulings", REINSTATE) == (409, "number_taken")
    assert {row["episode"] for row in desk.export("winnings")} == {"2"}


def test_an_episode_and_its_retake_from_a_new_booking_cannot_both_pay(desk):
    players = desk.add("Ada"), desk.add("Grace")
    desk.book(*desk.queue(), *players)
    desk.post("/api/day/1/start")
    desk.play()
    desk.rule("void")
    desk.ask("DELETE", "/api/day/1")
    desk.book(*desk.queue(), *players)
    assert desk.refusal("/api/rulings", REINSTATE) == (409, "number_taken")
    assert desk.refusal("/api/moves", {"move": "undo"}) == (409, "number_taken")
    desk.post("/api/day/2/start")
    assert desk.refusal("/api/rulings", REINSTATE) == (409, "number_taken")


def test_episodes_from_the_first_release_keep_the_numbers_on_their_paperwork(tmp_path):
    shutil.copy(FIRST_FORMAT, tmp_path)
    with closing(sqlite3.connect(tmp_path / "paycards.db")) as connection, connection:
        connection.execute("UPDATE episodes SET number = '4' WHERE id = 5")
    with closing(Desk(tmp_path)) as desk:
        assert numbers(desk) == ["101", "2", "3", "#4", "4"]
        # The backup made before the upgrade is in the first release's format.
        (backup,) = (tmp_path / "backups").glob("*-upgrade.paycards")
        winnings = desk.export("winnings")
        desk.rule("abandon")
        assert desk.request("POST", "/api/restore", data=backup.read_bytes()).status_code == 200
        assert (numbers(desk), desk.export("winnings")) == (["101", "2", "3", "#4", "4"], winnings)
        assert [row["reference"] for row in desk.export("payments")] == ["Cheque 1"]
        assert desk.verify() == 5

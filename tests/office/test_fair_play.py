import hashlib
import re
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import orjson
import pytest

from bench.records import fill
from games.engine.audit import audited
from games.refusal import Refusal
from games.rounds.base.play import Seating
from models.database.file import Database
from models.episodes.log import StoredEntry
from models.office.verify import verify_records
from tests.episodes import Table, shipped
from tests.office.desk import pdf_text
from tests.servers import paycards


def salts(desk):
    return [deal.salt for deal in desk.services.on_air.log.episode.deals]


def everything_shown(desk):
    pages = [desk.request("GET", path).text for path in ("/episodes/1", "/api/episodes/1/log", "/episodes")]
    return str([pages, desk.export("episodes"), desk.export("winnings")])


def test_no_salt_is_shown_until_the_episode_is_finished_and_disclosed(desk):
    desk.begin("Ada", "Grace")
    fingerprint = desk.play(lambda state: state["stage"] == "opening")["desk"]["fingerprint"]
    assert fingerprint in desk.page("/episodes/1")
    assert desk.refusal("/api/episodes/1/report") == (409, "episode_unfinished")
    assert salts(desk)[0] not in everything_shown(desk)
    desk.play()
    assert not [salt for salt in salts(desk) if salt in everything_shown(desk)]

    report = pdf_text(desk.download("/api/episodes/1/report"))
    desk.post("/api/episodes/1/disclose")
    assert [told["kind"] for told in desk.get("/api/episodes/1/log")].count("disclosure") == 1
    assert desk.services.on_air.log.last.hash in report
    assert all(salt in desk.page("/episodes/1") for salt in salts(desk))
    printed = re.findall(r"([0-9a-f]{64}) ([0-9a-f]{32} /(?: (?:[0-9JQKA]+[SHDC]?|WILD|STOP|/|up)(?= ))+)", report)
    assert (len(printed), printed[0][0]) == (len(salts(desk)), fingerprint)
    assert all(hashlib.sha256(line.encode()).hexdigest() == promised for promised, line in printed)

    while desk.state()["stage"] != "play":
        desk.move("undo", cards="same")
    assert desk.state()["legal"] == []
    assert not [salt for salt in salts(desk) if salt in everything_shown(desk)]
    assert desk.verify() == 1


def test_a_play_or_pay_hand_is_not_on_the_page_while_it_is_played(desk):
    desk.begin("Ada", "Grace", "Alan", show="play-or-pay")
    desk.play(lambda state: state["stage"] == "play")
    assert not re.search(r"\b(10|[2-9JQKA])[SHDC]\b", desk.request("GET", "/episodes/1").text)


@pytest.mark.parametrize("seed", range(12))
def test_an_honest_log_passes_the_audit_whatever_was_undone_or_ruled(seed):
    table, rng = Table(seed=seed), Random(seed)
    for _ in range(250):
        played = table.game.rounds and rng.choice(table.game.rounds).id
        try:
            if table.episode.legal and rng.random() < 0.8:
                table.step()
            elif rng.random() < 0.85 or not played:
                table.move(rng.choice(["undo", "undo", "redo"]), cards=rng.choice(["same", "reshuffle"]))
            else:
                kind = rng.choice(["adjust", "adjust", "replay"])
                table.rule(kind, round=played, seat=rng.randrange(2), amount=900, prize_stands=True)
        except Refusal:
            continue
    episode = None
    for entry in orjson.loads(orjson.dumps(table.log)):
        episode = audited(episode, entry)
    assert episode.game.scores == table.game.scores


@pytest.fixture
def records(tmp_path):
    fill(tmp_path, 3)
    with closing(sqlite3.connect(tmp_path / "paycards.db", isolation_level=None)) as connection:
        yield connection


def complaint(data):
    with closing(Database(data)) as database, pytest.raises(Refusal) as refused:
        verify_records(database)
    return refused.value.message


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (
            "UPDATE entries SET at = at + 1 WHERE episode_id = 2 AND number > 6",
            "Episode 2, entry 7, is off: it does not",
        ),
        ("DELETE FROM entries WHERE episode_id = 2 AND number = 9", "Episode 2, entry 9, is off: it is missing"),
        ("DELETE FROM entries WHERE episode_id = 3 AND number >= 40", "Episode 3, entry 40, is off: the log does not"),
        ("DELETE FROM episodes WHERE id = 2", "Episode 2 is off: it is missing"),
        ("DELETE FROM episodes WHERE id = 3", "Episode 3 is off: it is missing"),
        (
            "UPDATE seats SET winnings = winnings + 1 WHERE episode_id = 2",
            "Episode 2 is off: the records give its winnings",
        ),
        ("UPDATE episodes SET winner = 1 - winner", "Episode 1 is off: the records give its winning seat"),
        ("UPDATE seats SET contestant_id = 3 WHERE episode_id = 1", "its contestants"),
        ("UPDATE seats SET paid = 5", "its payments"),
        ("DELETE FROM entries WHERE episode_id = 2", "Episode 2 is off: its log is missing"),
        ("DELETE FROM contestants WHERE id = 1", "The table of contestants is off: a row is missing"),
    ],
)
def test_verify_names_the_first_thing_that_was_changed(records, tmp_path, change, said):
    records.execute(change)
    assert said in complaint(tmp_path)


def test_an_emptied_file_is_refused_and_left_alone(tmp_path):
    (emptied := tmp_path / "paycards.db").touch()
    failed = paycards("verify", "--data", tmp_path)
    assert (failed.returncode, emptied.stat().st_size) == (1, 0)
    assert "holds no Pay Cards records" in failed.stderr
    with closing(sqlite3.connect(emptied)) as connection:
        connection.execute("CREATE TABLE something_else (x)")
    with pytest.raises(Refusal, match="holds no Pay Cards records"):
        Database(tmp_path)


def test_a_first_start_that_was_cut_short_is_finished_by_the_next(tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("models.database.file.bring_up_to_date", lambda *_: 1 / 0)
        Database(tmp_path)
    with closing(Database(tmp_path)) as database:
        assert verify_records(database) == 0
    assert not list(tmp_path.glob("*.new"))


def pay_more(entry):
    entry["awards"][0][1] += 50


def stack_the_deck(entry):
    entry["deal"]["cards"][0] = entry["deal"]["cards"][1]


def turn_no_card(entry):
    entry["slot"] = 99


@pytest.mark.parametrize(
    ("key", "forge", "said"),
    [("awards", pay_more, "its awards"), ("deal", stack_the_deck, "its deal"), ("slot", turn_no_card, "the rules")],
)
def test_a_forgery_with_a_sound_chain_is_caught_by_the_rules(records, tmp_path, key, forge, said):
    previous, forged = "", None
    for line in [
        StoredEntry(*row) for row in records.execute("SELECT * FROM entries WHERE episode_id = 2 ORDER BY number")
    ]:
        entry = line.entry
        if forged is None and key in entry:
            forge(entry)
            forged = line.number
        body = orjson.dumps(entry).decode()
        previous = line._replace(body=body).hash_after(previous)
        rewrite = "UPDATE entries SET body = ?, hash = ? WHERE episode_id = 2 AND number = ?"
        records.execute(rewrite, (body, previous, line.number))
    assert complaint(tmp_path).startswith(f"Episode 2, entry {forged}, is off: {said}")


def test_the_command_passes_sound_records_and_finds_a_printed_hash(records, tmp_path):
    (sealed,) = records.execute("SELECT sealed FROM episodes WHERE id = 2").fetchone()
    passed = paycards("verify", "--data", tmp_path, "--hash", sealed)
    assert (passed.returncode, passed.stderr) == (0, "")
    assert "Verified 3 episodes" in passed.stdout
    assert "seals episode 2" in passed.stdout
    records.execute("UPDATE entries SET by = 'nobody' WHERE episode_id = 3")
    failed = paycards("verify", "--data", tmp_path)
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert "Episode 3, entry 0" in failed.stderr


def uneven(counts):
    """Chi-squared for a table of counts whose rows should all look alike, in standard deviations above its mean."""
    rows, columns = Counter(), Counter()
    for (row, column), count in counts.items():
        rows[row] += count
        columns[column] += count
    expected = {(row, column): rows[row] * columns[column] / rows.total() for row in rows for column in columns}
    freedom = (len(rows) - 1) * (len(columns) - 1)
    return (sum((counts[cell] - mean) ** 2 / mean for cell, mean in expected.items()) - freedom) / (2 * freedom) ** 0.5


EVERY_ROUND = [rules for name in ("pay-cards", "play-or-pay") for _, rules in shipped(name).parts()]


@pytest.mark.parametrize("rules", EVERY_ROUND, ids=lambda rules: rules.id)
def test_every_card_is_as_likely_in_every_place(rules):
    """By card, and by the size of its group, which is what a player would most like to know of a slot."""
    rng, cards, groups = Random(7), Counter(), Counter()
    for _ in range(3000):
        deal = rules.deal(Seating((0,) * max(rules.seats[0], min(4, rules.seats[-1])), 0, None), rng)
        placed = [*enumerate(deal.cards), *((seat, card) for seat, hand in enumerate(deal.hands) for card in hand)]
        sizes = Counter(card[:-1] for _, card in placed)
        cards.update(placed)
        groups.update((place, sizes[card[:-1]]) for place, card in placed)
    assert uneven(cards) < 4
    assert len({size for _, size in groups}) == 1 or uneven(groups) < 4


def test_that_measure_catches_the_usual_faulty_shuffle():
    rng, counts = Random(7), Counter()
    for _ in range(3000):
        cards = list(range(16))
        for here in range(16):
            there = rng.randrange(16)
            cards[here], cards[there] = cards[there], cards[here]
        counts.update(enumerate(cards))
    assert uneven(counts) > 4

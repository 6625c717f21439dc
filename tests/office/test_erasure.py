import os
import shutil
import sqlite3
from contextlib import closing
from random import Random
from zipfile import ZipFile

import pytest

from games.refusal import Refusal
from models.backups import erasing
from models.backups.kept import keep, kept
from models.backups.restore import restore_at_rest
from models.imports.importing import add_all
from models.office import erasure
from models.office.redaction import Redactor, full_names, name_parts
from models.office.verify import what_is_sealed
from tests.office.desk import TODAY, Desk
from tests.office.test_numbers import FIRST_FORMAT


def holding(data, word):
    """Every file under `data` that holds the word, looking inside backups too."""

    def content(file):
        if file.suffix != ".paycards":
            return file.read_bytes()
        with ZipFile(file) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    return [file.name for file in data.rglob("*") if file.is_file() and word in content(file).lower()]


def erase_in_records(desk, contestant):
    """As a server that is killed straight afterwards would leave it."""
    with desk.database.write() as connection:
        erasure.erase(connection, contestant, "a test")


def names(desk):
    return [row["name"] for row in desk.export("contestants")]


def reasons(desk, episode):
    return [told["why"] for told in desk.get(f"/api/episodes/{episode}/log") if told["why"]]


@pytest.fixture
def quiet(desk):
    """With no automatic backups, so that a test knows which there are."""
    desk.services.live.listeners.remove(desk.services.backups.follow)
    return desk


@pytest.mark.parametrize(
    ("name", "typed", "left"),
    [
        ("Zoë O'Neil", "ZOE  O’NEIL’s mic, then zoë again", "[erased]’s mic, then [erased] again"),
        ("Ann Lee", "Annual review of Ann's sleeve", "Annual review of [erased]'s sleeve"),
        ("Jan van Dam", "Move the van for Jan", "Move the van for [erased]"),
        ("Mary-Jo Straße", "Jo STRASSE and Mary", "[erased] [erased] and [erased]"),
        ("李明", "请李明重来", "请[erased]重来"),
        ("Ян Ким", "Ян, январь", "[erased], январь"),
        ("A. (B+", "a (b+ and a b", "a ([erased] and a b"),
    ],
)
def test_a_name_is_found_however_it_was_typed(name, typed, left):
    assert Redactor({name} | name_parts([name])).redact(typed) == left


@pytest.mark.parametrize("seed", range(5))
def test_redaction_takes_out_the_name_and_nothing_else(seed):
    rng, redactor = Random(seed), Redactor(full_names(["Zoë Quix", "李明"]))
    for _ in range(200):
        around = ["".join(rng.choices("aßé ﬁİ.가e\u0301😀", k=rng.randrange(6))) for _ in range(3)]
        name = rng.choice(["Zoë Quix", "ZOE QUIX", "Zoe\u0308 Quix", "李明"])
        assert redactor.redact(f" {name} ".join(around)) == " [erased] ".join(around)


def test_erasing_reaches_notes_reasons_downloads_and_backups_which_still_restore(quiet):
    desk = quiet
    zeb = desk.add("Zebedee Quixot", on_air_name="Quixy", hometown="Quixville")
    desk.add("Grace", notes="Sister of Zebedee Quixote")
    desk.post("/api/day/present/everyone", {"date": TODAY})
    desk.queue()
    desk.post("/api/day/draw", {"date": TODAY})
    keep(desk.data, "manual")
    desk.ask("PUT", f"/api/contestants/{zeb}", {"name": "Zebedee Quixote", "on_air_name": "Quixy"})
    desk.post("/api/day/1/start")
    desk.post("/api/notes", {"text": "Pickup: quixy's mic, says Grace"})
    desk.play()
    desk.rule("adjust", round="round1", seat=0, amount=1, reason="Mr QUIXOTE was misheard")
    desk.post("/api/output/hall-of-fame", {})
    job = desk.post("/api/episodes/1/renders", {"format": "png", "moment": 0, "size": "320x180"})["id"]
    assert desk.request("GET", f"/api/jobs/{job}/file").status_code == 200
    assert "quixy" in desk.request("GET", "/api/episodes/1/markers?format=csv").text
    sealed = desk.services.on_air.log.last.hash
    keep(desk.data, "episode")
    before = [(backup["name"], backup["at"]) for backup in kept(desk.data)]
    assert len(holding(desk.data / "backups", b"quix")) == 2
    assert "They are still owed $" in desk.page(f"/contestants/{zeb}")

    assert desk.post(f"/api/contestants/{zeb}/erase") == {"backups_done": True}
    assert holding(desk.data, b"quix") == []
    assert desk.request("GET", f"/api/jobs/{job}/file").status_code == 404
    assert list((desk.data / "jobs").glob("*/*")) == []
    assert "Pickup: [erased]'s mic, says Grace" in desk.request("GET", "/api/episodes/1/markers?format=csv").text
    assert "quix" not in str([desk.page("/episodes/1"), desk.page("/studio"), desk.state()]).lower()
    assert reasons(desk, 1) == ["Mr [erased] was misheard"]
    assert "no longer hold them" in desk.page(f"/contestants/{zeb}")
    assert desk.verify() == 1
    assert "erased" not in what_is_sealed(desk.database, sealed)
    assert [(backup["name"], backup["at"]) for backup in kept(desk.data)] == before
    restore_at_rest(desk.data.with_name("other"), desk.data / "backups" / before[0][0], "a test")
    with closing(Desk(desk.data.with_name("other"))) as restored:
        assert (restored.verify(), restored.export("winnings")) == (1, desk.export("winnings"))


def test_other_people_keep_their_names_and_other_days_their_words(quiet):
    desk = quiet
    desk.episode("Will Byron", "Will Hopper")
    desk.rule("void", reason="Will Hopper saw Byron's cards")
    desk.episode("Will Ng", "Kim")
    desk.rule("void", reason="Will is unwell, says Byron")
    desk.episode("Lee", "Kofi")
    desk.rule("void", reason="Will be replayed, as will byron asked")
    desk.ask("PUT", "/api/episodes/3/dates", {"number": "3", "tape_date": "2020-01-01"})
    erase_in_records(desk, 1)
    assert [reasons(desk, episode)[-1] for episode in (1, 2, 3)] == [
        "Will Hopper saw [erased]'s cards",
        "Will is unwell, says [erased]",
        "Will be replayed, as [erased] asked",
    ]


def test_a_reason_that_is_changed_is_noticed_and_so_is_an_amount_beside_an_erased_name(quiet):
    def tampered(old, new):
        with closing(sqlite3.connect(quiet.database.path, isolation_level=None)) as connection:
            change = "UPDATE entries SET body = replace(body, ?, ?) WHERE words_seal IS NOT NULL"
            connection.execute(change, (old, new))
            with pytest.raises(Refusal, match="does not match its hash"):
                quiet.verify()
            connection.execute(change, (new, old))

    quiet.episode("Ada Byron", "Grace")
    quiet.rule("adjust", round="round1", seat=0, amount=77, reason="Ada was misheard")
    tampered("misheard", "bribed")
    erase_in_records(quiet, 1)
    assert quiet.verify() == 1
    tampered('"amount":77', '"amount":78')


def test_a_name_goes_from_a_log_of_the_first_release_and_its_printed_hash_is_still_found(tmp_path):
    shutil.copy(FIRST_FORMAT, tmp_path)
    with closing(sqlite3.connect(tmp_path / "paycards.db")) as connection, connection:
        # Each of its rulings gives “The judges say so” as the reason.
        connection.execute("UPDATE contestants SET name = 'Judges Quix' WHERE id = 2")
        (printed,) = connection.execute("SELECT sealed FROM episodes WHERE id = 1").fetchone()
    with closing(Desk(tmp_path)) as desk:
        assert desk.post("/api/contestants/2/erase") == {"backups_done": True}
        assert holding(tmp_path, b"judges") == holding(tmp_path, b"quix") == []
        assert set(reasons(desk, 1)) == {"The [erased] say so"}
        assert desk.verify() == 5
        assert "vouches only for later" in what_is_sealed(desk.database, printed)


def test_an_erasure_that_is_cut_short_is_finished_at_the_next_start(quiet):
    quiet.episode("Ada Quix", "Grace")
    for why in ("manual", "episode"):
        keep(quiet.data, why)
    erase_in_records(quiet, 1)

    def killed(done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        erasing.erase_from_kept(quiet.database, killed)
    assert len(holding(quiet.data / "backups", b"quix")) == 1
    assert "still being rewritten" in quiet.page("/contestants/1")
    quiet.close()
    with closing(Desk(quiet.data)) as restarted:
        assert restarted.services.erasing.wait(120)
    assert holding(quiet.data, b"quix") == []


def test_a_backup_that_cannot_be_rewritten_is_named_and_kept(quiet):
    quiet.add("Ada Quix")
    damaged = quiet.data / "backups" / keep(quiet.data, "manual")["name"]
    os.truncate(damaged, 500)
    erase_in_records(quiet, 1)
    erasing.erase_from_kept(quiet.database)
    assert damaged.name in quiet.page("/contestants/1")
    damaged.unlink()
    assert "no longer hold them" in quiet.page("/contestants/1")


@pytest.mark.parametrize("lost", [False, True])
def test_restoring_a_copy_from_elsewhere_brings_nobody_back(quiet, tmp_path, lost):
    quiet.episode("Ada Quix", "Grace")
    quiet.add("Ada Quix", hometown="Cork")
    copy = (quiet.data / "backups" / keep(quiet.data, "manual")["name"]).rename(tmp_path / "copy")
    quiet.add("Late Quix")
    for contestant in (1, 4):
        erase_in_records(quiet, contestant)
    erasing.erase_from_kept(quiet.database)
    quiet.close()
    if lost:
        for file in quiet.data.glob("paycards.db*"):
            file.unlink()
    restore_at_rest(quiet.data, copy, "a test")
    with closing(Desk(quiet.data)) as desk:
        assert names(desk) == ["Erased contestant 1", "Grace", "Ada Quix"]
        assert "Erased contestant 1, who was erased after this backup was made" in desk.page("/studio")
        assert add_all(desk.database, [{"name": "Late Quix", "hometown": ""}], "a test") == 0
        assert desk.verify() == 1


def test_another_productions_backup_loses_only_the_same_person(quiet, tmp_path):
    with closing(Desk(tmp_path / "other")) as other:
        add_all(other.database, [{"name": name, "hometown": ""} for name in ("Kim", "Ada Quix")], "a test")
        file = other.data / "backups" / keep(other.data, "manual")["name"]
    erase_in_records(quiet, quiet.add("Ada Quix"))
    quiet.close()
    restore_at_rest(quiet.data, file, "a test")
    with closing(Desk(quiet.data)) as desk:
        assert names(desk) == ["Kim", "Erased contestant 2"]


def test_importing_the_same_list_again_brings_back_nobody_erased_corrected_or_merged(quiet):
    listed = [("Ada Quix", "Cork"), ("Grase", ""), ("Alan", "Leds"), ("Katy", ""), ("Katie", "Reno"), ("Bob Qux", "")]
    people = [{"name": name, "hometown": hometown} for name, hometown in listed]
    add_all(quiet.database, people, "a test")
    quiet.episode(1, 2)
    quiet.post("/api/names", {"seat": 1, "name": "Grace"})
    quiet.ask("PUT", "/api/contestants/3", {"name": "Alan", "hometown": "Leeds"})
    quiet.post("/api/contestants/4/merge", {"duplicate": 5})
    quiet.ask("PUT", "/api/contestants/6", {"name": "Bob Quix"})
    for contestant in (1, 6):
        erase_in_records(quiet, contestant)
    assert add_all(quiet.database, [*people, {"name": "ADA  QUIX", "hometown": "cork"}], "a test") == 0
    assert add_all(quiet.database, [{"name": "Ada Quix", "hometown": "Pune"}], "a test") == 1


def test_someone_added_again_under_a_reused_id_is_erased_from_the_backups_again(quiet):
    empty = quiet.data / "backups" / keep(quiet.data, "manual")["name"]
    erase_in_records(quiet, quiet.add("Ada Quix"))
    erasing.erase_from_kept(quiet.database)
    quiet.close()
    restore_at_rest(quiet.data, empty, "a test")
    with closing(Desk(quiet.data)) as desk:
        assert desk.add("Ada Quix") == 1
        keep(desk.data, "manual")
        erase_in_records(desk, 1)
        assert erasing.is_pending(desk.database)
        erasing.erase_from_kept(desk.database)
    assert holding(quiet.data / "backups", b"quix") == []

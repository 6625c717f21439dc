"""Backups that must be refused, rotation, and a restore that is cut short."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.refusal import Refusal
from models.backups import archive, restore
from models.backups.kept import KEPT, keep, kept, kept_file
from models.backups.restore import restore_at_rest
from models.database.file import Database
from models.episodes.on_air import NewEpisode, OnAir
from models.episodes.seating import Player
from tests.episodes import shipped


def folder(data, name):
    with closing(Database(data)) as database:
        OnAir(database).start(NewEpisode("pay-cards", shipped(), [Player(name=name), Player(name="Grace")]), "operator")
    for own in archive.FOLDERS:
        (data / own).mkdir()
        (data / own / "mark").write_text(name)
    return data


def whose(data):
    """The first player in the records, and the mark in each folder."""
    with closing(Database(data)) as database:
        names = [OnAir(database).log.info.people[0].name]
    return {*names, *((data / own / "mark").read_text() for own in archive.FOLDERS)}


@pytest.fixture
def present(tmp_path):
    return folder(tmp_path / "present", "Present")


@pytest.fixture
def good(tmp_path):
    data = folder(tmp_path / "other", "Other")
    return kept_file(data, keep(data, "manual")["name"])


def repacked(good, changes, method=ZIP_DEFLATED):
    with ZipFile(good) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    with ZipFile(file := good.with_name("changed"), "w", method) as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)
    return file


def after(good, sql):
    with ZipFile(good) as archive, closing(sqlite3.connect(path := archive.extract("paycards.db", good.parent))) as db:
        db.executescript(sql)
    return {"paycards.db": Path(path).read_bytes()}


@pytest.mark.parametrize(
    ("change", "code"),
    [
        *(({name: "x"}, "bad_backup") for name in ("../out", "/out", "shows/../../out", "shows/..\\..\\out")),
        *(({name: "x"}, "bad_backup") for name in ("keys.json", "shows", "shows/mark/inner", "shows/" + "n" * 300)),
        ({"paycards.db": None}, "bad_backup"),
        ({"paycards.db": ""}, "bad_backup"),
        ({"paycards.db": "not a database" * 100}, "bad_backup"),
        ({"backup.json": "[" * 3000}, "bad_backup"),
        ({"backup.json": '{"format": 2}'}, "newer_backup"),
        ({"logos/bomb": bytes(70 * 2**20)}, "backup_too_large"),
        ({f"logos/{n}": "" for n in range(5001)}, "backup_too_large"),
        ({f"logos/{n:0400}": "" for n in range(4990)}, "backup_too_large"),
        ("UPDATE alembic_version SET version_num = '9999'", "newer_backup"),
        ("UPDATE entries SET body = '{}'", "bad_backup"),
        ("UPDATE entries SET at = 5", "bad_backup"),
        ("DROP TABLE journal", "bad_backup"),
        ("CREATE TRIGGER t AFTER INSERT ON entries BEGIN DELETE FROM seats; END", "bad_backup"),
    ],
    ids=lambda value: str(next(iter(value)) if isinstance(value, dict) else value)[:30],
)
def test_a_bad_backup_is_refused_and_the_present_data_left_alone(present, good, change, code):
    file = repacked(good, after(good, change) if isinstance(change, str) else change)
    files = {path: path.read_bytes() for path in present.parent.rglob("*") if path.is_file()}
    with pytest.raises(Refusal) as refusal:
        restore_at_rest(present, file, "operator")
    assert refusal.value.code == code
    assert {path: path.read_bytes() for path in present.parent.rglob("*") if path.is_file()} == files


def test_packing_whose_size_cannot_be_bounded_is_refused(present, good):
    with pytest.raises(Refusal, match="packed again"):
        restore_at_rest(present, repacked(good, {}, ZIP_BZIP2), "operator")


def test_records_from_a_newer_release_are_neither_opened_nor_restored_over(present, good):
    with closing(sqlite3.connect(present / "paycards.db")) as records:
        records.executescript("UPDATE alembic_version SET version_num = '9999'")
    before = (present / "paycards.db").read_bytes()
    with pytest.raises(Refusal, match="newer Pay Cards"):
        restore_at_rest(present, good, "operator")
    assert (present / "paycards.db").read_bytes() == before


def test_any_damage_is_refused_or_makes_no_difference(good, tmp_path_factory):
    def unpacked(file):
        archive.unpack(file, into := tmp_path_factory.mktemp("unpacked"))
        return {path.relative_to(into): path.read_bytes() for path in into.rglob("*") if path.is_file()}

    whole, original = good.read_bytes(), unpacked(good)

    @settings(max_examples=400)
    @given(
        st.integers(0, len(whole) - 1) | st.integers(len(whole) - 330, len(whole) - 1),
        st.binary(max_size=4),
        st.booleans(),
    )
    def check(at, noise, cut):
        (file := good.with_name("damaged")).write_bytes(whole[:at] + noise + whole[at + len(noise) :] * (not cut))
        with suppress(Refusal):
            assert unpacked(file) == original

    check()


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("renames", range(6))
def test_a_restore_cut_short_among_the_folders_is_finished_at_the_next_start(present, good, monkeypatch, renames):
    rename, allowed = Path.rename, iter(range(renames))

    def failing(path, target):
        if next(allowed, None) is None:
            raise PowerCut
        return rename(path, target)

    with monkeypatch.context() as patch, pytest.raises(PowerCut):
        patch.setattr(Path, "rename", failing)
        restore_at_rest(present, good, "operator")
    assert whose(present) == {"Other"}


def test_a_restore_cut_short_before_its_commit_changes_nothing(present, good):
    restore.stage(good, restore.staging(present))
    assert whose(present) == {"Present"}


def test_each_kind_of_backup_makes_way_only_for_its_own(present):
    by_hand = keep(present, "manual")
    made = [keep(present, "restore") for _ in range(KEPT["restore"] + 3)]
    assert {backup["name"] for backup in kept(present)} == {b["name"] for b in (by_hand, *made[3:])}


def test_a_backup_never_takes_the_last_of_the_disk(present, monkeypatch):
    usage = archive.shutil.disk_usage(present)._replace(free=5 * 2**20)
    monkeypatch.setattr(archive.shutil, "disk_usage", lambda _: usage)
    with pytest.raises(Refusal, match="disk is too full"):
        keep(present, "episode")
    assert kept(present) == []

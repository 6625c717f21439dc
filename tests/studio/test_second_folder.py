import gevent

from models.backups import kept as keeping
from models.backups.kept import keep, kept
from models.backups.second_folder import OWN_FOLDER, catch_up, prepare

ROUTE = "/api/backups/second-folder"


def soon(check):
    with gevent.Timeout(120):
        while not check():
            gevent.sleep(0.02)


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.glob("*.paycards")}


def test_backups_reach_the_stick_and_wait_for_it_and_follow_an_erasure(desk, tmp_path, monkeypatch):
    monkeypatch.setattr("console.studio.second_folder._LOOK_EVERY", 0.05)
    stick, here = tmp_path / "USB stick", desk.data / "backups"
    for typed, code in [(stick, "no_such_folder"), ("relative", "no_such_folder"), (desk.data, "bad_folder")]:
        assert desk.refusal(ROUTE, {"folder": str(typed)}, "PUT") == (422, code)
    stick.mkdir()
    assert desk.ask("PUT", ROUTE, {"folder": f' "{stick}" '}) == {"folder": str(stick / OWN_FOLDER)}

    def check():
        return next(check for check in desk.get("/api/preshow")["checks"] if check["name"] == "Second folder")

    # Linux and macOS can leave an empty folder where a drive was.
    stick.rename(tmp_path / "in a pocket")
    stick.mkdir()
    soon(lambda: check()["verdict"] == "fault")
    assert "is missing" in check()["text"]
    desk.episode("Ada", "Grace")
    soon(lambda: kept(desk.data))
    assert list(stick.iterdir()) == []

    stick.rmdir()
    (tmp_path / "in a pocket").rename(stick)
    soon(lambda: check()["verdict"] == "ready")
    before = files_in(here)
    assert files_in(stick / OWN_FOLDER) == before

    desk.post("/api/contestants/2/erase")
    soon(lambda: before != files_in(here) == files_in(stick / OWN_FOLDER))
    desk.ask("PUT", ROUTE, {"folder": ""})
    assert "Second folder" not in desk.page("/studio/check")


def test_only_its_own_oldest_copies_make_way(desk, tmp_path, monkeypatch):
    monkeypatch.setitem(keeping.KEPT, "episode", 2)
    folder = prepare(desk.data, str(tmp_path))
    (anothers := folder / "2020-01-01-000000-000-episode.paycards").touch()
    for _ in range(3):
        keep(desk.data, "episode")
        catch_up(desk.data, folder)
    names = {backup["name"] for backup in kept(desk.data)}
    assert set(files_in(folder)) == {anothers.name, *names}
    for name in names:
        (desk.data / "backups" / name).unlink()
    catch_up(desk.data, folder)
    assert set(files_in(folder)) == {anothers.name, *names}

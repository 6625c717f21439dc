"""A contestant's photo: cropped, shown, backed up and erased."""

import io
import zipfile

import pygame
import pytest
from PIL import Image
from playwright.sync_api import expect

from display.renderer import Renderer
from display.themes import from_disk
from games.refusal import Refusal
from jobs.pictures import pictures_in
from models.photos import Crop, cropped, save_photo
from tests.browsers import serious_findings
from tests.display.gallery import HARD_NAMES, every_scene
from tests.display.measuring import SHAPES, Ruler
from tests.servers import paycards

PINK, GREEN = (255, 0, 255), (0, 255, 0)


def from_a_phone():
    """Upright it is 300 by 600, pink above and green below. It is stored on its side, and says where it was taken."""
    upright, file, notes = Image.new("RGB", (300, 600), GREEN), io.BytesIO(), Image.Exif()
    upright.paste(PINK, (0, 0, 300, 300))
    notes[0x0112], notes[0x010E] = 6, "Taken at 12 Byron Road"
    upright.transpose(Image.Transpose.ROTATE_90).save(file, "jpeg", exif=notes)
    return file.getvalue()


def colours(jpeg):
    picture = Image.open(io.BytesIO(jpeg))
    return [tuple(255 * (level > 127) for level in picture.getpixel((360, y))) for y in (40, 680)]


def pink_in(surface):
    return pygame.mask.from_threshold(surface, PINK, (12, 12, 12, 255)).count()


def test_a_crop_is_of_the_upright_photo_and_keeps_none_of_its_notes():
    assert [colours(cropped(from_a_phone(), Crop(down=down))) for down in (0, 0.5, 1)] == [
        [PINK, PINK],
        [PINK, GREEN],
        [GREEN, GREEN],
    ]
    assert b"Byron" not in cropped(from_a_phone(), Crop(1, 1, 0.05))
    for file, says in ((from_a_phone()[:900], "cut short"), (b"\0\0\0\x18ftypheic", "as a JPEG"), (b"", "PNG")):
        with pytest.raises(Refusal, match=says):
            cropped(file, Crop())


def test_a_photo_shows_at_the_introduction_the_win_and_in_the_hall_of_fame_and_is_erased_with_them(desk):
    jpeg, ada, twice = cropped(from_a_phone(), Crop(down=0)), desk.add("Ada Byron"), desk.add("A. Byron")
    with desk.database.write() as connection:
        save_photo(connection, twice, jpeg)
    desk.post(f"/api/contestants/{ada}/merge", {"duplicate": twice})
    desk.episode(ada, "Grace")
    desk.post("/api/output/hall-of-fame", {"show": "pay-cards"})
    recording, name = desk.recording(1), desk.state()["players"][0]["photo"]
    views = [
        recording.picture(next(m for m in recording.kept if m.episode.game.stage == at)) for at in ("meet", "winner")
    ]
    views.append(desk.state("screen"))

    def pink(view):
        board = Renderer((480, 270), from_disk(), "#000000", pictures=pictures_in(desk.data))
        board.show(view, 0)
        return pink_in(board.still())

    assert all(pink(view) > 100 for view in views)
    backup = desk.data / "backups" / desk.post("/api/backups")["name"]

    def is_backed_up():
        with zipfile.ZipFile(backup) as archive:
            return jpeg[-300:] in archive.read("paycards.db")

    assert is_backed_up()
    assert desk.post(f"/api/contestants/{ada}/erase")["backups_done"]
    assert not is_backed_up()
    assert not any(jpeg[-300:] in file.read_bytes() for file in desk.data.rglob("*") if file.is_file())
    assert desk.request("GET", f"/api/photos/{name}").status_code == 404
    assert (pink(views[0]), name in str(desk.state())) == (0, False)


def test_scenes_with_photos_fit_every_layout():
    views = {}
    for scene, view in every_scene(names=HARD_NAMES):
        if scene.endswith(("meet", "winner", "fame")):
            fame = [
                {**each, "rows": [{**row, "photo": "a"} for row in each["rows"]]}
                for each in view["output"].get("fame", [])
            ]
            players = [{**player, "photo": "a"} for player in view["players"]]
            views[scene] = {**view, "players": players, "output": {**view["output"], "fame": fame}}
    for layout, size in SHAPES:
        ruler = Ruler(layout, size)
        assert [(scene, fault) for scene, view in views.items() for fault in ruler.faults(view, 9.5)] == [], layout


def test_the_page_crops_what_it_showed_and_a_board_fetches_it(server, visit, tmp_path):
    ada = server.post("/api/contestants", {"name": "Ada"})["id"]
    page = visit(server, f"/contestants/{ada}")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add a photo").click()
    chooser.value.set_files({"name": "me.jpg", "mimeType": "image/jpeg", "buffer": from_a_phone()})
    frame = page.locator(".crop")
    frame.hover()
    page.mouse.down()
    page.mouse.move(frame.bounding_box()["x"], frame.bounding_box()["y"] + 600)
    page.mouse.up()
    assert serious_findings(page) == []
    page.get_by_role("button", name="Save the photo").click()
    expect(page.get_by_alt_text("Their photo")).to_be_visible()
    assert (
        colours(server.request("GET", page.get_by_alt_text("Their photo").get_attribute("src")).content) == [PINK] * 2
    )
    assert list((server.data / "jobs").iterdir()) == []

    server.begin(ada, "Grace")
    server.move("next")
    paycards("display", "--server", server.url, "--size", "480x270", "--screenshot", tmp_path / "a.png")
    assert pink_in(pygame.image.load(tmp_path / "a.png")) > 1000
    page.get_by_role("button", name="Remove it").click()
    expect(page.get_by_role("button", name="Add a photo")).to_be_visible()
    assert "photo" not in server.state()["players"][0]

"""A name that the board has no font for is asked about wherever it is entered."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from playwright.sync_api import expect

from tests.names import AMHARIC, GEORGIAN, SOUTH_ASIAN_NAMES
from tests.office.desk import TODAY, pdf_text

HINDI = SOUTH_ASIAN_NAMES["Devanagari"]


def names_check(desk):
    return next((check["text"] for check in desk.get("/api/preshow")["checks"] if check["name"] == "Names"), "")


def on_air(server):
    return [player["name"] for player in server.get("/api/state")["players"]]


def test_a_script_is_asked_but_not_refused(desk):
    assert desk.post("/api/contestants", {"name": HINDI}) == {"id": 1}
    added = desk.post("/api/contestants", {"name": AMHARIC})
    assert "will show “Selam Tesfaye”" in added["spellings_needed"][0]
    assert names_check(desk) == ""  # not due to play
    assert len(desk.post("/api/episodes", {"players": [{"id": 2}, {"name": GEORGIAN}]})["spellings_needed"]) == 2
    assert f"no font for {GEORGIAN} and {AMHARIC}." in names_check(desk)
    assert "spellings_needed" not in desk.post("/api/names", {"seat": 0, "name": "Salaam"})
    desk.post("/api/names", {"seat": 1, "name": f"{GEORGIAN}ა", "on_air_name": "George"})
    assert (on_air(desk), names_check(desk)) == (["Salaam", "George"], "")
    kept = [(row["name"], row["on_air_name"]) for row in desk.export("contestants")[1:]]
    assert sorted(kept) == [(f"{GEORGIAN}ა", "George"), (AMHARIC, "Salaam")]
    desk.play()
    assert "I, Salaam, agree" in pdf_text(desk.download("/api/episodes/1/statements"))


def test_the_pre_show_check_names_the_booked_the_present_and_the_champion(desk):
    desk.episode("Արամ", "Grace")
    desk.book(desk.queue()[0], desk.add(AMHARIC))
    desk.post("/api/day/present", {"date": TODAY, "contestant": desk.add(GEORGIAN)})
    assert f"no font for Արամ, {GEORGIAN} and {AMHARIC}." in names_check(desk)
    assert not desk.get("/api/preshow")["ready"]


def font_of(letters):
    builder, out = FontBuilder(1000), io.BytesIO()
    builder.setupGlyphOrder([".notdef", "any"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, letters), "any"))
    builder.setupGlyf({name: TTGlyphPen(None).glyph() for name in (".notdef", "any")})
    builder.setupHorizontalMetrics(dict.fromkeys((".notdef", "any"), (500, 0)))
    builder.setupHorizontalHeader()
    builder.save(out)
    return out.getvalue()


def test_a_theme_that_brings_the_script_passes_the_check(desk):
    theme = desk.data / "themes" / "ours"
    theme.mkdir(parents=True)
    (theme / "ours.ttf").write_bytes(font_of(AMHARIC))
    (theme / "theme.toml").write_text('[fonts]\nlogo = "ours.ttf"\ndisplay = "ours.ttf"')
    desk.own_show("ours", '"modern"', '"ours"')
    desk.begin(AMHARIC, GEORGIAN, show="ours")
    assert f"no font for {GEORGIAN}." in names_check(desk)


def test_erasing_someone_discards_the_lists_that_were_previewed(desk):
    preview = desk.post("/api/roster/preview", data=b"name\nAda")["id"]
    assert "Already listed" not in desk.page(f"/contestants/import/{preview}")
    desk.post(f"/api/contestants/{desk.add('Ada')}/erase")
    assert not list((desk.data / "jobs").rglob("*.roster"))


def test_each_form_asks(server, visit):
    page = visit(server, "/contestants")
    request = page.get_by_text("The board has no font for this name")
    page.get_by_role("button", name="Add a contestant").click()
    page.get_by_label("Name", exact=True).fill(GEORGIAN)
    page.keyboard.press("Enter")
    expect(request).to_be_visible()
    page.get_by_placeholder("Such as Giorgi").fill("George")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text(GEORGIAN)

    page.goto(server.url)
    page.locator("[name=player0]").fill(HINDI)
    page.locator("[name=player1]").fill(AMHARIC)
    page.keyboard.press("Enter")
    expect(request).to_have_count(1)
    page.get_by_label("On-air spelling").fill("Selam")
    page.keyboard.press("Enter")
    expect(page.locator("#start")).to_have_count(0)
    assert on_air(server) == [HINDI, "Selam"]

    page.keyboard.press("e")
    page.get_by_label("Right spelling").fill("Արամ")
    page.get_by_label("On-air spelling").fill("Aram")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The name is corrected.")).to_be_visible()
    assert on_air(server) == ["Aram", "Selam"]
    assert server.get("/api/spelling?contestant=1") == {"needed": False, "shown": "George"}

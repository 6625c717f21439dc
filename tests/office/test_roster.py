import pytest

from tests.office.desk import TODAY


def found(desk, words):
    return [person["name"] for person in desk.get(f"/api/contestants?q={words}")["contestants"]]


def test_search_ignores_case_and_accents_and_takes_wildcards_as_text(desk):
    desk.add("Zoë O'Neil", hometown="Cork")
    desk.add("Nguyễn Thị Hoa", on_air_name="Flower")
    desk.add("Alonzo 100%")
    assert found(desk, "ZO") == ["Zoë O'Neil", "Alonzo 100%"]
    assert found(desk, "cork zoe") == found(desk, "o’neil") == ["Zoë O'Neil"]
    assert found(desk, "nguyen") == found(desk, "flower") == ["Nguyễn Thị Hoa"]
    assert found(desk, "%25") == ["Alonzo 100%"]


def test_a_player_named_at_the_start_or_corrected_later_can_be_found(desk):
    desk.begin("Ada", "Grase")
    desk.post("/api/names", {"seat": 1, "name": "Grace"})
    assert (found(desk, "ada"), found(desk, "grace"), found(desk, "grase")) == (["Ada"], ["Grace"], [])


def test_markup_in_a_name_stays_text(desk):
    desk.episode("<img src=x>", "Grace")
    for path in ("/contestants", "/contestants/1", "/episodes", "/episodes/1", "/champions", "/ledger"):
        assert "&lt;img src=x&gt;" in desk.request("GET", path).text
        assert "<img src=x>" not in desk.request("GET", path).text


@pytest.mark.parametrize("role", ["host", "screen"])
def test_private_fields_and_the_office_are_the_operators_alone(desk, role):
    desk.begin(desk.add("Augusta King", on_air_name="Ada", notes="Owes us a coat"), "Grace")
    seen = str(desk.state(role))
    assert "Ada" in seen
    assert "Augusta" not in seen
    assert "coat" not in seen
    pages = ("/contestants/1", "/api/contestants", "/day", "/api/day/next", "/episodes/1", "/champions", "/ledger")
    assert {desk.request("GET", path, key=desk.key(role)).status_code for path in pages} == {403}


def test_an_edit_reaches_the_episode_on_air_and_leaves_earlier_ones(desk):
    desk.episode("Ada", "Grace")
    desk.begin("Alan")
    desk.ask("PUT", "/api/contestants/1", {"name": "Ada", "on_air_name": "Lady L", "hometown": "London"})
    assert desk.state("screen")["players"][0]["name"] == "Lady L"
    assert desk.export("episodes")[0]["player_1"] == "Ada"


def test_a_merge_joins_careers_and_details_and_the_records_still_verify(desk):
    first, second = desk.add("Ada", notes="One"), desk.add("Ada B", hometown="London", notes="Two")
    won = desk.episode(first, "Grace", won_by=1)[0] + desk.episode(second, won_by=1)[1]
    for person in (first, second):
        desk.post("/api/day/present", {"date": TODAY, "contestant": person})
    desk.post(f"/api/contestants/{first}/merge", {"duplicate": second})
    ada, grace = desk.export("contestants")
    assert (ada["hometown"], ada["notes"], ada["appearances"]) == ("London", "One\nTwo", "2")
    assert (ada["winnings_USD"], grace["name"]) == (str(won), "Grace")
    assert desk.champion()["id"] == first
    assert desk.verify() == 2
    assert desk.refusal(f"/api/contestants/{first}/merge", {"duplicate": second}) == (422, "same_contestant")


def test_two_who_played_each_other_cannot_be_merged(desk):
    desk.episode("Ada", "Ada")
    assert desk.refusal("/api/contestants/1/merge", {"duplicate": 2}) == (409, "played_each_other")


def test_erasing_leaves_the_sums_and_no_trace_of_the_person(desk):
    person = desk.add("Zebedee Quixote", hometown="Quixville", notes="Quixotic")
    desk.post(f"/api/contestants/{person}/merge", {"duplicate": desk.add("Zeb Quix")})
    won, _ = desk.episode(person, "Grace")
    desk.post("/api/names", {"seat": 0, "name": "Zebedee Quixoté"})
    desk.post("/api/ledger/pay", {"episode": 1, "seat": 0, "amount": won, "reference": "To Z. Quixote"})
    desk.post("/api/output/hall-of-fame", {})
    desk.download("/api/exports", {"kind": "contestants"})
    desk.post("/api/backups")  # It waits for the automatic one, which would otherwise be copying during the search.
    desk.post(f"/api/contestants/{person}/erase")
    assert "Quix" not in str(desk.state("screen"))
    assert [file for file in desk.data.rglob("*") if file.is_file() and b"quix" in file.read_bytes().lower()] == []
    line = desk.export("winnings")[0]
    assert (line["name"], line["winnings"], line["payment"]) == ("Erased contestant 1", str(won), "paid")
    assert desk.champion() is None
    assert desk.refusal("/api/episodes", {"players": [{"id": person}, {"name": "Alan"}]}) == (422, "erased")
    assert "have been erased" in desk.page("/contestants/1")
    assert desk.verify() == 1


def test_someone_who_is_playing_cannot_be_erased(desk):
    desk.begin("Ada", "Grace")
    assert desk.refusal("/api/contestants/1/erase") == (409, "episode_on_air")


def test_an_on_air_name_finds_its_owner_first_and_marks_a_duplicate(desk):
    for number in range(25):
        desk.add(f"Kit Carson {number}")
    desk.add("Katherine Byron", on_air_name="Kit")
    first = desk.get("/api/contestants?q=kit")["contestants"][0]
    assert (first["name"], first["on_air_name"]) == ("Katherine Byron", "Kit")
    assert "Others with this name: contestant 26" in desk.page(f"/contestants/{desk.add('Kit')}")

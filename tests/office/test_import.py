import contextlib
import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from exports.spreadsheets import writing
from games.refusal import BadInput, Refusal, TooLarge
from models.imports import importing, sheets, table
from models.imports.choices import Choices
from models.imports.preview import preview_of
from models.imports.remarks import remarks
from models.imports.roster_file import examine_roster, read_roster
from models.office.people import LARGEST_ROSTER, half_imported
from tests.servers import paycards

SAMPLES = Path(__file__).parents[1] / "samples"
TWO = [("Zoë O’Neil", "Cork"), ("Peña, José", "São Paulo")]
TEXT = 'name,hometown\nZoë O’Neil,Cork\n"Peña, José",São Paulo\n'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("rosters") / "roster"

    def people(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(person["name"], person["hometown"]) for person in read_roster(path).people]

    return people


def workbook(*pages):
    book, out = Workbook(), io.BytesIO()
    for rows in pages:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r"),
        "Name\tHome town\r\nZoë O’Neil\tCork\r\nPeña, José\tSão Paulo\r\n".encode("utf-16"),
        "sep=;\nNAME;Hometown;;\nZoë O’Neil;Cork;;\n;;;\nPeña, José;São Paulo;;\n",
        'Names\n\n"Age","City","Full name"\n31, Cork , Zoë  O’Neil\n44,São Paulo,"Peña, José"',
        'First name,Last name,Hometown\nZoë,O’Neil,Cork\n"Peña,",José,São Paulo\n',
        workbook([["Read me"]], [["Season 2"], [], [None, "Name", "Hometown"], *([None, *row] for row in TWO)]),
    ],
    ids=["bom", "windows", "old mac", "unicode text", "semicolons", "title and order", "two names", "second sheet"],
)
def test_files_as_spreadsheets_save_them(read, content):
    assert read(content) == TWO


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Name,Surname,Town\nJohn,Smith,Leeds\nJohn,Jones,Leeds", [("John Smith", "Leeds"), ("John Jones", "Leeds")]),
        ("Name,First name\nSmith,John\nLee,Lee", [("John Smith", ""), ("Lee Lee", "")]),
        ("Name,Surname\nJohn Smith,SMITH\nCher,", [("John Smith", ""), ("Cher", "")]),
        ("Name,First,Last\nBob Smith,Robert,Smith", [("Bob Smith", "")]),
        ("name,city,state\nJo,Portland,OR\nJo,Portland,ME", [("Jo", "Portland, OR"), ("Jo", "Portland, ME")]),
        (
            'name,town,region\nJo,"Bend, OR",OR\nAl,,Kent\nCy,Hull,',
            [("Jo", "Bend, OR"), ("Al", "Kent"), ("Cy", "Hull")],
        ),
    ],
)
def test_a_name_or_hometown_in_two_columns_is_joined(read, content, expected):
    assert read(content) == expected


def test_what_a_workbook_holds_besides_is_left_out_and_named(tmp_path):
    first = [["name", None, "town"], ["Ada", "late", "Cork", "call her"], [None, None, None, "ask Bo"], ["Grace"]]
    (tmp_path / "r").write_bytes(workbook(first, [["name"], ["Alan"]], [[" "]]))
    roster = read_roster(tmp_path / "r")
    assert [person["name"] for person in roster.people] == ["Ada", "Grace"]
    assert list(remarks(roster).values()) == [
        "Columns used: A “name” as name, C “town” as hometown.",
        "Only the sheet “Sheet1” was read. Sheets left out: “Sheet2”.",
        "Rows left out: line 3 (it has no name or details).",
        "Cells with no heading were left out: line 2, line 3.",
    ]


def listed_in(tmp_path, name, encoding):
    (tmp_path / "r").write_bytes(f"name,hometown\nAda Byron,London\n{name},Leeds\nAlan Turing,Hale\n".encode(encoding))
    return tmp_path / "r"


@pytest.mark.parametrize(("encoding", "said"), [("cp1252", True), ("utf-8", False), ("utf-16", False)])
def test_a_guessed_encoding_is_owned_up_to(tmp_path, encoding, said):
    told = remarks(read_roster(listed_in(tmp_path, "José Peña", encoding))).get("encoding")
    expected = "This file was read as Western European (Windows-1252). Check the spelling of: “José Peña”."
    assert told == (expected if said else None)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Seán Ó hÓgáin", "Mª José D´Ávila", "ŠIMON ŽIŽEK", "Ka‘i Day–Lewis")),
        ("Stratford–upon–Avon", "cp1252"),
        ("Ayşe Yıldız", "cp1254"),
        ("Иван Петров", "cp1251"),
    ],
)
def test_a_name_is_read_in_the_encoding_of_its_own_country(tmp_path, name, encoding):
    assert read_roster(listed_in(tmp_path, name, encoding)).people[1]["name"] == name


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Jan Dvořák", "cp1250"),
        ("José Ruiz", "mac-roman"),
        ("Jo Müller", "mac-roman"),
        ("Miloš Lebœuf", "cp1252"),
        ("Paweł Nowak", "cp1250"),
        ("山田太郎", "cp932"),
        ("김민준", "cp949"),
    ],
)
def test_two_close_encodings_are_asked_about_with_the_right_one_on_offer(tmp_path, name, encoding):
    file = listed_in(tmp_path, name, encoding)
    with pytest.raises(BadInput, match=r"does not say how its letters are encoded. Is it “.+” \(.+\) or “"):
        read_roster(file)
    assert dict(preview_of(examine_roster(file), Choices(), [])["encodings"])[encoding].startswith(f"{name} – ")
    assert read_roster(file, Choices(encoding=encoding)).people[1]["name"] == name


def test_the_command_counts_repeats_apart_and_a_preview_makes_no_folder(tmp_path):
    data, file = tmp_path / "data", tmp_path / "r.csv"
    file.write_text("name\nAda\nGrace\nADA\n")
    assert paycards("import", file, "--preview", "--data", data).stdout.splitlines() == [
        "Would add 2 contestants; 0 already listed; 1 repeated in this file.",
        "Repeated in this file, so only the first is used: line 4 (ADA, as on line 2).",
        f"There were no records in {data}, so this would start new ones.",
    ]
    assert not data.exists()
    paycards("import", file, "--data", data).check_returncode()
    assert "0 contestants; 2 already listed; 1 repeated" in paycards("import", file, "--preview", "--data", data).stdout


def test_an_empty_last_column_does_not_hide_the_separator(read):
    assert read("name;\nAda;\n") == [("Ada", "")]


def test_the_samples_hold_the_same_people():
    people = read_roster(SAMPLES / "roster.csv").people
    assert people == read_roster(SAMPLES / "roster.xlsx").people
    assert [person["name"] for person in people[1:4]] == ["Nguyễn Thị Hoa", "李明", "محمد"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('name,notes\nAda,"two\nlines"\n,lost\n', "Line 4: the name is missing"),
        ("name\nAda\nByron, Ada\n", "Line 3: it has more cells"),
        (f"name\n{'x' * 81}\n", "Line 2: the name should have at most 80"),
        ('name\nAda\n"Grace\nAlan\n', "Line 3: a quotation mark"),
        ("name\nAda\n#REF!\n", "Line 3: the name is the spreadsheet error"),
        ("name,Name\nAda,Grace\n", "under A “name” and B “Name”"),
        (workbook([["name", "hometown"], ["Ada"], [], [None, "Cork"]]), "Line 4: the name is missing"),
        ("name\nAda\n-----\n", "Line 3: the name has no letter"),
        ("who\nAda\n", "No column is headed"),
        ("", "no rows"),
        (workbook([["name"]])[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_refused_with_its_line_and_cause(read, content, said):
    with pytest.raises(BadInput, match=said):
        read(content)


def test_the_limits(read, monkeypatch):
    with pytest.raises(TooLarge, match="20 MB"):
        read(b"name\n".ljust(LARGEST_ROSTER + 1))
    monkeypatch.setattr(table, "MOST_ROWS", 3)
    assert len(read("name\nA\nB\nC\n\n")) == 3
    with pytest.raises(TooLarge, match="more than 3 rows"):
        read("name\nA\nB\nC\nD\n")
    monkeypatch.setattr(sheets, "LARGEST_UNPACKED", 1000)
    with pytest.raises(TooLarge, match="unpacks"):
        read(workbook([["name"]]))


words = st.text("abéñ李م=+-@'\",;|", min_size=1, max_size=8)


@settings(max_examples=60)
@given(st.lists(st.tuples(words.map(lambda word: word + "a"), words), max_size=5))
def test_whatever_is_exported_reads_back_and_is_never_a_formula(read, people):
    out = io.StringIO(newline="")
    writing.write_csv(writing.Sheet("People", ["name", "hometown"], people), out)
    assert all(cell[0] not in "=+-@" for row in csv.reader(io.StringIO(out.getvalue())) for cell in row)
    assert read(out.getvalue().encode("utf-8-sig")) == people


@settings(max_examples=100)
@given(st.sampled_from([b"", b"name\n", b"name;notes\r", b"PK\x03\x04", b"\xff\xfe"]), st.binary(max_size=40))
def test_any_bytes_give_people_or_a_refusal(read, start, rest):
    with contextlib.suppress(Refusal):
        assert all(0 < len(name) <= 80 for name, _ in read(start + rest))


def people(*rows):
    return [{"name": name, "hometown": hometown} for name, hometown in rows]


def test_the_same_name_and_hometown_is_the_same_person_even_after_a_merge(desk):
    listed = people(("Zoë", "Cork"), ("ZOE\u0308", "cork"), ("Zoë", "Leeds"), ("Zo", "Cork"))
    assert importing.add_all(desk.database, listed, "a test") == 3
    desk.post("/api/contestants/1/merge", {"duplicate": 3})
    assert importing.add_all(desk.database, listed, "a test") == 0


def test_an_import_that_dies_shows_nobody_and_is_cleared_by_the_next(desk):
    def die(fraction):
        # Between batches the write lock is free, and what has been written is out of sight.
        desk.add(f"Walk-in {fraction}")
        assert desk.get("/api/contestants?q=listed")["contestants"] == []
        with pytest.raises(Refusal, match="Another import"):
            importing.add_all(desk.database, [], "a rival")
        if fraction:
            raise KeyboardInterrupt

    listed = people(*((f"Listed {number}", "") for number in range(500)))
    with pytest.raises(KeyboardInterrupt):
        importing.add_all(desk.database, listed, "a test", die)
    assert len(desk.export("contestants")) == 2
    assert desk.refusal("/api/episodes", {"players": [{"id": 1}, {"id": 2}]}) == (422, "no_such_contestant")
    assert importing.add_all(desk.database, listed[:10], "a test") == 10
    assert len(desk.export("contestants")) == 12
    with desk.database.read() as connection:
        assert not half_imported(connection)


def test_the_commands_import_once_and_export_text_as_text(tmp_path):
    data, bad, book = tmp_path / "data", tmp_path / "bad.csv", tmp_path / "out.xlsx"
    assert "no Pay Cards records" in paycards("verify", "--data", data).stderr
    bad.write_text("name,hometown\nAlan,Wilmslow\n,Cork\n")
    refused = paycards("import", bad, "--data", data)
    assert (refused.returncode, refused.stderr) == (1, "Error: Line 3: the name is missing. Nobody was added.\n")
    assert paycards("import", SAMPLES / "roster.csv", "--data", data).stdout.startswith("Added 8 contestants")
    assert paycards("import", SAMPLES / "roster.xlsx", "--data", data).stdout.startswith("Added 0 contestants")
    rows = list(csv.DictReader(io.StringIO(paycards("export", "contestants", "--data", data).stdout)))
    assert (len(rows), rows[2]["name"], rows[2]["hometown"], rows[5]["name"]) == (8, "李明", "上海", "'=1+1")
    paycards("export", "contestants", "--data", data, "--output", book).check_returncode()
    cell = load_workbook(book).active["B7"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert read_roster(book).people == read_roster(SAMPLES / "roster.csv").people

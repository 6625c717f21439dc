"""Exports in the shapes that forms and ticket sites give them, and the choices that settle a doubtful one."""

import csv
import io

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from playwright.sync_api import expect

from cli.imports import import_roster
from games.refusal import BadInput
from models.imports.choices import Choices
from models.imports.remarks import remarks
from models.imports.roster_file import read_roster
from tests.browsers import PHONE, serious_findings
from tests.names import AMHARIC

PEOPLE = [("Wren", "Abara", "Bend", "OR"), ("Otto", "Lindqvist", "Kent", "OH"), ("Mina", "Rao", "Troy", "NY")]
NAMES = [f"{first} {last}" for first, last, _, _ in PEOPLE]


def export(headings, row, after=""):
    """`row` is filled in for each person. Its {other} is someone else, such as whoever bought the ticket."""
    lines = [
        row.format(n=n, first=first, last=last, name=f"{first} {last}", town=town, state=state, other="Gail Penrose")
        for n, (first, last, town, state) in enumerate(PEOPLE, 1)
    ]
    return "\n".join([headings, *lines, after])


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "list"

    def roster(content, **choices):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(path, Choices(**choices))

    return roster


def names(roster):
    return [person["name"] for person in roster.people]


MS = "ID,Start time,Completion time,Email,Name"
# The headings, a row, and how the hometown should come out.
SHAPES = {
    "an answer like a heading": ("Timestamp,What is your full name?,Coming as", "1/2/27 9:0{n},{name},Contestant", ""),
    "Google Forms": ("Timestamp,Email Address,What's your name?,Where are you from?", "9:00,a@b.c,{name},{town}", "t"),
    "long questions": (
        "Please enter your full name (first and last),Which town or city do you live in?,Emergency contact name",
        "{name},{town},{other}",
        "t",
    ),
    "Microsoft Forms, anonymous": (
        f"{MS},First name,Last name,Hometown",
        "{n},1,2,anonymous,,{first},{last},{town}",
        "t",
    ),
    "Microsoft Forms, a submitter": (f"{MS},Contestant name", "{n},1,2,g@b.c,{other},{name}", ""),
    "Microsoft Forms, a submitter and halves": (f"{MS},First name,Surname", "{n},1,2,g@b.c,{other},{first},{last}", ""),
    "Microsoft Forms, asked again": (f"{MS},Name2", "{n},1,2,g@b.c,{other},{name}", ""),
    "Microsoft Forms, themselves": (f"{MS},Size", "{n},1,2,g@b.c,{name},M", ""),
    "numbered": ("Contestant #,First name,Last name,City", "{n},{first},{last},{town}", "t"),
    "numbered without a sign": ("Player,Name", "{n},{name}", ""),
    "Eventbrite": (
        "Order #,Event Name,Buyer First Name,Buyer Last Name,First Name,Last Name,Billing City,Home City,Home State",
        "7{n},Spring Cup,Gail,Penrose,{first},{last},Reno,{town},{state}",
        "ts",
    ),
    "Ticket Tailor": ("Name,Ticket name,Buyer name,Order ID", "{name},Player,{other},or_{n}", ""),
    "Jotform": (
        "Submission Date,Name - First Name,Name - Last Name,Address - City,Address - State / Province",
        '"Jan 2, 2027",{first},{last},{town},{state}',
        "ts",
    ),
    "Gravity Forms": (
        "Name (Prefix),Name (First),Name (Middle),Name (Last),Address (City),Address (State / Province),Entry Id",
        "Dr,{first},Q,{last},{town},{state},{n}",
        "ts",
    ),
    "Wufoo": ("Entry Id,Name,Last,Created By,Last Updated", "{n},{first},{last},public,never", ""),
    "Luma": ("api_id,name,first_name,last_name,approval_status", "g{n},{name},{first},{last},approved", ""),
    "SurveyMonkey": (
        "Respondent ID,First Name,Last Name,What is your name?,Where do you live?\n,,,Open-Ended Response,Response",
        "{n},,,{name},{town}",
        "t",
    ),
    "SurveyMonkey's address block": (
        "Respondent ID,Contact details,,\n,Name,City/Town,State/Province",
        "{n},{name},{town},{state}",
        "ts",
    ),
    "Qualtrics": (
        "StartDate,RecipientLastName,Q1\nStart Date,Recipient Last Name,What is your name?\n"
        '"{""ImportId"":""startDate""}","{""ImportId"":""recipientLastName""}","{""ImportId"":""QID1""}"',
        "2027-01-0{n},,{name}",
        "",
    ),
    "a school": ("Student's name;Parent/guardian name;School name", "{name};{other};Oak Lane", ""),
    "a title like a heading": ("Contestants\n\nName", "{name}", ""),
    "German": ("Nachname;Vorname;Wohnort", "{last};{first};{town}", "t"),
    "French": ("Nom;Prénom;Ville", "{last};{first};{town}", "t"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_an_export_gives_its_contestants(read, shape):
    headings, row, hometown = SHAPES[shape]
    towns = [{"": "", "t": town, "ts": f"{town}, {state}"}[hometown] for _, _, town, state in PEOPLE]
    people = read(export(headings, row)).people
    assert [(person["name"], person["hometown"]) for person in people] == list(zip(NAMES, towns, strict=True))


def test_the_other_details_are_found_under_questions(read):
    headings = (
        "Name,Pronouns,How do you pronounce your name?,What name should we show on screen?,Tell us about yourself"
    )
    person = read(f"{headings},Anything else?\nWren Abara,she,ren,Wren,I keep bees,No stairs").people[0]
    assert list(person.values()) == ["Wren Abara", "Wren", "ren", "", "I keep bees", "No stairs"]


# The headings, a row, and the answer.
DOUBTFUL = {
    "two people": (
        "First Name,Last Name,Email,First Name,Last Name",
        "{first},{last},a@b.c,Gail,{last}",
        {"A": "first"},
    ),
    "the second of two": ("First Name,Last Name,First Name,Last Name", "Gail,Penrose,{first},{last}", {"C": "first"}),
    "you or your child": ("Your name,Child's name", "{other},{name}", {"child's name": "name"}),
    "a pair": ("Player 1 name,Player 2 name", "{name},{other}", {"A": "name"}),
    "a name that is not its halves": ("Name,First name,Last name", "{other},{first},{last}", {"B": "first"}),
    "a contestant column with no names": (f"{MS},Contestant name", "{n},1,2,g@b.c,{name},", {"E": "name"}),
    "only a buyer": ("Order,Buyer name", "{n},{name}", {"b": "name"}),
    "no heading that is known": ("Q1,Q2,Q3", "9:0{n},{name},Contestant", {"Q2": "name"}),
}


@pytest.mark.parametrize("shape", DOUBTFUL)
def test_close_readings_are_asked_about_and_one_choice_settles_them(read, shape):
    headings, row, answer = DOUBTFUL[shape]
    with pytest.raises(BadInput, match=r"Which is playing|may not be the contestants|not clear which"):
        read(export(headings, row))
    assert names(read(export(headings, row), columns=answer)) == NAMES


def test_rows_that_are_not_players_are_left_out_and_named_until_taken(read):
    rest = (
        "4,Ida,Moss,Not Attending\n5,Al,Fry,Refunded\n6,Total,Recall,No response\n7,,,\nTotal: 6,,,\nExported on 2 Jan"
    )
    content = export("Order #,First Name,Last Name,Attendee Status", "{n},{first},{last},Attending", rest)
    assert names(read(content)) == [*NAMES, "Total Recall"]
    assert remarks(read(content))["pointed_out"] == (
        "Rows left out: line 5 (Ida Moss is marked “Not Attending”), line 6 (Al Fry is marked “Refunded”), "
        "line 8 (it has no name or details), line 9 (“Total: 6” is not a person), "
        "line 10 (“Exported on 2 Jan” is not a person)."
    )
    assert names(read(content, rows="3-6", skip="4", take="5")) == [NAMES[1], "Ida Moss"]
    assert len(read(content, columns={"D": ""}).people) == 6


@pytest.mark.parametrize("heading", ["Checked in", "Attending with a guest?", "Have you attended before?"])
def test_a_no_to_another_question_leaves_nobody_out(read, heading):
    assert names(read(export(f"Name,{heading}", "{name},No"))) == NAMES


@pytest.mark.parametrize("row", ["Micha? Kos,Hull", "????,Hull", "Al Fry,Gda?sk", "Jos\ufffd Paz,Hull"])
def test_lost_letters_are_refused_with_the_cause_and_the_way_on(read, row):
    with pytest.raises(BadInput, match=r"Line 3: “.+” has lost letters.*CSV UTF-8"):
        read(f"name,town\nWren,Leeds?\n{row}")


def test_a_hidden_sheet_and_a_list_with_no_headings_can_be_chosen(read):
    book, out = Workbook(), io.BytesIO()
    book.active.append(["Name"])
    spare = book.create_sheet("Spare")
    spare.sheet_state = "hidden"
    for name in NAMES:
        spare.append([7, name])
    book.save(out)
    assert names(read(out.getvalue(), sheet="spare", header=0, columns={"B": "name"})) == NAMES
    eaten = read(out.getvalue(), sheet="spare", columns={"B": "name"})
    assert remarks(eaten)["header"] == "Line 1 was taken as the headings: “7”, “Wren Abara”."


WORDS = st.sampled_from(
    ["Wren", "Zoë", "O’Neil", "李明", "मीरा", "Contestant", "Town", 'A "B"', "Lee, Jr", "x;y", "Guest"]
)
OTHER_COLUMNS = {
    "Timestamp": "1/2/2027 9:03",
    "Email": "a@b.c",
    "Buyer name": "Gail",
    "Role": "Player",
    "No.": "7",
    "": "",
}


@settings(max_examples=200)
@given(st.data(), st.lists(st.tuples(WORDS, WORDS, WORDS), min_size=1, max_size=5))
def test_the_people_are_the_same_however_the_list_is_laid_out(read, data, people):
    def one_of(*options):
        return data.draw(st.sampled_from(options))

    firsts, lasts, towns = zip(*people, strict=True)
    wholes = [f"{first} {last}" for first, last, _ in people]
    halves = {one_of("First name", "Given name"): firsts, one_of("Last name", "Surname"): lasts}
    columns = one_of({one_of("Name", "What is your full name?", "Contestant name"): wholes}, halves)
    columns[one_of("Hometown", "City", "Where are you from?")] = towns
    for heading in data.draw(st.sets(st.sampled_from(sorted(OTHER_COLUMNS)))):
        columns[heading] = [OTHER_COLUMNS[heading]] * len(people)
    order = data.draw(st.permutations(sorted(columns)))
    out = io.StringIO(newline="")
    writer = csv.writer(out, delimiter=one_of(*",;\t|"), lineterminator=one_of("\n", "\r\n"), quoting=one_of(0, 1))
    writer.writerows(one_of([], [["Names"], []], [["Spring Cup", "2 Jan 2027"]]))
    writer.writerow(map(one_of(str, str.upper, str.lower, " {} ".format), order))
    for row in zip(*(columns[heading] for heading in order), strict=True):
        writer.writerows([row, *one_of([], [[]], [[""] * len(order)])])
    found = read(out.getvalue().encode(one_of("utf-8", "utf-8-sig", "utf-16"))).people
    assert [(person["name"], person["hometown"]) for person in found] == list(zip(wholes, towns, strict=True))


AWKWARD = export(
    "First Name,Last Name,Status,First Name,Last Name",
    "{first},{last},Going,Gail,Penrose",
    f"Micha?,Kos,Going,,\nIda,Moss,Cancelled,,\n{AMHARIC},,Going,,",
)


def test_the_command_names_the_option_for_each_question(tmp_path):
    (tmp_path / "list.csv").write_text(AWKWARD, encoding="utf-8")

    def run(*options):
        done = CliRunner().invoke(import_roster, [str(tmp_path / "list.csv"), "--data", str(tmp_path / "d"), *options])
        return done.output + str(done.exception or "")

    assert "such as --column A=first. Nobody was added." in run()
    assert "--set LINE:name=TEXT" in run("--column", "A=first")
    answers = ["--column", "A=first", "--set", "5:name=Michał Kos"]
    said = run(*answers, "--preview")
    assert "line 6 (Ida Moss is marked “Cancelled”). To add one, use --take LINE." in said
    assert f"needs an on-air spelling: line 7 ({AMHARIC})" in said
    said = run(*answers, "--take", "6", "--skip", "2", "--rows", "2-", "--set", "7:on-air-name=Selam")
    assert said.startswith("Added 5 contestants")
    assert "spelling" not in said
    for options, why in {
        ("--column", "A=age"): "After the = comes name,",
        ("--column", "Z=name"): "There is no column “Z”",
        ("--column", "First Name=name"): "2 columns are headed",
        ("--column", "A=name", "--column", "B=name"): "are each set to “Name”",
        ("--rows", "9-2"): "must be line numbers",
        ("--set", "5:age=9"): "--set",
        ("--encoding", "klingon"): "There is no encoding",
        ("--encoding", "ascii"): "is not in ascii",
        ("--sheet", "Two"): "It is not a workbook",
        ("--header", "99"): "Line 99 is empty",
    }.items():
        assert why in run(*options)


def test_the_preview_asks_and_adds_exactly_what_it_shows(server, visit):
    page = visit(server, "/contestants")
    add = page.locator("#add")

    def upload(content):
        page.get_by_role("button", name="Import a list").click()
        page.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": content})
        page.get_by_role("button", name="Preview").click()

    upload(AWKWARD.encode())
    expect(page.get_by_role("status")).to_contain_text("Which is playing?")
    expect(add).to_be_disabled()
    unanswered = page.url.rpartition("/")[2]
    page.locator("#column-A").select_option("First name")
    expect(page.get_by_role("status")).to_contain_text("Correct or untick the row")
    assert serious_findings(page) == []
    page.get_by_label("Name on line 5", exact=True).fill("Michał Kos")
    page.get_by_label("On-air name on line 7").fill("Selam")
    page.get_by_label("Take line 6").check()
    page.get_by_label("Take line 2").uncheck()
    expect(add).to_be_enabled()
    page.reload()
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert server.refusal("/api/roster/import", {"preview": unanswered}) == (422, "unclear_columns")
    page.get_by_role("button", name="Add 5 contestants").click()
    expect(page.get_by_role("status")).to_have_text("The import added 5 contestants.")
    expect(page.get_by_role("main")).to_contain_text(f"{AMHARIC} as Selam")
    assert server.refusal(f"/api/roster/preview/{unanswered}", {}) == (404, "no_such_preview")

    upload("name\nAda Byron\nJan Dvořák\n".encode("cp1250"))
    page.locator("#encoding").select_option(label="Jan Dvořák – Central European (Windows-1250)")
    page.get_by_label("Take only lines").fill("3")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Add 1 contestant", exact=True).click()
    expect(page.get_by_role("status")).to_have_text("The import added 1 contestant.")
    added = {person["name"] for person in server.get("/api/contestants")["contestants"]}
    assert added == {*NAMES[1:], "Michał Kos", "Ida Moss", AMHARIC, "Jan Dvořák"}

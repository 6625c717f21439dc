"""Which column is which: as the user chose, or else guessed from the headings and what is under them."""

from collections import Counter
from typing import Final, NamedTuple

from games.refusal import BadInput
from games.wording.prose import listed
from models.imports.choices import USES, Choices, Use
from models.imports.headings import Fit, is_bare, is_whole_name, meaning, words_of
from models.imports.table import NAME_USES, Table, column_letter

_SAMPLE: Final = 500
_MAY_REPEAT: Final = ("notes", "status")
_BEST_WORDS: Final = frozenset({"hometown", "home", "notes", "introduction"})


class Columns(NamedTuple):
    uses: dict[int, Use]
    question: BadInput | None = None  # what the user must settle before anyone is added
    doubtful: tuple[int, ...] = ()  # the columns that it is about


class _Guess(NamedTuple):
    column: int
    use: Use
    fit: Fit


def column_title(table: Table, column: int) -> str:
    heading = table.headings[column][:60]
    return f"{column_letter(column)} “{heading}”" if heading else column_letter(column)


def choose_columns(table: Table, choices: Choices) -> Columns:
    chosen = {_column_called(table, called): use for called, use in choices.columns.items()}
    guesses = [guess for guess in _guesses(table) if guess.column not in chosen]
    uses: dict[int, Use] = {column: use for column, use in chosen.items() if use}
    for use, count in Counter(uses.values()).items():
        if count > 1 and use not in _MAY_REPEAT:
            both = [column for column in sorted(uses) if uses[column] == use]
            return _asking(table, uses, both, f"Columns {{}} are each set to “{USES[use]}”. Keep one.")
    uses |= _details(table, [guess for guess in guesses if guess.use not in {*NAME_USES, *uses.values()}])
    return _with_names(table, uses, [guess for guess in guesses if guess.use in NAME_USES])


def _column_called(table: Table, called: str) -> int:
    letters = [column_letter(column) for column in range(len(table.headings))]
    if called in letters:
        return letters.index(called)
    wanted = " ".join(called.casefold().split())
    found = [column for column, heading in enumerate(table.headings) if heading.casefold() == wanted]
    if len(found) > 1:
        raise BadInput("no_such_column", f"{len(found)} columns are headed “{called}”. Give the letter of one.")
    if not found and called.upper() not in letters:
        titles = ", ".join(column_title(table, column) for column in range(min(len(letters), 30)))
        raise BadInput("no_such_column", f"There is no column “{called}”. The columns are {titles}.")
    return found[0] if found else letters.index(called.upper())


def _values(table: Table, column: int) -> list[str]:
    cells = (row.cells[column].strip() for row in table.rows[:_SAMPLE] if column < len(row.cells))
    return [cell for cell in cells if cell]


def _guesses(table: Table) -> list[_Guess]:
    guesses = [_Guess(at, *means) for at, heading in enumerate(table.headings) if (means := meaning(heading))]
    # Microsoft Forms starts with these columns. Its "Name" is whoever was signed in, who may have entered other people.
    plain = [heading.casefold() for heading in table.headings]
    if {"start time", "completion time", "email", "name"} <= set(plain):
        guesses = [one._replace(fit=Fit.SUBMITTER) if one.column == plain.index("name") else one for one in guesses]
    return guesses


def _details(table: Table, guesses: list[_Guess]) -> dict[int, Use]:
    """The best column for each detail other than the name."""

    def merit(guess: _Guess) -> tuple[bool, Fit, bool]:
        words = words_of(table.headings[guess.column])
        return bool(_values(table, guess.column)), guess.fit, not _BEST_WORDS.isdisjoint(words)

    uses: dict[int, Use] = {}
    for guess in sorted(guesses, key=merit, reverse=True):
        if guess.fit >= Fit.PLAIN and (guess.use == "status" or guess.use not in uses.values()):
            uses[guess.column] = guess.use
    return uses


def _is_usable(table: Table, guess: _Guess) -> bool:
    """Not if the column is empty, nor if it should hold whole names and holds numbers, e-mail addresses or ticks."""
    values = _values(table, guess.column)
    if guess.use != "name":
        return bool(values)
    names = [
        value
        for value in values
        if sum(map(str.isalpha, value)) > sum(map(str.isdigit, value))
        and "@" not in value
        and value.casefold() not in ("yes", "no", "y", "n", "x", "true", "false", "anonymous")
    ]
    return 2 * len(names) > len(values)


def _same_people(table: Table, one: int, other: int) -> bool:
    """Whether two columns mostly share a word, as "Bob Smith" and "Smith" do."""
    pairs = [(row.cells[one], row.cells[other]) for row in table.rows[:_SAMPLE] if max(one, other) < len(row.cells)]
    shared = [
        a.casefold() in b.casefold() or b.casefold() in a.casefold() or not set(words_of(a)).isdisjoint(words_of(b))
        for a, b in pairs
        if a.strip() and b.strip()
    ]
    return bool(shared) and 2 * sum(shared) >= len(shared)


def _with_names(table: Table, uses: dict[int, Use], guesses: list[_Guess]) -> Columns:
    if "name" in uses.values():
        return Columns(uses)
    filled = [guess for guess in guesses if _is_usable(table, guess)]
    if halves := NAME_USES.intersection(uses.values()):
        return _with_other_half(uses, [guess for guess in filled if guess.use not in {"name", *halves}])
    # A column headed "Name" is believed if there is no better one, so that its faults are reported by their lines.
    headed = [one for one in guesses if one.fit >= Fit.PLAIN and not is_bare(table.headings[one.column])]
    guesses = filled or headed
    if not guesses:
        message = "No column is headed “name”, so it is not clear which holds the contestants’ names."
        return Columns(uses, BadInput("no_name_column", message))
    best = max(guess.fit for guess in guesses)
    if best < Fit.SUBMITTER:
        columns = [guess.column for guess in guesses]
        return _asking(table, uses, columns, "The only names are under {}, and may not be the contestants’ own.")
    rivals = [guess for guess in guesses if guess.fit == best]
    if better := [guess for guess in headed if guess.fit > best]:
        columns = sorted(guess.column for guess in (*better, *rivals))
        return _asking(table, uses, columns, "Of {}, the likeliest heading has few names under it. Which is playing?")
    if best == Fit.SUBMITTER:
        rivals += [guess for guess in guesses if guess.fit == Fit.UNKNOWN]
    elif best == Fit.CONTESTANT and {guess.use for guess in rivals} in ({"first"}, {"last"}):
        rivals += [guess for guess in guesses if guess.fit == Fit.PLAIN and guess.use not in ("name", rivals[0].use)]
    return _among(table, uses, rivals)


def _with_other_half(uses: dict[int, Use], guesses: list[_Guess]) -> Columns:
    """The user chose a first or a last name. Its other half is the nearest column of the other kind."""
    half = next(column for column, use in uses.items() if use in NAME_USES)
    step = 1 if uses[half] == "first" else -1
    nearest = sorted(guesses, key=lambda guess: abs(guess.column - (half + step)))[:1]
    return Columns(uses | {guess.column: guess.use for guess in nearest})


def _among(table: Table, uses: dict[int, Use], rivals: list[_Guess]) -> Columns:
    """Columns that fit equally well must describe the same people. If they do not, the user is asked."""
    names: dict[Use, int] = {}
    unclear = False
    for guess in sorted(rivals, key=lambda guess: len(words_of(table.headings[guess.column]))):
        first = names.setdefault(guess.use, guess.column)
        twice = first != guess.column
        # Two people of one family share a word too, so columns with the same heading are always asked about.
        alike = words_of(table.headings[first]) == words_of(table.headings[guess.column])
        unclear |= twice and (alike or not _one_holds_other(table, first, guess.column))
    if names.keys() == NAME_USES:
        unclear |= not any(_same_people(table, names["name"], names[half]) for half in ("first", "last"))
    elif "name" in names and is_whole_name(table.headings[names["name"]]):
        names = {"name": names["name"]}
    if unclear:
        columns = sorted(guess.column for guess in rivals)
        return _asking(table, uses, columns, "There is more than one name in each row, under {}. Which is playing?")
    if names.keys() == {"last"}:
        return _asking(table, uses, [names["last"]], "There are last names under {}, but no column of first names.")
    return Columns(uses | {column: use for use, column in names.items()})


def _one_holds_other(table: Table, one: int, other: int) -> bool:
    """Whether in every row one name is a shorter form of the other, as "Bob" is of "Bob Smith"."""
    rows = (row.cells for row in table.rows[:_SAMPLE] if max(one, other) < len(row.cells))
    pairs = ((set(words_of(cells[one])), set(words_of(cells[other]))) for cells in rows)
    return all(a == b or (a and b and (a < b or b < a)) for a, b in pairs)


def _asking(table: Table, uses: dict[int, Use], columns: list[int], question: str) -> Columns:
    titles = listed([column_title(table, column) for column in columns])
    return Columns(uses, BadInput("unclear_columns", question.format(titles)), tuple(columns))

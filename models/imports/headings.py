"""What a column's heading says that it holds, whether it is a word ("Surname") or a question."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import Final, NamedTuple

from models.imports.choices import Use
from models.office.people import searchable


class Fit(IntEnum):
    """How likely it is that a column describes the contestant, and not someone or something else."""

    SOMEONE_ELSE = 0  # "Buyer name"
    UNKNOWN = 1  # "Name on the badge"
    SUBMITTER = 2  # the account that sent in a form
    PLAIN = 3  # "What is your name?"
    CONTESTANT = 4  # "Player name"


class Meaning(NamedTuple):
    use: Use
    fit: Fit


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FILLER: Final = _set(
    """a an and any appear appears are as be can currently current do does enter for give here id if in is it its like
    me my of on optional or our passport please print provide required s should tell the their they to type us want we
    what whats which will would write you your yours"""
)
_CONTESTANT: Final = _set("contestant contestants player players participant participants attendee entrant competitor")
# These may be the contestant, or someone who comes with them. Beside a plain "Name", the user is asked.
_PERSON: Final = _set("applicant candidate child childs guest holder member nominee person pupil registrant student")
_SOMEONE_ELSE: Final = _set(
    """billing booker buyer carer cardholder companion contact customer emergency father friend guardian host kin mother
    order organiser organizer parent partner payer purchaser recipient referee shipping spouse submitter teacher"""
)
_NOT_A_PERSON_NAME: Final = _set(
    """account business class club company employer event file form group maiden middle nick organisation organization
    pet preferred prefix product school session show street suffix table team user venue"""
)
_NAME: Final = _set("name names fullname naam namn navn nom nombre nome")
_WHOLE: Final = _set("full legal real complete complet completo whole")
_FIRST: Final = _set("first firstname fname given givenname forename forenames christian prenom vorname voornaam")
_LAST: Final = _set(
    "last lastname lname surname family familyname achternaam apellido apellidos cognome famille nachname sobrenome"
)
_TOWN: Final = _set("hometown town city village suburb cidade citta ciudad ort stadt ville wohnort woonplaats")
_REGION: Final = _set("state homestate province region county territory")
_PLACE: Final = _set("address come from home live living residence") | _TOWN | _REGION
_STATUS: Final = _set("status rsvp attend attending attendance coming going")
_STATUS_OF: Final = _set("able approval booking order payment registration response ticket")
_PHRASES: Final[tuple[tuple[Use, re.Pattern[str]], ...]] = (
    ("pronunciation", re.compile(r"\b(pronunc|pronounc|phonetic)|\bsay (your|the|their) name")),
    (
        "on_air_name",
        re.compile(
            r"^on ?air$|\b(on ?air|screen|stage|display|tv) ?name\b|\bname\b.*\bon (air|screen|tv|the (show|board))\b"
            r"|\b(call you|be called)\b.*\bon (air|screen|tv|the show)\b|\bhost (should )?call you\b"
        ),
    ),
    ("hometown", re.compile(r"^where\b.*\b(you|they|contestant|player)\b.*\b(from|live|based)$")),
    (
        "introduction",
        re.compile(r"^(host |short |your )?(intro|introduction|bio|biography)$|\b(about|introduce) yourself"),
    ),
    ("notes", re.compile(r"^(private |any |other |additional )*(notes?|comments?)$|^(is there )?anything else\b")),
)
# Some forms put the part of a name or an address in brackets: "Name (First)". Other brackets hold only a hint.
_HINT: Final = re.compile(r"[(\[](?!(first|last|middle|prefix|suffix|city|state)( name| / province)?[)\]]).*[)\]]")


def words_of(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", heading[:200])  # as in "FirstName"
    return re.findall(r"[^\W\d_]+|#", _HINT.sub(" ", searchable(spaced)))


@lru_cache(maxsize=4096)
def meaning(heading: str) -> Meaning | None:
    listed = words_of(heading)
    sentence, words = " ".join(listed), set(listed) - _FILLER
    for use, phrase in _PHRASES:
        if phrase.search(sentence):
            return Meaning(use, Fit.SOMEONE_ELSE if words & _SOMEONE_ELSE else Fit.PLAIN)
    fit = Fit.CONTESTANT if words & _CONTESTANT else Fit.PLAIN
    rest = words - _CONTESTANT - _PERSON
    if rest & _STATUS and rest <= _STATUS | _STATUS_OF:
        return Meaning("status", Fit.PLAIN)
    if rest & (_TOWN | _REGION) and rest <= _PLACE | _NAME:
        return Meaning("hometown" if rest & _TOWN else "region", fit)
    if sentence in ("who are you", "who is playing", "who will play", "who will be playing"):
        return Meaning("name", Fit.PLAIN)
    if is_bare(heading):
        return Meaning("name", fit)
    return _name_meaning(rest, fit)


def is_bare(heading: str) -> bool:
    """Such as "Contestant", which can also be an answer: to "Coming as", for instance."""
    words = words_of(heading)
    return len(words) == 1 and words[0] in _CONTESTANT | _PERSON


def is_whole_name(heading: str) -> bool:
    words = set(words_of(heading))
    return bool(words & (_WHOLE | {"fullname"}) or (words & _FIRST and words & _LAST))


def _name_meaning(words: set[str], fit: Fit) -> Meaning | None:
    others = words - _NAME - _FIRST - _LAST - _WHOLE - {"state", "ticket", "de"}
    # "First" and "Last" are names when they stand alone, but not in "First time?" or "Last updated".
    is_name = words & _NAME or "surname" in words or (words & (_FIRST | _LAST) and not others)
    if not is_name or words & _NOT_A_PERSON_NAME or words == {"ticket", "name"}:
        return None
    if others:
        fit = Fit.SOMEONE_ELSE if others & _SOMEONE_ELSE else Fit.UNKNOWN
    first, last = bool(words & _FIRST), bool(words & _LAST)
    if first == last:
        return Meaning("name", fit)
    return Meaning("first" if first else "last", fit)

"""A request that fails validation, explained in the words that its form uses."""

from typing import Final

from pydantic import ValidationError

from games.refusal import BadInput

# The fields that the pages call something else. The rest are their own names, without underscores.
_LABELS: Final = {"q": "search", "host": "address or computer name", "fps": "frame rate"}
_FAULTS: Final = {
    "missing": "is needed",
    "string_too_short": "cannot be empty",
    "string_too_long": "can have at most {max_length:,} characters",
    "too_short": "needs at least {min_length}",
    "too_long": "can be at most {max_length:,} in number",
    "greater_than_equal": "must be {ge} or more",
    "less_than_equal": "must be {le} or less",
    "literal_error": "must be {expected}",
    "string_pattern_mismatch": "is not written in a way that Pay Cards knows",
    "union_tag_invalid": "must have a {discriminator} that is one of {expected_tags}",
    "union_tag_not_found": "needs a {discriminator}",
    "value_error": "{error}",
}
_TYPES: Final = {
    "int": "must be a whole number",
    "float": "must be a number",
    "finite": "must be a number",
    "bool": "must be true or false",
    "string": "must be text",
    "list": "must be a list",
    "dict": "must be a set of named fields",
    "model": "must be a set of named fields",
}


def malformed(error: ValidationError) -> BadInput:
    first = error.errors(include_url=False, include_input=False)[0]
    place, kind = first["loc"], first["type"]
    if kind == "extra_forbidden":
        return BadInput("malformed", f"This request has no field called “{str(place[-1])[:60]}”.")
    details = {
        name: f"{value:,}" if name in ("ge", "le") and isinstance(value, int) else value
        for name, value in first.get("ctx", {}).items()
    }
    fault = _FAULTS.get(kind, _TYPES.get(kind.partition("_")[0], "cannot be used")).format(**details)
    return BadInput("malformed", f"{_subject(place)} {fault[:300]}.")


def _subject(place: tuple[int | str, ...]) -> str:
    """("players", 0, "name") is “The name of player 1”."""
    parts: list[str] = []
    for part in place:
        if isinstance(part, int) and parts:
            parts[-1] = f"{parts[-1].removeprefix('the ').removesuffix('s')} {part + 1}"
        elif part != "[key]":
            parts.append("the " + _LABELS.get(str(part), str(part)[:60].replace("_", " ")))
    # Further out than that is the kind of move or ruling, which the sender knows.
    within = [part for part in parts[:-1] if not part.startswith("the ")]
    subject = " of ".join([*parts[-1:], *within[-1:]]) or "the request"
    return subject[0].upper() + subject[1:]

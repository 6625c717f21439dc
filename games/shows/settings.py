"""The building blocks of a show file."""

from typing import Annotated, Final

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

MOST_MONEY: Final = 1_000_000_000
# The most that an episode may pay. Thousands of them still add up exactly, in a browser and in the database.
MOST_WINNINGS: Final = 10**12
MOST_DEALS: Final = 48  # of a round that is dealt several times

Amount = Annotated[int, Field(ge=0, le=MOST_MONEY, strict=True)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}$")]


class Settings(BaseModel):
    # An unknown key is a typo, and a typo in a show file changes the money.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

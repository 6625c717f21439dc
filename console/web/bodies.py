"""The bases of every request's types."""

from datetime import date
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from models.text import Strict


def _as_date(text: object) -> date:
    try:
        return date.fromisoformat(text if isinstance(text, str) else "")
    except ValueError:
        raise ValueError("must be a date, such as 2027-01-31") from None


Day = Annotated[date, Field(ge=date(1900, 1, 1), le=date(2999, 12, 31)), BeforeValidator(_as_date)]
Small = Annotated[int, Field(ge=-1000, le=1000)]


class Body(Strict):
    """A JSON body."""


class Query(BaseModel):
    """A query string, where everything arrives as text and an empty value counts as left out."""

    model_config = ConfigDict(defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _filled(cls, values: dict[str, str]) -> dict[str, str]:
        return {name: value for name, value in values.items() if value}

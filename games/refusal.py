"""Named errors. Whatever raises one has changed nothing."""

from typing_extensions import TypedDict


class Error(TypedDict):
    code: str
    message: str


class Refusal(Exception):
    """A request that makes sense but is not allowed now."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    @property
    def error(self) -> Error:
        return {"code": self.code, "message": self.message}


class BadInput(Refusal):
    """A request or file that is malformed."""


class TooLarge(Refusal):
    """A request or file past a stated limit."""


class NotFound(Refusal):
    """A request for something that does not exist."""


class NotSaved(Refusal):
    """A change that the disk would not take."""

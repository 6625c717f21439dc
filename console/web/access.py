"""Who is asking: keys, the cookies that hold them, and the limit on wrong guesses."""

import hmac
import secrets
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from werkzeug.sansio.request import Request

from console.web.network import Network
from games.refusal import Refusal
from models.clock import steady_time
from models.episodes.on_air import OnAir
from models.keys import CREW_KEYS, SEAT_KEYS, Keys

Role = Literal["operator", "host", "judge", "screen", "seat"]

ROLES: Final[tuple[Role, ...]] = ("operator", "host", "judge", "seat", "screen")
WRONG_KEYS_A_MINUTE: Final = 20
TICKET_LIFE: Final = 10 * 60_000


class SignInNeeded(Refusal):
    """No key, or a wrong one."""


class Forbidden(Refusal):
    """A good key that may not do this."""


class Throttled(Refusal):
    """Too many wrong keys."""


class Caller(NamedTuple):
    role: Role
    key_name: str  # whose revocation ends this caller's access
    address: str
    seat: int | None = None

    @property
    def by(self) -> str:
        """How the log names them."""
        who = self.role if self.seat is None else f"player {self.seat + 1}"
        return who if self.address.startswith("127.") else f"{who} at {self.address}"


def same_key(offered: str, known: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), known.encode(errors="replace"))


def cookie_name(request: Request, role: str) -> str:
    # One for each role, so that trying the host's link does not sign the operator out. Cookies ignore ports.
    return f"paycards_{request.host.rpartition(':')[2]}_{role}"


class Gate(ABC):
    """Checks keys against those that are good now."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._wrong: dict[str, deque[int]] = {}
        self._tickets: dict[str, int] = {}

    @abstractmethod
    def current_keys(self) -> Iterator[tuple[str, Caller]]:
        """The first is the operator's."""

    def identify(self, offered: list[str], address: str) -> Caller:
        """The holder of the first good key. A good key is never throttled."""
        # At the public address the operator's key is one more wrong key, so that it cannot be guessed at there.
        barred = "operator" if self.network.bars_operator(address) else None
        for key in offered:
            for known, caller in self.current_keys():
                if caller.role != barred and same_key(key, known):
                    return caller._replace(address=address)
        if not offered:
            raise SignInNeeded("key_needed", "This needs a key. Open the link from the Screens page, or send one.")
        now = steady_time()
        self._wrong = {who: times for who, times in self._wrong.items() if now - times[-1] < 60_000}
        times = self._wrong.setdefault(address, deque(maxlen=WRONG_KEYS_A_MINUTE + 1))
        times.append(now)
        if len(times) > WRONG_KEYS_A_MINUTE and now - times[0] < 60_000:
            raise Throttled("too_many_wrong_keys", "Too many wrong keys. Wait a minute.")
        also = " The operator’s link does not work at this address." if barred else ""
        raise SignInNeeded("wrong_key", f"That key is wrong, or has been revoked.{also}")

    def from_cookies(self, request: Request, roles: tuple[str, ...] = ROLES) -> list[str]:
        # Each seat has a cookie of its own, so that two players' tabs in one browser stay apart.
        seats = [name for name in SEAT_KEYS if request.args.get("seat") in (None, name.removeprefix("seat"))]
        names = [name for role in roles for name in (seats if role == "seat" else [role])]
        return [key for name in names if (key := request.cookies.get(cookie_name(request, name)))]

    def ticket(self) -> str:
        """A short-lived stand-in for the operator's key, for links that get printed in the terminal."""
        now = steady_time()
        ticket = secrets.token_urlsafe(16)
        self._tickets = {old: end for old, end in self._tickets.items() if end > now} | {ticket: now + TICKET_LIFE}
        return ticket

    def redeem(self, ticket: str) -> str:
        """The operator's key for a good ticket. Anything else is returned as it is, to be tried as a key."""
        return next(self.current_keys())[0] if self._tickets.get(ticket, 0) > steady_time() else ticket


class Access(Gate):
    def __init__(self, keys: Keys, on_air: OnAir, network: Network) -> None:
        super().__init__(network)
        self.keys = keys
        self._on_air = on_air

    def current_keys(self) -> Iterator[tuple[str, Caller]]:
        for role in ROLES:
            if role in CREW_KEYS:
                yield self.keys.crew(role), Caller(role, role, "")
        if log := self._on_air.log:
            for seat in range(log.episode.game.seats):
                yield self.keys.seat(seat, log.first.hash), Caller("seat", SEAT_KEYS[seat], "", seat)

    def revoke(self, key_name: str) -> None:
        self.keys.revoke(key_name)
        if key_name == "operator":
            self._tickets.clear()

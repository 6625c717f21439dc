"""The keys of a data folder. They stay out of the database, and so out of backups."""

import hmac
import json
import secrets
from pathlib import Path
from typing import Final

from games.refusal import BadInput, Refusal
from models.files import write_whole

FILE_NAME: Final = "keys.json"
CREW_KEYS: Final = ("operator", "host", "judge", "screen")
SEAT_KEYS: Final = tuple(f"seat{seat}" for seat in range(12))
_OLD_SCREENS: Final = "revoked_screen_keys"


def _read(data: Path) -> dict[str, str]:
    path = data / FILE_NAME
    try:
        stored = json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError:
        stored = None
    if not (isinstance(stored, dict) and all(isinstance(key, str) and key.isascii() for key in stored.values())):
        raise BadInput("bad_keys", f"{path} is damaged. Delete it, and new keys will be made.")
    return stored


def stored_key(data: Path, role: str) -> str | None:
    return _read(data).get(role)


class Keys:
    def __init__(self, data: Path, operator_key: str | None = None) -> None:
        self._path = data / FILE_NAME
        self._chosen = {"operator": operator_key} if operator_key else {}
        self._stored = _read(data)
        self._renew(*(name for name in (*CREW_KEYS, *SEAT_KEYS) if not self._stored.get(name)))

    def crew(self, role: str) -> str:
        return self._chosen.get(role) or self._stored[role]

    def seat(self, seat: int, episode_hash: str) -> str:
        """Good for one seat of one episode."""
        return hmac.new(self._stored[SEAT_KEYS[seat]].encode(), episode_hash.encode(), "sha256").hexdigest()[:32]

    def in_use(self) -> bytes:
        """The file for a spare, where PAYCARDS_KEY may not be set."""
        return json.dumps(self._stored | self._chosen, indent=1).encode()

    def revoke(self, name: str) -> None:
        if name in self._chosen:
            raise Refusal("key_is_fixed", "This key comes from PAYCARDS_KEY. Change that and start the server again.")
        if name == "screen":
            self._stored[_OLD_SCREENS] = " ".join([self._stored[name], *self._old_screen_keys()[:50]])
        self._renew(name)

    def _old_screen_keys(self) -> list[str]:
        return self._stored.get(_OLD_SCREENS, "").split()

    def is_revoked_screen_key(self, key: str) -> bool:
        return key in self._old_screen_keys()

    def _renew(self, *names: str) -> None:
        if names:
            renewed = self._stored | {name: secrets.token_hex(16) for name in names}
            write_whole(self._path, json.dumps(renewed, indent=1).encode())
            self._stored = renewed

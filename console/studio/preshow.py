"""The pre-show check: what would spoil a show if it began now."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Final, Literal, NamedTuple

from sqlalchemy import select
from typing_extensions import TypedDict

from console.services import Services
from console.spare.spare import WORDS, Standing
from console.studio.names import names_without_a_font
from games.wording.prose import counted, listed
from models.backups.archive import MB
from models.backups.kept import kept
from models.backups.restore import RESTORED_AT
from models.clock import wall_time
from models.database.settings import setting
from models.database.tables import entries, episodes
from models.office.history import COUNTS

LOW_DISK: Final = 500 * MB
_NAMES_TOLD: Final = 10
_DAY: Final = 24 * 3600_000

Verdict = Literal["ready", "check", "fault"]


class Check(TypedDict):
    name: str
    verdict: Verdict
    text: str


class PreShow(TypedDict):
    ready: bool  # nothing is at fault
    checks: list[Check]


class _Finding(NamedTuple):
    verdict: Verdict
    text: str


def size_text(size: int) -> str:
    if size >= 1024 * MB:
        return f"{size / 1024 / MB:,.1f} GB"
    return f"{size / MB:,.1f} MB" if size >= MB else f"{size // 1024:,} KB"


def disk_warnings(data: Path) -> list[str]:
    verdict, text = _disk(data)
    return [text] if verdict == "fault" else []


def pre_show(services: Services) -> PreShow:
    checks = [Check(name=name, verdict=verdict, text=text) for name, (verdict, text) in _findings(services)]
    return {"ready": all(check["verdict"] != "fault" for check in checks), "checks": checks}


def _findings(services: Services) -> Iterator[tuple[str, _Finding]]:
    yield "Screens", _screens(services)
    yield "Sound", _sound(services)
    yield "Disk space", _disk(services.data)
    yield "Last backup", _backup(services)
    if folder := services.second_folder.folder:
        faults = " ".join(services.second_folder.warnings())
        yield "Second folder", _Finding("fault", faults) if faults else _Finding("ready", f"Backups go to {folder}.")
    if standing := services.spare.standing():
        yield "Spare", _spare(standing, services.spare.fault())
    if unspelt := services.reader.call(names_without_a_font):
        yield "Names", _names(unspelt)
    osc = services.osc
    if names := [receiver.name for receiver in osc.receivers if receiver.enabled]:
        faults = " ".join(osc.warnings())
        yield "Cues", _Finding("fault", faults) if faults else _Finding("ready", f"Cues go to {listed(names)}.")


def _spare(standing: Standing, fault: str) -> _Finding:
    if fault and standing != "copying":
        return _Finding("fault", fault)
    return _Finding("ready" if standing == "in_step" else "check", WORDS[standing])


def _names(unspelt: list[str]) -> _Finding:
    first, more = unspelt[:_NAMES_TOLD], len(unspelt) - _NAMES_TOLD
    who = listed([*first, f"{more:,} more"] if more > 0 else first)
    return _Finding("fault", f"The board has no font for {who}. Give each an on-air name on Contestants.")


def _screens(services: Services) -> _Finding:
    screens = services.screens.status()
    if behind := sorted({screen["name"] for screen in screens if not screen["keeping_up"]}):
        return _Finding("fault", f"Not keeping up: {listed(behind)}. Check the network.")
    if lost := sorted(services.screens.lost):
        return _Finding("fault", f"Dropped out: {listed(lost)}. Bring it back, or dismiss the warning on the console.")
    audience = [screen["name"] for screen in screens if screen["role"] == "screen"]
    if not audience:
        return _Finding("fault", "No board is connected. Open one on the Screens page.")
    if services.live.replay:
        return _Finding("check", "The board is showing a replay. Return to live first.")
    if (mode := services.live.output["mode"]) in ("blackout", "test_card"):
        return _Finding("check", f"The board is on {mode.replace('_', ' ')}. Set it to Live on the console.")
    names = sorted({screen["name"] for screen in screens})
    return _Finding("ready", f"Connected and keeping up: {listed(names)}.")


def _sound(services: Services) -> _Finding:
    outputs = {sid: screen for sid, screen in services.screens.connected.items() if screen.output}
    if not outputs:
        return _Finding("check", "Sound comes from the board, and none is connected.")
    if not any(screen.sound for screen in outputs.values()):
        return _Finding("check", "The board is silent: it has no sound device, or was started with --mute.")
    heard = sorted(screen.label for sid, screen in outputs.items() if sid in services.screens.audible)
    if not heard:
        return _Finding("check", "Every output is muted on the Screens page.")
    if services.live.output["muted"] or not services.live.output["volume"]:
        return _Finding("check", "Sound is turned off on the console.")
    return _Finding("ready", f"Sound comes from {listed(heard)}, and the volume is {services.live.output['volume']}%.")


def _disk(data: Path) -> _Finding:
    try:
        free = shutil.disk_usage(data).free
    except OSError:
        return _Finding("fault", f"The data folder, {data}, cannot be reached.")
    if free < LOW_DISK:
        return _Finding("fault", f"Only {size_text(free)} of disk space is left. Moves are refused once it is full.")
    return _Finding("ready", f"{size_text(free)} free.")


def _backup(services: Services) -> _Finding:
    if failed := services.backups.warnings():
        return _Finding("fault", failed[0])
    last_result = select(episodes).where(COUNTS).order_by(episodes.c.id.desc())
    with services.database.read() as connection:
        restored, last = setting(connection, RESTORED_AT, 0), connection.execute(last_result.limit(1)).first()
        ended = last and connection.scalar(
            select(entries.c.at).where(entries.c.episode_id == last.id, entries.c.hash == last.sealed)
        )
    # One made before a restore, or before standing by, is of other records.
    since = [backup for backup in kept(services.data) if backup["at"] > restored]
    backups = [backup for backup in since if backup["why"] not in ("restore", "spare")]
    if not backups and restored:
        return _Finding("check", "There is none since the restore. Back up now.")
    if not backups:
        return _Finding("check", "There is none yet. One is made after each real episode.")
    latest = backups[0]["at"]
    age = wall_time() - latest
    if ended and ended > latest:
        return _Finding("check", f"Made {_ago(age)}, before the last episode’s result. Back up now.")
    return _Finding("ready" if age < 7 * _DAY else "check", f"Made {_ago(age)}.")


def _ago(age: int) -> str:
    for unit, length in (("day", _DAY), ("hour", 3600_000), ("minute", 60_000)):
        if (count := age // length) > 0:
            return f"{counted(count, unit)} ago"
    return "less than a minute ago"

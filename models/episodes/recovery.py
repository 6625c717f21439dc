"""Going on without a backup when the last episode's log is damaged."""

from sqlalchemy import Connection, func, select, text

from games.refusal import Refusal
from models.database.settings import note_in_journal, save_setting, setting
from models.database.tables import entries, episodes, payments
from models.episodes.log import lines_of, load, sound_length
from models.episodes.results import save_result


def cut_back(connection: Connection, by: str) -> str:
    """Drops the first damaged entry and all after it. Returns what was done, in a sentence."""
    latest = connection.scalar(select(func.max(episodes.c.id)))
    lines = lines_of(connection, latest) if latest else []
    if not latest or (sound := sound_length(lines)) == len(lines):
        raise Refusal("not_damaged", "The last episode’s log is sound, so nothing was changed.")
    if connection.scalar(select(func.count()).where(payments.c.episode_id == latest)):
        raise Refusal("already_paid", "Money has been paid for the damaged episode. Restore a backup instead.")
    seqs = [setting(connection, "seq", 0), *(line.seq for line in lines)]
    save_setting(connection, "seq", max(seqs) + 1)
    if sound:
        connection.execute(entries.delete().where(entries.c.episode_id == latest, entries.c.number >= sound))
        game = load(connection, latest).episode.game
        save_result(connection, latest, game)
        if not game.finished:
            connection.execute(episodes.update().where(episodes.c.id == latest).values(sealed=None))
        done = f"Record {latest} was cut back from {len(lines)} entries to the {sound} that are sound"
    else:
        connection.execute(episodes.delete().where(episodes.c.id == latest))
        connection.execute(
            text("UPDATE sqlite_sequence SET seq = (SELECT coalesce(max(id), 0) FROM episodes) WHERE name = 'episodes'")
        )
        done = f"Record {latest} was removed, because its first entry was damaged"
    note_in_journal(connection, by, done)
    return done

"""Turns a run of shots into motions, by comparing each piece with how the shot before left it.

Cards move first. Everything else that changes waits until they have landed, so no sum or result runs ahead of its
card. A piece's new motion cuts short its old one, so the board never falls behind a quick operator.
"""

import math
from dataclasses import replace
from operator import itemgetter

from display.art.kit import Art
from display.audio.music import Music
from display.motion.effects import EFFECTS, Motion, Sprite
from display.pieces import Layer, Piece, Shot, Sound
from games.shows.theme import SoundName

SCENE_GAP = 0.28  # The old scene clears, and the new one's art is painted, before anything enters.
REPAINT = 0.6  # The game is painted at its new size before it moves aside for a graphic.
SHOWN_FOR = 0.35  # A card that must be kept stands face up this long before it flies.
SOUND_GAP = 0.04


def _joining(piece: Piece) -> Piece:
    """Entrances are for a scene's opening. A piece that comes later just fades in."""
    keeps_its_own = piece.layer in (Layer.LIGHT, Layer.GRAPHIC) or piece.entrance in ("under", "cut", "flutter", "lamp")
    return piece if keeps_its_own else piece._replace(entrance="fade", delay=0)


class Timeline:
    def __init__(self) -> None:
        self._tracks: dict[str, list[Motion]] = {}
        self._scenes: list[tuple[float, str]] = []
        self._sounds: list[tuple[float, Sound]] = []  # With when each was cued.
        self.music = Music()
        self._cued = 0.0
        self._landed = -math.inf  # When the cards of the latest shot have landed.
        self._rested = math.inf  # From when a rearrangement waits for nothing but its painting.
        self._rewind = False
        self._fresh: list[Motion] = []

    def clear(self) -> None:
        """A cut: nothing of the picture so far is seen again."""
        self._tracks.clear()
        self._scenes.clear()
        self._sounds.clear()
        self._landed = -math.inf

    def settle(self, shot: Shot) -> list[Art]:
        """Shows a shot as if it had always been there."""
        self.clear()
        self._scenes.append((-math.inf, shot.scene))
        resting = [piece for piece in shot.pieces if EFFECTS[piece.entrance].stays]
        self._tracks = {piece.id: [Motion(EFFECTS["cut"], piece, piece, -math.inf, -math.inf)] for piece in resting}
        return [piece.art for piece in resting if not piece.hidden]

    def play(self, shots: list[Shot], at: float, rewind: bool = False) -> list[Art]:
        """Plays shots from `at`; a `rewind` is silent. Returns the art that they need, the most urgent first."""
        self._forget(at)
        self._rewind, self._fresh, self._rested = rewind, [], math.inf
        if rewind:
            self._sounds.clear()
        for shot in shots:
            self._landed = self._cue(shot, at)
            at = self._landed + shot.hold if shot.lasts is None else at + shot.lasts
        return self._needs(shots[-1])

    def amend(self, shot: Shot, at: float) -> list[Art]:
        """Changes the latest shot once its cards have landed, and cuts short no motion or sound."""
        self._rewind, self._fresh = True, []
        self._cue(shot, max(at, self._landed))
        return self._needs(shot)

    def rearrange(self, shot: Shot, at: float) -> list[Art]:
        """An amendment that may move every piece. It waits until all are at rest, and then wipes them into place."""
        resting = {name: track[-1] for name, track in self._tracks.items() if track[-1].effect.stays}
        self._rested = max([self._landed, *(motion.end for motion in resting.values())])
        at = self._landed = max(self._rested, at + REPAINT)
        self._rewind, self._fresh, self._cued = True, [], at
        for piece in shot.pieces:
            if piece.id in resting and not self._already_ends_as(piece):
                self._add("replace", resting[piece.id].new, piece, at)
            elif EFFECTS[piece.entrance].of_its_scene and (track := self._tracks.get(piece.id)):
                track[-1] = replace(track[-1], old=piece, new=piece)  # Credits roll on in their new place.
        if self._fresh and shot.sweep:
            self._add("sweep", shot.sweep, shot.sweep, at)
        self._cue(shot, at)
        return self._needs(shot)

    def _needs(self, last: Shot) -> list[Art]:
        needs = sorted((need for motion in self._fresh for need in motion.arts()), key=lambda need: need[0])
        # What is at rest may be moved by the very next view, and must not have to be painted again for that.
        return [*(art for _, art in needs), *(piece.art for piece in last.pieces if not piece.hidden)]

    def sprites(self, t: float) -> list[Sprite]:
        """Frame `t`, from the back to the front."""
        found: list[Sprite] = []
        for track in self._tracks.values():
            for motion in reversed(track):
                if motion.start <= t:
                    found += motion.sprites(t)
                    break
        return sorted([sprite for sprite in found if sprite.alpha > 0], key=itemgetter(0, 1))

    @property
    def scene(self) -> str:
        return self._scenes[-1][1] if self._scenes else ""

    @property
    def settles_at(self) -> float:
        return max((track[-1].end for track in self._tracks.values()), default=-math.inf)

    @property
    def sounds(self) -> list[Sound]:
        return sorted((sound for _, sound in self._sounds), key=lambda sound: sound.at)

    def take_sounds(self, until: float) -> list[Sound]:
        due = [sound for sound in self.sounds if sound.at <= until]
        self._sounds = [entry for entry in self._sounds if entry[1].at > until]
        self.music.hear(due)
        return due

    def _forget(self, at: float) -> None:
        """Drops what is over, and the shots of the last view that have not begun."""
        self.music.call_off(at)
        for name, track in list(self._tracks.items()):
            if self._rested <= at < (last := track[-1]).cued:
                # A quick move starts from the new places, or every card would fly there.
                track[:] = [Motion(EFFECTS["cut"], last.new, last.new, at, at)] if last.effect.stays else []
            track[:] = [motion for motion in track if motion.cued <= at]
            while len(track) > 1 and track[1].start <= at:
                del track[0]
            if not track or (not track[-1].effect.stays and track[-1].end <= at):
                del self._tracks[name]
        self._scenes = [entry for entry in self._scenes if entry[0] <= at][-1:]
        self._sounds = [(cued, sound) for cued, sound in self._sounds if cued <= at and sound.at > at - 60]

    def _cue(self, shot: Shot, at: float) -> float:
        """Returns when the shot's cards have landed."""
        self._cued = at
        new_scene = not self._scenes or self._scenes[-1][1] != shot.scene
        self._scenes.append((at, shot.scene))
        opens = at + SCENE_GAP * new_scene
        changed = [piece for piece in shot.pieces if not self._already_ends_as(piece)]
        if new_scene:
            self._tracks = {name: track for name, track in self._tracks.items() if not track[-1].effect.of_its_scene}
        else:
            changed = [piece for piece in changed if not EFFECTS[piece.entrance].of_its_scene]
        wanted = {piece.id for piece in shot.pieces}
        gone = [name for name, track in self._tracks.items() if name not in wanted and track[-1].effect.stays]
        if new_scene:
            self._sounds = [(cued, sound) for cued, sound in self._sounds if sound.at <= at]
            gone += [name for name, track in self._tracks.items() if name not in wanted and track[-1].start > at]
        if new_scene and shot.sweep:
            self._interrupt(shot.sweep.id, at)
            self._add("sweep", shot.sweep, shot.sweep, at)
        if new_scene or self._rewind:
            for name in gone:
                self._remove(name, at, "wipe" if new_scene else "leave")
            gone = []
        for piece in changed:
            if piece.side or piece.entrance == "toss":
                self._move_card(piece, at, opens)
        awaited = [motion for track in self._tracks.values() for motion in track if motion.effect.awaited]
        if new_scene:  # A new scene does not wait for cards to arrive, only for one that is being turned.
            awaited = [motion for motion in awaited if motion.effect is EFFECTS["flip"] and motion.start <= at]
        landed = max([at, *(motion.end for motion in awaited)])
        for name in gone:
            self._remove(name, landed, "leave")
        for piece in changed:
            if not (piece.side or piece.entrance == "toss"):
                self._move_other(piece if new_scene else _joining(piece), landed, max(opens, landed))
        self.music.change(shot.bed, landed)  # No sooner, or the music would give the card away.
        if shot.opens_with:
            self._sound(shot.opens_with, at)
        if shot.fanfare:
            self._sound(shot.fanfare, opens if new_scene else landed)
        return max(opens, landed)

    def _already_ends_as(self, piece: Piece) -> bool:
        track = self._tracks.get(piece.id)
        if not track:
            return False
        return track[-1].effect.stays == EFFECTS[piece.entrance].stays and track[-1].new.rests_like(piece)

    def _interrupt(self, name: str, at: float) -> Piece | None:
        """Cancels a piece's motions after `at`. Returns the piece as it is then, or None if it is not shown."""
        track = self._tracks.get(name, [])
        # What an undo takes back must not show on its way out.
        limit = self._cued if self._rewind else at
        track[:] = [motion for motion in track if motion.start <= limit]
        if not track:
            self._tracks.pop(name, None)
            return None
        last = track[-1]
        if not last.effect.stays:
            return None
        if last.effect in (EFFECTS["fly"], EFFECTS["glide"]) and at < last.end:
            for sprite in last.sprites(at):
                return last.new._replace(x=sprite.x, y=sprite.y)
        return last.new

    def _add(self, effect: str, old: Piece, new: Piece, start: float) -> float:
        how = EFFECTS[effect]._replace(seconds=new.lasts) if new.lasts else EFFECTS[effect]
        motion = Motion(how, old, new, start, self._cued)
        self._tracks.setdefault(new.id, []).append(motion)
        self._fresh.append(motion)
        if motion.effect.sound:
            self._sound(motion.effect.sound, start)
        return motion.end

    def _sound(self, name: SoundName, at: float) -> None:
        # Rounded, or whether two sounds exactly a gap apart both play would depend on what the clock reads.
        doubled = any(sound.name == name and round(abs(sound.at - at), 4) < SOUND_GAP for _, sound in self._sounds)
        if not (self._rewind or doubled):
            self._sounds.append((self._cued, Sound(name, at)))

    def _remove(self, name: str, at: float, how: str) -> None:
        if self._interrupt(name, at):
            # It leaves from wherever it has got to, and a piece that was only just coming in simply goes.
            last = self._tracks[name][-1]
            sprite = next(iter(last.sprites(at)), None)
            if sprite and sprite.alpha == sprite.wide == 1 and not sprite.between:
                piece = last.new._replace(art=sprite.art, x=sprite.x, y=sprite.y)
                self._add(how, piece, piece, at)
            else:
                self._add("vanish", last.new, last.new, at)

    def _move_card(self, piece: Piece, at: float, opens: float) -> None:
        planned = self._tracks.get(piece.id)
        undealt = planned[0].new if planned and planned[0].start > at else None
        old = self._interrupt(piece.id, at) or undealt
        if piece.entrance == "toss":
            self._add("toss", piece.via or piece, piece, at + piece.delay)
            return
        if old is None:
            old = piece.via or piece
            at = self._add(old.entrance, old, old, at if old.entrance == "cut" else opens + old.delay)
            if not piece.via:
                return
        if old.side != piece.side or old.width != piece.width:
            at += piece.pause
        if old.side != piece.side:
            if (old.x, old.y, old.width) == (piece.x, piece.y, piece.width):
                self._add("flip", old, piece, at)
                return
            if piece.via and piece.via.side == piece.side:
                at = self._add("flip", old, piece.via, at) + SHOWN_FOR
                old = piece.via
        if old.width != piece.width:
            self._add("fly", old, piece, at)
        else:
            self._add("swap" if (old.x, old.y) == (piece.x, piece.y) else "glide", old, piece, at)

    def _move_other(self, piece: Piece, landed: float, opens: float) -> None:
        old = self._interrupt(piece.id, landed)
        if piece.entrance in ("under", "cut"):  # These cannot give a result away, so they do not wait.
            opens = self._cued + 0.1 * (piece.entrance == "under")
        elif piece.entrance == "lamp":  # It keeps time with a sound.
            opens = self._cued
        if old is None and piece.tally and piece.counts_from is not None and piece.counts_from != piece.amount:
            first = piece._replace(art=piece.tally(piece.counts_from), amount=piece.counts_from)
            self._add("count", first, piece, self._add(piece.entrance, first, first, opens + piece.delay))
        elif old is None:
            self._add(piece.entrance, piece, piece, opens + piece.delay)
        elif old.art == piece.art:
            self._add("glide", old, piece, landed)
        elif piece.tally and old.tally and abs(old.amount - piece.amount) > 1 and (old.x, old.y) == (piece.x, piece.y):
            self._add("count", old, piece, landed)
        else:
            self._add("swap", old, piece, landed)

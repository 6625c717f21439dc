"""What the audience sees of a tournament."""

import pytest

from display.renderer import Renderer
from display.themes import from_disk
from tests.display import gallery
from tests.episodes import NAMES


def bracket(size, played, table=2):
    poster = gallery.coverage(NAMES, size, played, table).poster("bracket")
    return gallery.public(gallery.table(), mode="bracket", poster=poster), poster


@pytest.mark.parametrize("layout", ["full", "grid", "portrait"])
@pytest.mark.parametrize(("size", "table"), [(3, 2), (16, 2), (64, 2), (128, 2), (40, 6), (128, 12)])
def test_the_last_winner_is_always_shown_and_every_line_can_be_read(layout, size, table):
    for played in (1, size // table // 2 + 1, max(2, size // table - 1)):
        view, poster = bracket(size, played, table)
        plates = [
            piece.art.arguments
            for piece in gallery.pieces(view, layout).values()
            if piece.art.painter.__name__ == "plate"
        ]
        [winner] = [row["name"] for row in poster["matches"][poster["latest"] - 1]["rows"] if row["state"] == "won"]
        is_final = poster["latest"] == len(poster["matches"])
        assert [name for _, _, _, name, _, look in plates if look == "lit"] == ([] if is_final else [winner])
        assert min(height for _, height, *_ in plates) >= 33
        assert min(width for width, *_ in plates) >= 250


def test_the_last_winner_moves_up_from_their_match():
    view, _ = bracket(13, 6)
    renderer = Renderer((640, 360), from_disk(None))
    renderer.show(gallery.public(gallery.table()), 0, settled=True)
    renderer.show(view, 1)
    across = [
        sprite.x for tenth in range(10, 50) for sprite in renderer.sprites(tenth / 10) if "moving up" in sprite.id
    ]
    assert across == sorted(across)
    assert len(set(across)) > 3
    assert across[-1] - across[0] > 400


def test_a_heat_closes_with_what_comes_next():
    *_, (_, played, _) = gallery.tournaments(NAMES)
    for layout in ("full", "strip"):
        words = " ".join(gallery.words(gallery.public(played), layout)).lower()
        assert ("up next: mary v" in words, "through to the quarter-finals" in words, "thanks" in words) == (
            True,
            True,
            False,
        )


def test_the_trophy_has_confetti_and_those_still_in_have_a_mark_for_their_place():
    views = {name: gallery.public(played, **output) for name, played, output in gallery.tournaments(NAMES)}
    assert any("confetti" in name for name in gallery.pieces(views["trophy"]))
    arts = (piece.art for piece in gallery.pieces(views["leaderboard-full"]).values())
    places = [art.arguments[2] for art in arts if art.painter.__name__ == "plate"]
    assert "•" in places
    assert all(places)

import pytest

from tests.display.gallery import HARD_NAMES, every_scene


@pytest.fixture(scope="session")
def hard_scenes():
    """Every scene as a rehearsal, with the longest names and those in other scripts."""
    return dict(every_scene(names=[HARD_NAMES[4], HARD_NAMES[3], *HARD_NAMES[:10]], rehearsal=True))


@pytest.fixture(scope="session")
def plain_scenes():
    return dict(every_scene())

import pytest

from tests.spare.pairs import Spare


@pytest.fixture
def spares(tmp_path):
    """Starts spares, each on a data folder of its own unless given one."""
    started = []

    def start(main, *options, data=None, **more):
        started.append(Spare(data or tmp_path / f"spare{len(started)}", main.url, *options, **more))
        return started[-1].start()

    yield start
    for spare in started:
        spare.close()

import pytest


@pytest.fixture
def open_link(server, visit):
    """Opens a source's link, as OBS does."""

    def open_page(link, size=(320, 180)):
        return visit(server, key=link.partition("key=")[2], size=size)

    return open_page

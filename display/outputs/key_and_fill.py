"""A picture with alpha as the two signals that a hardware mixer keys with."""

from collections.abc import Iterable

import pygame


class KeyAndFill:
    """The fill is the picture over black, which mixers call premultiplied. The key is its alpha, white where solid."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.picture = pygame.Surface(size, pygame.SRCALPHA, 32)
        self._key = pygame.Surface(size, 0, 32)

    def split(self, areas: Iterable[pygame.Rect], fill: pygame.Surface, key: pygame.Surface) -> None:
        """Brings both up to date with the areas of the picture that have changed."""
        same_size = key.size == self._key.size
        for area in areas:
            fill.fill("black", area)
            fill.blit(self.picture, area, area)
            alpha = pygame.surfarray.pixels2d(self.picture.subsurface(area)) >> 24
            pygame.surfarray.pixels2d(self._key.subsurface(area))[:] = alpha * 0x010101
            if same_size:
                key.blit(self._key, area, area)
        if not same_size:  # The mixer stretches both to its own size, so they still match.
            key.blit(pygame.transform.smoothscale(self._key, key.size))

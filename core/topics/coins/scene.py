"""What a lesson can say about coins."""

from typing import Annotated

from msgspec import Meta

from core.em.mixture import component_count
from core.em.scene import Scene
from core.topics.coins.simulation import MAX_COINS, Simulation


class CoinsScene(Scene, frozen=True, kw_only=True, omit_defaults=True):
    """Trials, and perhaps the hidden coins that made them."""

    truth: tuple[Annotated[int, Meta(ge=1, le=MAX_COINS)], ...] = ()  # the coin behind each trial
    simulation: Simulation | None = None

    takes_names = True
    display_keys = ("truth", "simulation")

    @property
    def coins(self) -> int:
        return component_count(self, MAX_COINS)

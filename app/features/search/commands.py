"""Putting a ready opponent that the search has found on the map."""

from typing import Literal

from pydantic import Field

from app.engine import CommandInLanguage, Seat, Transaction
from app.features.maps.commands.base import OnAScene
from app.features.maps.commands.tokens import PlaceTokens
from app.features.maps.limits import Pixel
from app.features.maps.model import Scene
from app.features.tracker.commands.preparing import AddOpponents
from app.rules import Line, _


class PlaceOpponents(OnAScene, CommandInLanguage):
    """Make opponents and give them tokens, as one step to undo. The answer has `character_ids`."""

    gm_only = AddOpponents.gm_only
    label = _("New opponents")
    type: Literal["place_opponents"]
    name: Line = Field(description="As for `add_opponents`.")
    x: Pixel | None = None
    y: Pixel | None = None

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        scene.require_map()
        AddOpponents.model_validate({"id": self.id, "type": "add_opponents"} | self.given("name", "language")).apply(
            tx, actor
        )
        placing = {"id": self.id, "type": "place_tokens", "scene": scene.id, "characters": tx.answer["character_ids"]}
        PlaceTokens.model_validate(placing | self.given("x", "y")).change(tx, actor, scene)

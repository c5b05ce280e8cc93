"""The base class of the commands that act on one scene."""

from abc import abstractmethod

from app.engine import Command, Seat, Transaction, require_unpaused
from app.features.maps.model import Scene, viewable_scene
from app.rules import Id


class OnAScene(Command):
    """The X-Card's pause holds only players, since the GM may need to cover the very thing that it is about."""

    scene: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if not actor.gm:
            require_unpaused(tx.table)
        self.change(tx, actor, viewable_scene(tx.table, actor, self.scene))

    @abstractmethod
    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None: ...

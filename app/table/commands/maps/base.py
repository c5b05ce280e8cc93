"""What the commands of a scene share."""

from abc import abstractmethod
from typing import Any

from app.table.access import require_play
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.maps.finding import viewable
from app.table.maps.records import Scene
from app.table.records import Seat


class OnAScene(Command):
    """The pause holds only players, since the GM may need to cover the very thing that it is about."""

    scene: Id

    def apply(self, action: Action, actor: Seat) -> None:
        if not actor.gm:
            require_play(action.table)
        self.change(action, actor, viewable(action.table, actor, self.scene))

    @abstractmethod
    def change(self, action: Action, actor: Seat, scene: Scene) -> None: ...

    def given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(self, name)) is not None}

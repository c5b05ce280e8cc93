"""Each game's routes that need no table: exact odds and ready characters."""

from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Query

from app.rules import System


def router(systems: Mapping[str, System]) -> APIRouter:
    games = APIRouter(prefix="/api/systems", tags=["Games"])
    for system in systems.values():
        _add_routes(games, system)
    return games


def _add_routes(games: APIRouter, system: System) -> None:
    async def odds(query: Any) -> dict[str, float]:
        """The exact chance of success, from 0 to 1."""
        return {"success": float(query.success())}

    async def examples() -> list[dict[str, Any]]:
        """The ready characters, which `add_character` can copy."""
        return [{"name": name, **example.summary} for name, example in system.examples.items()]

    async def opponents() -> list[dict[str, Any]]:
        """The ready opponents, which `add_opponents` can copy."""
        return [{"name": name, **example.summary} for name, example in system.opponents.items()]

    # Each game has its own query, so the type is known only now.
    odds.__annotations__["query"] = Annotated[system.odds, Query()]
    games.add_api_route(f"/{system.id}/odds", odds, summary=f"{system.name} odds")
    games.add_api_route(f"/{system.id}/examples", examples, summary=f"{system.name} examples")
    games.add_api_route(f"/{system.id}/opponents", opponents, summary=f"{system.name} opponents")

"""Pages, sockets and the JSON API."""

from app.web.application import create_app

__all__ = ["create_app"]

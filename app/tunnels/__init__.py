"""Lending a local port a public HTTPS address, through Tailscale Funnel or cloudflared. It knows nothing of tables."""

from app.tunnels.providers import Choice
from app.tunnels.tunnel import Status, Tunnel

__all__ = ["Choice", "Status", "Tunnel"]

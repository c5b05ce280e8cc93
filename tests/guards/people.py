"""Who can knock. `owner` is a player whose character, page or drawing the request is about."""

from tests.support.server import HOST_KEY

EVERYONE = ("stranger", "removed", "outsider", "other_gm", "host", "display", "player", "owner", "gm")
SEATED = ("display", "player", "owner", "gm")
PLAYERS = ("player", "owner", "gm")
OWNER_OR_GM = ("owner", "gm")
OWNER, GM, HOST, DISPLAY = ("owner",), ("gm",), ("host",), ("display",)


def secret_of(who, story, elsewhere):
    """The token or key that they would show at this table."""
    match who:
        case "stranger":
            return None
        case "host":
            return HOST_KEY
        case "outsider":
            return elsewhere.player.token
        case "other_gm":
            return elsewhere.gm.token
    return story[who].token

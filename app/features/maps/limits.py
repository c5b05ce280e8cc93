"""How much a scene, and a campaign's scenes together, can hold."""

from collections.abc import Sized

from app.i18n import _
from app.rules import Refusal

MAX_SCENES = 200
MAX_TOKENS, MAX_TOKENS_IN_ALL = 500, 5_000
MAX_PARTY_TOKENS, MAX_MOVED_BY_A_PLAYER = 50, 10
MAX_WALLS, MAX_WALLS_IN_ALL = 10_000, 100_000
MANY_WALLS = 100
"""With more on a scene, work on its walls leaves the event loop."""
MAX_DOORS, MAX_LIGHTS = 1_000, 500
MAX_GM_DRAWINGS, MAX_PLAYER_DRAWINGS = 300, 100
MAX_LABEL = 200
MAX_PAINTED_CORNERS, MAX_EXPLORED_CORNERS = 4_000, 100_000
MAX_CROSSINGS = 300
"""How often one stroke of paint can cross itself."""
MAX_WAYPOINTS = 20
MAX_CELLS_SEARCHED = 3_000
"""How many cells the search for one move's path can try."""
MAX_SHADOWS = 2_000
"""How many edges of shadows the view of one token or one light can have."""


def check_walls(walls: object) -> object:
    if isinstance(walls, Sized) and len(walls) > MAX_WALLS:
        raise Refusal(_("A scene can have at most {limit:,} walls.", limit=MAX_WALLS))
    return walls


def check_doors(doors: object) -> object:
    if isinstance(doors, Sized) and len(doors) > MAX_DOORS:
        raise Refusal(_("A scene can have at most {limit:,} doors.", limit=MAX_DOORS))
    return doors


def check_lights(lights: object) -> object:
    if isinstance(lights, Sized) and len(lights) > MAX_LIGHTS:
        raise Refusal(_("A scene can have at most {limit:,} lights.", limit=MAX_LIGHTS))
    return lights

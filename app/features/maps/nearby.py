"""Which of the party are near enough to some opponents to be drawn into a fight with them."""

from app.engine import Table
from app.features.characters.model import Character
from app.features.maps.geometry import grid
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.model import Scene, Token
from app.features.maps.targeting import is_present
from app.rules import Refusal, _

# In cells.
NEAR_AN_OPPONENT, NEAR_A_COMPANION = 12, 3


def party_near(table: Table, scene: Scene, opponents: list[str]) -> list[str]:
    """The ids of those who are near. It refuses if nobody is."""
    if near := _near(table, scene, opponents):
        return near
    raise Refusal(
        _(
            "None of the party is within {cells} cells of them with no wall or closed door between. "
            "To fight all the same, select the heroes as well.",
            cells=NEAR_AN_OPPONENT,
        )
    )


def nearest_party(table: Table, scene: Scene, opponents: list[str]) -> list[str]:
    """The ids of those who are near, or else of all the party on the scene, or else of the whole party."""
    return (
        _near(table, scene, opponents)
        or [token.character for token in _party_on(table, scene)]
        or [character.id for character in table.all(Character).values() if _is_ready(character)]
    )


def _party_on(table: Table, scene: Scene) -> list[Token]:
    return [
        token
        for token in scene.tokens(table)
        if _is_ready(table.all(Character)[token.character]) and is_present(table, scene, token)
    ]


def _near(table: Table, scene: Scene, opponents: list[str]) -> list[str]:
    """The ids of those near an opponent, and of those near them in turn, such as the rest of a file round a corner."""
    walls = wall_geometry(table, scene).opaque

    def is_near(token: Token, others: list[Token], cells: int) -> bool:
        return any(
            grid.tidy(grid.cells_between(scene, token.point, other.point) - (token.size + other.size) / 2 + 1) <= cells
            and not walls.blocks(token.point, other.point)
            for other in others
        )

    party = _party_on(table, scene)
    foes = [token for key in opponents if (token := scene.token(table, key))]
    near, joining = set[str](), [token for token in party if is_near(token, foes, NEAR_AN_OPPONENT)]
    while joining:
        near.update(token.character for token in joining)
        joining = [t for t in party if t.character not in near and is_near(t, joining, NEAR_A_COMPANION)]
    return [token.character for token in party if token.character in near]


def _is_ready(character: Character) -> bool:
    return character.in_play and (not character.npc or character.borrower_id is not None)

"""An archived campaign can be read, and is otherwise left as it is."""

from app.rules import Intent, Stale
from app.table.state import Table

# A pause or a handout must be able to end, and the GM to say who may read. Anonymous commands are never asked.
_STILL_TAKEN = {"set_archived", "resume", "hide_page", "reissue_link", "remove_seat", "reset_invite"}


def require_open(table: Table, command: Intent | None = None) -> None:
    if table.campaign.archived and not (command and command.type_name() in _STILL_TAKEN):
        raise Stale("This campaign is archived, so it can only be read. The GM can reopen it.")

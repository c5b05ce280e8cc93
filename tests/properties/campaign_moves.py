"""Random campaign commands. See moves.py."""

from tests.properties.picking import Picking

# The campaign is reopened at once, or it would refuse the rest of the evening.
LEAD_UP = {"set_archived": ["archive", "say"]}


class CampaignMoves(Picking):
    def rename_campaign(self):
        return {"name": self._word()}

    def set_call_link(self):
        return {"link": f"https://call.example/{self._word()}"}

    def archive(self):
        return {"type": "set_archived", "archived": True}

    def set_archived(self):
        return {"archived": False}

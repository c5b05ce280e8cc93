"""One table of the run, and what its seats send."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from app.storage import Unavailable
from tests.faults.client import Client, Sent

WEIGHTS = {"say": 40, "whisper": 6, "roll": 25, "edit": 10, "time": 8, "cast": 4, "erase": 3, "forbidden": 3, "tap": 1}
MAX_TAPS = 20


def is_tap(sent):
    return sent.command.get("text", "").startswith("/x")


class Party:
    def __init__(self, run, campaign_id):
        self.run, self.id = run, campaign_id
        self.clients, self.sent, self.heroes = [], [], {}
        self.taps, self.lost_taps = [], []
        """Those not yet looked for in the database, and those not found there."""
        self._extras = defaultdict(list)

    def seat(self, seat, token, home):
        self.clients.append(Client(self, seat, token, home))

    def send(self, client, fields):
        """`#` in a field becomes the command's number, by which the audit finds what it left."""
        self.run.sent += 1
        number = f"#{self.run.sent}"
        numbered = {
            name: value.replace("#", number) if isinstance(value, str) else value for name, value in fields.items()
        }
        sent = Sent(client.seat.id, {"id": number, **numbered})
        self.sent.append(sent)
        if is_tap(sent):
            self.taps.append(sent)
        client.send(sent)
        return sent

    def next_command(self, client):
        chance, seat = self.run.chance, client.seat
        match chance.choices(list(WEIGHTS), WEIGHTS.values())[0]:
            case "whisper":
                return {"type": "say", "text": "Psst #", "to": "gm"}
            case "roll":
                return {"type": "roll", "expression": "2d6 for luck #", "visibility": chance.choice(["public", "gm"])}
            case "edit":
                return {
                    "type": "edit_character",
                    "character": self.heroes[seat.id],
                    "field": "name",
                    "value": f"Hero {chance.random()}",
                }
            case "time" if seat.gm:
                return {"type": "pass_time", "seconds": 1}
            case "cast" if self._extras[seat.id]:
                return {"type": "delete_character", "character": self._extras[seat.id].pop()}
            case "cast":
                return {"type": "add_character", "name": "Extra #"}
            case "erase" if own := [
                e for e in client.screen.state()[1][:10] if e["kind"] == "chat" and e["seat"] == seat.id
            ]:
                self.run.texts[own[0]["id"]] = own[0]["text"]
                return {"type": "delete_entry", "entry": own[0]["id"]}
            case "forbidden" if not seat.gm:
                return {"type": "pass_time", "seconds": 1}
            case "tap" if len(self.taps) < MAX_TAPS:
                # A tap leaves nothing to know it by but its note.
                return {"type": "say", "text": "/x #"}
        return {"type": "say", "text": "Line #"}

    def answered(self, client, sent):
        if sent.acknowledged and sent.command["type"] == "add_character":
            self._extras[client.seat.id].append(sent.reply["character_id"])

    async def keep_resuming(self):
        """A resume clears the notes, so the taps are looked for first. Later ones are free to race it."""
        while True:
            await asyncio.sleep(0.05)
            with suppress(Unavailable):
                if self.run.sending and (pause := await self.look_for_taps()):
                    resume = self.send(self.clients[0], {"type": "resume", "pause": pause})
                    await self.run.until(lambda: resume.reply)  # noqa: B023 - it is awaited at once

    async def look_for_taps(self):
        """Once all are answered. Returns the pause that they made."""
        taps = list(self.taps)
        if not taps or not all(tap.reply for tap in taps):
            return None
        pause, notes = await self.run.stored_pause(self.id)
        if taps != self.taps:
            return None
        self.lost_taps += [tap for tap in taps if tap.command["id"] not in notes]
        self.taps = []
        return pause

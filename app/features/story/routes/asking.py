"""What a reader asks of the log. A form sends a blank for whatever was not picked."""

from typing import Annotated, Literal

from fastapi import Depends, Query
from pydantic import BaseModel, BeforeValidator, Field

from app.features.story.routes.reader import Story
from app.features.story.words import Kind, Search, words_of
from app.web.site import Seated, TheSite

NightNumber = Annotated[int, BeforeValidator(lambda given: given or 0), Field(ge=0, le=10**9)]
OptionalId = Annotated[str, Field(max_length=100, pattern=r"^\w*$")]


class Asked(BaseModel):
    q: str = Field("", max_length=200, description="Words, and phrases in quotes. Case and accents do not count.")
    who: OptionalId = ""
    kind: Kind | Literal[""] = ""
    night: NightNumber = 0
    before: OptionalId = ""
    limit: Annotated[int, BeforeValidator(lambda given: given or 50), Field(ge=1)] = 50

    @property
    def search(self) -> Search:
        return Search(words_of(self.q), self.who, self.kind)


async def _story(site: TheSite, seated: Seated) -> Story:
    room, seat = seated
    room.pace.check(seat.id)
    return await Story.opened(site.hub.store, room.table, seat)


Asking = Annotated[Asked, Query()]
TheStory = Annotated[Story, Depends(_story)]

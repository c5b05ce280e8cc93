"""The parameters of the story's routes. A form sends a blank for each that was not filled in."""

from typing import Annotated, Literal

from fastapi import Depends, Query
from pydantic import BaseModel, BeforeValidator, Field

from app.engine.views.log import ShownKind
from app.features.story.routes.reader import Story
from app.features.story.search import Search
from app.web.site import Seated, TheSite

NightNumber = Annotated[int, BeforeValidator(lambda given: given or 0), Field(ge=0, le=10**9)]
OptionalId = Annotated[str, Field(max_length=100, pattern=r"^\w*$")]


class SearchForm(BaseModel):
    q: str = Field("", max_length=200, description="Words, and phrases in quotes. Case and accents do not count.")
    who: OptionalId = ""
    kind: ShownKind | Literal[""] = ""
    night: NightNumber = 0
    before: OptionalId = ""
    limit: Annotated[int, BeforeValidator(lambda given: given or 50), Field(ge=1)] = 50

    @property
    def search(self) -> Search:
        return Search.parse(self.q, self.who, self.kind)


async def _story(site: TheSite, seated: Seated) -> Story:
    room, seat = seated
    room.rate_limiter.check(seat.id)
    return await Story.open(site.hub.store, room.table, seat)


SearchQuery = Annotated[SearchForm, Query()]
TheStory = Annotated[Story, Depends(_story)]

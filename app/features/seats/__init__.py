"""Who sits at the table, the pages and links that lead there, and coming back to a seat."""

from app.engine import Feature, Seat
from app.features.seats import commands, returning, views
from app.features.seats.model import SeatRequest
from app.features.seats.routes import joining, languages, lobby, passphrases

FEATURE = Feature(
    records=[SeatRequest],
    commands=[commands, returning],
    routes=[lobby.router, joining.router, languages.router, passphrases.router],
    views=[views.SEATS, views.SEAT_REQUESTS],
    on_delete={Seat: returning.drop_devices_and_requests},
    timed_tasks=[returning.EXPIRE_REQUESTS],
)

"""Pages, sockets and the JSON API. It exports what a feature's routes need."""

from app.web.host import HOST_COOKIE
from app.web.languages import language_for_names
from app.web.repeats import command_id, once
from app.web.responses import Json, saved_as, webp_response
from app.web.site import BEARER, SEAT_COOKIE, Seated, Site, TheSite, only_gms
from app.web.uploads import TAKES_A_FILE, TAKES_A_PICTURE, uploaded

"""The GM's library of pictures, from which props, tokens, portraits and scenes are made."""

from app.engine import Feature
from app.features.picture_library import commands, routes, views
from app.features.picture_library.model import LibraryPicture

FEATURE = Feature(
    records=[LibraryPicture],
    commands=[commands],
    routes=[routes.router, routes.page_router, routes.thumbnail_router],
    after_command=commands.keep_uploaded_portrait,
    views=[views.PICTURE_LIBRARY],
)

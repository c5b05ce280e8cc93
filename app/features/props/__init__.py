"""Props: pictures that lie on a scene, under its grid and its fog."""

from app.engine import Feature
from app.features.maps.model import Sight
from app.features.props import commands, remembering, routes
from app.features.props.model import PROPS, Prop, SeenProps
from app.features.props.views import ITEMS

FEATURE = Feature(
    records=[Prop, SeenProps],
    commands=[commands],
    routes=[routes.router],
    extensions=[PROPS, *ITEMS],
    check_import=commands.check_import,
    after_command=remembering.after_command,
    on_delete={Sight: remembering.forget},
)

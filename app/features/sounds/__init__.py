"""Music, ambience and effects: the GM's sounds, and what each seat hears."""

from app.engine import Feature
from app.engine.feature import TimedTask
from app.features.maps.contents import SceneContent
from app.features.sounds import commands, playing, views
from app.features.sounds.folders import SOUND_FOLDERS, SoundFolder
from app.features.sounds.model import Playback, SceneSound, Sound, with_recordings
from app.features.sounds.routes import library, listening

FEATURE = Feature(
    records=[Sound, SceneSound, Playback, SoundFolder],
    commands=[commands],
    views=[views.SOUNDS, views.MIXER, views.LISTENING],
    routes=[library.router, library.page_router, listening.router],
    filters=[views.play_time],
    extensions=[SceneContent(SceneSound, lambda record, by: record), views.LINKS, SOUND_FOLDERS],
    import_sounds=with_recordings,
    after_command=playing.follow_scenes,
    on_resume=playing.stop_all,
    timed_tasks=[TimedTask(playing.any_is_over, playing.drop_those_over)],
)

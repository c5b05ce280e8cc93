"""Keeping `SeenProps` up to date, so that a prop which is added or moved out of sight changes no player's map."""

from collections.abc import Iterator

from app.engine import Seat, Table, Transaction
from app.features.maps.exploring import has_just_split
from app.features.maps.model import Scene, ShownScene, Sight, Whereabouts
from app.features.maps.visibility import Vision
from app.features.props.model import MAX_REMEMBERED, Place, Prop, SeenProps, props_on
from app.features.props.visibility import are_in_sight, remembered
from app.rules import BaseCommand


def is_remembering(vision: Vision) -> bool:
    """Whether each prop that comes into this viewer's sight is noted in a `SeenProps`."""
    return vision.scene.fog == "sight" and vision.sight.id in vision.table.all(Sight) and vision.is_exploring


def after_command(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    if not tx.table.all(Prop) and not tx.table.all(SeenProps):
        return
    for vision in list(_touched(tx)):
        scene = vision.scene
        places = known = remembered(vision)
        # As a party splits, each player keeps what it has explored, and so the props there.
        if vision.seat_id and has_just_split(start, scene) and vision.sight.id not in start.all(Sight):
            places = remembered(Vision.of(tx.table, scene, None))
        if (places := _after_looking(vision, dict(places)) if is_remembering(vision) else places) != known:
            key = SeenProps.key(scene.id, vision.seat_id)
            tx.put(SeenProps(key, scene.position, scene.id, vision.seat_id, scene.width, places))


def _touched(tx: Transaction) -> Iterator[Vision]:
    """The visions in which the props in sight may have changed."""
    table, scenes, sights = tx.table, set[str](), set[str]()
    for before, after in tx.changes.values():
        match record := after or before:
            case Scene():
                scenes.add(record.id)
            case Prop() | ShownScene() | Whereabouts():
                scenes.add(record.scene)
                # A player who is sent back sees the table's scene again.
                scenes.update(shown.scene for shown in table.all(ShownScene).values())
            case Sight():
                sights.add(record.id)
    for sight in table.all(Sight).values() if scenes or sights else ():
        if (sight.id in sights or sight.scene in scenes) and (scene := table.find(Scene, sight.scene)):
            vision = Vision.of(table, scene, table.seats.get(sight.seat_id or ""))
            if vision.seat_id == sight.seat_id and scene.fog == "sight":
                yield vision


def _after_looking(vision: Vision, places: dict[str, Place]) -> dict[str, Place]:
    lying = {prop.id: prop.place for prop in props_on(vision.table, vision.scene) if not prop.hidden}
    outdated = [key for key, place in places.items() if lying.get(key) != place]
    for key, seen in zip(outdated, are_in_sight(vision, [places[key] for key in outdated]), strict=True):
        if seen:
            del places[key]
    news = [key for key, place in lying.items() if places.get(key) != place]
    for key, seen in zip(news, are_in_sight(vision, [lying[key] for key in news]), strict=True):
        if seen:
            places[key] = lying[key]
    return places if len(places) <= MAX_REMEMBERED else {key: places[key] for key in places if key in lying}


def forget(tx: Transaction, sight: Sight) -> None:
    if seen := tx.table.find(SeenProps, SeenProps.key(sight.scene, sight.seat_id)):
        tx.drop(seen)

"""The host key of the processes that share a Postgres."""

from sqlalchemy import Engine, select
from sqlalchemy.dialects.postgresql import insert

from app.storage.schema import host_keys


def shared_host_key(engine: Engine, proposal: str) -> str:
    """Returns the first key that any process proposed."""
    with engine.begin() as connection:
        connection.execute(insert(host_keys).values(id=1, key=proposal).on_conflict_do_nothing())
        key: str = connection.execute(select(host_keys.c.key)).scalar_one()
    return key

"""Finding at the start what would make a Postgres fail only later, in play."""

from sqlalchemy import Connection, Engine, func, select, text

from app.storage.engine import POOL_SIZE
from app.storage.migrate import explaining_errors, unusable

# `Channel` keeps two outside the pool.
CONNECTIONS_PER_PROCESS = POOL_SIZE + 2
# A busy pooler can pass one probe by chance. With more, psycopg would prepare the statement, which a pooler breaks.
_POOLER_PROBES = 2
# -1 is no limit. Superusers have none but max_connections, of which a few are reserved for them.
_LIMITS = text("""
    SELECT
        current_setting('max_connections')::int - CASE WHEN rolsuper THEN 0 ELSE
            current_setting('superuser_reserved_connections')::int
            + coalesce(current_setting('reserved_connections', true)::int, 0) END,
        CASE WHEN rolsuper THEN -1 ELSE rolconnlimit END,
        CASE WHEN rolsuper THEN -1 ELSE datconnlimit END
    FROM pg_roles, pg_database WHERE rolname = session_user AND datname = current_database()
""")
_LIMIT_NAMES = ("max_connections", "the role's CONNECTION LIMIT", "the database's CONNECTION LIMIT")


def check_postgres(engine: Engine, workers: int) -> None:
    """Raises `Unusable` behind a transaction pooler, or if several workers would need too many connections."""
    with explaining_errors(engine), engine.connect() as connection, engine.connect() as other:
        if not all(_keeps_its_session(connection, other) for _ in range(_POOLER_PROBES)):
            raise unusable(
                engine,
                "a pooler in front of it pools by transaction, and Storytable needs whole sessions for LISTEN and "
                "prepared statements. Connect to Postgres directly, or set the pooler's mode to session.",
            )
        if workers > 1:
            _require_connections(connection, workers)


def _keeps_its_session(connection: Connection, other: Connection) -> bool:
    """A transaction pooler either rotates its sessions, or gives the one that was used last to the next client."""
    first, again, others = map(_session_of, (connection, connection, other))
    return first == again != others


def _session_of(connection: Connection) -> int | None:
    with connection.begin():
        session: int | None = connection.scalar(select(func.pg_backend_pid()))
    return session


def _require_connections(connection: Connection, workers: int) -> None:
    limits = zip(connection.execute(_LIMITS).one(), _LIMIT_NAMES, strict=True)
    allowed, name = min((limit, name) for limit, name in limits if limit >= 0)
    if (needed := workers * CONNECTIONS_PER_PROCESS) > allowed:
        raise unusable(
            connection.engine,
            f"{workers} workers need {needed} connections, and {name} allows {allowed}. "
            f"Use --workers {max(1, allowed // CONNECTIONS_PER_PROCESS)}, or raise that limit.",
        )

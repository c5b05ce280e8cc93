"""Runs on the connection, and inside the transaction, that the server hands over."""

from alembic import context
from sqlalchemy import MetaData

# The names that past migrations gave. They stay as they are, whatever the program's own schema comes to say.
NAMES = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
    "ix": "ix_%(table_name)s_%(column_0_name)s",
}

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=MetaData(naming_convention=NAMES),
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()

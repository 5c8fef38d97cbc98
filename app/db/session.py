"""The Flask-SQLAlchemy extension, and the base class of the models."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from flask import has_app_context
from flask_sqlalchemy import SQLAlchemy
from flask_sqlalchemy.session import Session as FlaskSession
from sqlalchemy import MetaData
from sqlalchemy.orm import DeclarativeBase


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> Self:
        """Builds an object that belongs to no session, several times faster than `cls()` does."""
        instance: Self = cls.__mapper__.class_manager.new_instance()
        instance.__dict__.update(values)
        return instance


class Session(FlaskSession):
    def get(self, *arguments: Any, **options: Any) -> Any:
        """Reads the row anew. SQLAlchemy's `get` ignores the session's `populate_existing`."""
        return super().get(*arguments, **{**options, "populate_existing": True})


db = SQLAlchemy(
    model_class=Base,
    session_options={
        "class_": Session,
        # A query refreshes the objects that it finds, so a retry sees who won the race.
        "execution_options": {"populate_existing": True},
        # A commit then need not, and using an object afterwards takes no connection.
        "expire_on_commit": False,
    },
)

# mypy cannot follow `db.Model`, which is made at run time.
if TYPE_CHECKING:
    Model = Base
else:
    Model = db.Model


def session_in_use() -> Any:
    """Returns this context's session if it is in a transaction. It never makes one."""
    if db.session.registry.has() and (session := db.session()).in_transaction():
        return session
    return None


def release_connection() -> None:
    """Commits, so that the session's connection is free while this request waits for something.

    Inside `@transactional` it does nothing.
    """
    session = has_app_context() and session_in_use()
    if session and not session.info.get("transactional"):
        session.commit()

"""The Flask-SQLAlchemy extension, and the base class of the models.

Outside a transaction `db.session` only reads. It gives its connection back after each query, so
that a stream or a waiting request holds none, and the objects that it returns are detached copies.
Changing one inside a transaction attaches it again.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from flask import g
from flask_sqlalchemy import SQLAlchemy
from flask_sqlalchemy.session import Session as FlaskSession
from sqlalchemy import Connection, Engine, MetaData, event
from sqlalchemy.orm import DeclarativeBase, ORMExecuteState

from app.db.database import WriteOutsideTransaction, current_database, write_connection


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

    def __setattr__(self, name: str, value: Any) -> None:
        state = self.__dict__.get("_sa_instance_state")
        if state is not None and state.detached and name in state.mapper.attrs:
            db.session.add(self)  # Otherwise the change would be dropped in silence.
        object.__setattr__(self, name, value)  # Flask-SQLAlchemy copies this class, so no super().


class Session(FlaskSession):
    """Uses the connection of the current transaction, and refuses to write without one."""

    def get_bind(self, *arguments: Any, **options: Any) -> Engine | Connection:
        connection = write_connection.get()
        if connection is None:
            return super().get_bind(*arguments, **options)
        if not connection.in_transaction():
            # The session then uses a savepoint, and cannot commit or undo other callers' writes.
            connection.begin()
        return connection

    def add(self, instance: object, **options: Any) -> None:
        _require_transaction()
        super().add(instance, **options)

    def add_all(self, instances: Any) -> None:
        _require_transaction()
        super().add_all(instances)

    def merge(self, *arguments: Any, **options: Any) -> Any:
        _require_transaction()
        return super().merge(*arguments, **options)

    def delete(self, instance: object) -> None:
        _require_transaction()
        super().delete(instance)

    def commit(self) -> None:
        _require_transaction()
        super().commit()


def _require_transaction() -> None:
    if write_connection.get() is None:
        raise WriteOutsideTransaction


def _session_scope() -> int:
    """Gives each transaction a session of its own, apart from that of the app context."""
    return id(write_connection.get() or g._get_current_object())


@event.listens_for(Session, "do_orm_execute")
def _read_and_release(state: ORMExecuteState) -> Any:
    if write_connection.get() is not None or state.is_relationship_load:
        return None
    database = current_database()
    try:
        return state.invoke_statement().freeze()()
    except database.outage_errors as error:
        raise database.report_outage(error) from error
    finally:
        state.session.close()


db = SQLAlchemy(
    model_class=Base,
    session_options={
        "class_": Session,
        "scopefunc": _session_scope,
        "expire_on_commit": False,
        "join_transaction_mode": "create_savepoint",
    },
)

# mypy cannot follow `db.Model`, which is made at run time.
if TYPE_CHECKING:
    Model = Base
else:
    Model = db.Model

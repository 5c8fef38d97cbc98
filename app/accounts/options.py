"""The options that administrators set while the site runs. Each is a row of the site's values."""

import json
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict
from sqlalchemy import select

from app.core.secret import SiteValue
from app.db import db, transactional, upsert

ROW_PREFIX = "option "
WhoMayHost = Literal["anyone", "accounts", "teachers", "administrators"]


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    sign_ups_open: bool = True
    who_may_host: WhoMayHost = "anyone"
    filter_names: bool = True
    blocked_words: tuple[str, ...] = ()
    allowed_words: tuple[str, ...] = ()
    """Words that the filter lets through, such as a pupil's name that is rude in English."""


def read_options() -> Options:
    """Returns the options as they are stored now, so that every worker and host agrees."""
    names = [ROW_PREFIX + name for name in Options.model_fields]
    rows = db.session.scalars(select(SiteValue).where(SiteValue.name.in_(names)))
    return Options(**{row.name.removeprefix(ROW_PREFIX): json.loads(row.value) for row in rows})


@transactional
def change_options(**changes: Any) -> None:
    """Stores the given options, and leaves the others as they are."""
    for name, value in Options(**changes).model_dump(exclude_unset=True).items():
        row = {"name": ROW_PREFIX + name, "value": json.dumps(value)}
        insert = upsert(SiteValue).values(row)
        db.session.execute(insert.on_conflict_do_update(index_elements=["name"], set_=row))

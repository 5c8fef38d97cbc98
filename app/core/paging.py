"""One page of a long list."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import Select

from app.core import limits
from app.db import db


class Page(NamedTuple):
    items: Sequence[Any]
    number: int
    next_page: int | None


class Paging(BaseModel):
    page: int = Field(default=1, ge=1, le=limits.MAX_PAGE_NUMBER)
    per_page: int = Field(default=limits.DEFAULT_PAGE_SIZE, ge=1, le=limits.MAX_PAGE_SIZE)

    @property
    def offset(self) -> int:
        return (self.page - 1) * self.per_page

    def paginate(self, query: Select[Any]) -> Page:
        """Reads this page of `query`. Unlike `db.paginate`, it never counts the whole list."""
        items = db.session.scalars(query.offset(self.offset).limit(self.per_page + 1)).all()
        next_page = self.page + 1 if len(items) > self.per_page else None
        return Page(items[: self.per_page], self.page, next_page)

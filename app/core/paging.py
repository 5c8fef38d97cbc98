"""One page of a long list."""

from pydantic import BaseModel, Field

from app.core import limits


class Paging(BaseModel):
    page: int = Field(default=1, ge=1, le=limits.LAST_PAGE)
    per_page: int = Field(default=limits.PAGE_SIZE, ge=1, le=limits.LARGEST_PAGE_SIZE)

    @property
    def offset(self) -> int:
        return (self.page - 1) * self.per_page

    def next_page(self, rows_read: int) -> int | None:
        """Read one row more than a page holds, to learn whether another follows."""
        return self.page + 1 if rows_read > self.per_page else None

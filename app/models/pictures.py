"""Players' own pictures."""

from sqlalchemy import BigInteger, ForeignKey, LargeBinary, String
from sqlalchemy.orm import Mapped, mapped_column

from app.db import Model


class Picture(Model):
    """A square WebP image that only its owner and administrators may see."""

    __tablename__ = "pictures"

    id: Mapped[str] = mapped_column(String(24), primary_key=True)
    owner_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)
    created_ms: Mapped[int] = mapped_column(BigInteger)
    webp: Mapped[bytes] = mapped_column(LargeBinary)

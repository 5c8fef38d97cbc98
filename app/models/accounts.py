"""Players, and the browsers that they are logged in on."""

from flask_login import UserMixin
from sqlalchemy import BigInteger, ForeignKey, Index, String, Text, false, func, true
from sqlalchemy.orm import Mapped, mapped_column

from app.db import Model


class Player(UserMixin, Model):
    """An account, or a guest: a player who has no username yet."""

    __tablename__ = "players"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    username: Mapped[str | None] = mapped_column(Text)
    name_key: Mapped[str | None] = mapped_column(Text, unique=True)
    """The username as it is compared: see `app.accounts.names.name_key`."""
    name_skeleton: Mapped[str | None] = mapped_column(Text, index=True, unique=True)
    """The username as it looks: see `app.accounts.names.name_skeleton`."""
    former_name_key: Mapped[str | None] = mapped_column(Text, index=True)
    """The key of the name that the player knows, until they have read that they were renamed."""
    password_hash: Mapped[str | None] = mapped_column(Text)
    recovery_hash: Mapped[str | None] = mapped_column(String(64))
    created_ms: Mapped[int] = mapped_column(BigInteger)
    banned_ms: Mapped[int | None] = mapped_column(BigInteger)
    is_admin: Mapped[bool] = mapped_column(default=False, server_default=false())
    admin_until_ms: Mapped[int | None] = mapped_column(BigInteger)
    """Until when the log-in provider's group makes the account an administrator too."""
    is_teacher: Mapped[bool] = mapped_column(server_default=false())
    """A teacher may host where only staff may, and has no other right."""
    is_private: Mapped[bool] = mapped_column(server_default=false())
    """Whether only the player and administrators can open the profile."""
    alias: Mapped[str | None] = mapped_column(Text)
    """The generated name that others see in place of the username, if the player wants one."""
    alias_skeleton: Mapped[str | None] = mapped_column(Text, index=True, unique=True)
    language: Mapped[str | None] = mapped_column(String(16))
    active_ms: Mapped[int] = mapped_column(BigInteger, server_default="0")
    """When the player last used the site, to within a day."""

    @property
    def is_authenticated(self) -> bool:
        """False for a guest, so that `login_required` asks a guest to log in."""
        return self.username is not None

    @property
    def is_active(self) -> bool:
        return self.banned_ms is None

    @property
    def public_name(self) -> str | None:
        """The name that others see. A guest or a banned account has none."""
        return (self.alias or self.username) if self.is_active else None


SHOWN_NAME = func.coalesce(Player.alias, Player.username)
"""The name that others see, for a query that leaves banned accounts out."""


class Identity(Model):
    """Who an account is at a log-in provider."""

    __tablename__ = "identities"
    __table_args__ = (Index("identities_of_player", "player_id", "issuer", unique=True),)

    issuer: Mapped[str] = mapped_column(Text, primary_key=True)
    subject: Mapped[str] = mapped_column(Text, primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"))


class Invitation(Model):
    """A link that lets a number of people sign up."""

    __tablename__ = "invitations"

    token: Mapped[str] = mapped_column(String(32), primary_key=True)
    label: Mapped[str] = mapped_column(Text)
    uses_left: Mapped[int]
    expires_ms: Mapped[int] = mapped_column(BigInteger)


class ClaimedSession(Model):
    """A guest's session that has just passed to an account. It logs nobody in."""

    __tablename__ = "claimed_sessions"

    token_hash: Mapped[str] = mapped_column(String(64), primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)
    claimed_ms: Mapped[int] = mapped_column(BigInteger)


class LoginSession(Model):
    """A browser's cookie. Only the hash of its token is stored."""

    __tablename__ = "sessions"

    token_hash: Mapped[str] = mapped_column(String(64), primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)
    created_ms: Mapped[int] = mapped_column(BigInteger)
    used_ms: Mapped[int] = mapped_column(BigInteger, server_default="0")
    """When it was last used, to within a day."""
    is_kept: Mapped[bool] = mapped_column(default=True, server_default=true())
    """Whether its cookie outlasts the browser."""

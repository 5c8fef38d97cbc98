"""The nicknames of a duel's players. Each belongs to a venue: a wall, or an invite's matches."""

from collections.abc import Iterator

from sqlalchemy import delete, exc, select, update

from app.accounts.names import name_skeleton
from app.core.clock import DAY_MS
from app.core.problems import Problem
from app.core.site import now_ms
from app.core.tokens import new_token
from app.db import db, execute_write, transactional, upsert
from app.models import DuelName, Play, Player
from app.nicknames import generate_nickname, validate_nickname
from app.rules.messages import Message

LIFETIME_MS = DAY_MS
MAX_SUGGESTIONS = 20


def wall_venue(wall_id: int) -> str:
    return f"wall {wall_id}"


def venue_of(play: Play) -> str | None:
    """Returns a match's venue. One that a wall started has none once it has left the wall."""
    if play.wall_id is not None:
        return wall_venue(play.wall_id)
    return f"invite {play.invite}" if play.invite else None


def find_name(venue: str | None, player_id: int | None) -> str | None:
    own = select(DuelName.nickname).filter_by(venue=venue, player_id=player_id)
    return db.session.scalar(own.where(DuelName.expires_ms > now_ms()))


def suggest_name(venue: str, player: Player | None) -> str:
    """Returns a name that is free at the venue: the player's last, their account's or a new one."""
    for candidate in _candidates(venue, player):
        try:
            nickname = validate_nickname(candidate)
        except Problem:
            continue
        same = select(DuelName.player_id).filter_by(venue=venue, skeleton=name_skeleton(nickname))
        holder = db.session.scalar(same.where(DuelName.expires_ms > now_ms()))
        if (holder is None or (player and holder == player.id)) and not _is_removed(
            venue, nickname
        ):
            return nickname
    return f"{generate_nickname()[:19].strip()} {now_ms() % 10_000}"


def take_name(venue: str, player: Player, text: str | None) -> None:
    """Gives a player a nickname, or with None the suggested one. Raises 409 if it is taken."""
    player_id = player.id
    for tries_left in reversed(range(3 if text is None else 1)):
        nickname = suggest_name(venue, player) if text is None else validate_nickname(text)
        if _is_removed(venue, nickname):
            raise Problem(
                409,
                "nickname_taken",
                Message("That name was removed here. Try another."),
                field="nickname",
            )
        try:
            _store(venue, player_id, nickname, name_skeleton(nickname))
            return
        except exc.IntegrityError:
            if db.session.get(Player, player_id) is None:
                raise  # The guest has just logged in, and the caller tries again as the account.
            if not tries_left:
                detail = Message("Somebody here has that name, or one just like it. Try another.")
                raise Problem(409, "nickname_taken", detail, field="nickname") from None


def remove_name(venue: str, player_id: int) -> None:
    """Takes a player's nickname away. Nobody can take it at that venue until it expires."""
    own = update(DuelName).filter_by(venue=venue, player_id=player_id)
    execute_write(own.values(venue=_removed_prefix(venue) + new_token(8)))


def _removed_prefix(venue: str) -> str:
    # A venue holds one name for each player, so each removed name gets a venue of its own.
    return f"removed {venue} "


def _is_removed(venue: str, nickname: str) -> bool:
    removed = select(DuelName.venue).where(
        DuelName.venue.startswith(_removed_prefix(venue)),
        DuelName.skeleton == name_skeleton(nickname),
        DuelName.expires_ms > now_ms(),
    )
    return db.session.scalar(removed.limit(1)) is not None


def _candidates(venue: str, player: Player | None) -> Iterator[str]:
    if player:
        own = select(DuelName.nickname).filter_by(player_id=player.id)
        order = (DuelName.venue != venue, DuelName.expires_ms.desc())
        yield from db.session.scalars(
            own.where(DuelName.expires_ms > now_ms()).order_by(*order).limit(1)
        )
        if player.public_name:
            yield player.public_name
    for _ in range(MAX_SUGGESTIONS):
        yield generate_nickname()


@transactional
def _store(venue: str, player_id: int, nickname: str, skeleton: str) -> None:
    at_ms = now_ms()
    db.session.execute(delete(DuelName).filter_by(venue=venue).where(DuelName.expires_ms <= at_ms))
    values = {"nickname": nickname, "skeleton": skeleton, "expires_ms": at_ms + LIFETIME_MS}
    row = upsert(DuelName).values(venue=venue, player_id=player_id, **values)
    db.session.execute(
        row.on_conflict_do_update(index_elements=["venue", "player_id"], set_=values)
    )

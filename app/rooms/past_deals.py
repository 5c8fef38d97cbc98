"""The deals of a room's final rounds, to look at again and to practise."""

from sqlalchemy import Select, select

from app.catalogue import current_games
from app.core.problems import Problem
from app.db import db
from app.models import Play, Player, Room, RoomAttempt, RoomMember
from app.plays import practice, starting
from app.plays.deals import Deal, fresh_deal, repeated_deal
from app.plays.replays import Replay
from app.rooms import attempts, codes, report
from app.rules.messages import Message


def load_joined(typed: str, player: Player | None) -> tuple[Room, Player]:
    """Returns a room that the player hosts or is a member of, or raises 403 or 404."""
    room = codes.load_room(typed, player)
    member = codes.find_member(room, player)
    if player is None or not (player.id == room.host_id or (member and not member.is_removed)):
        raise attempts.not_a_member()
    return room, player


def deal_again(room: Room, round_number: int, number: int) -> Deal:
    """Deals what was somebody's nth attempt in a final round, or raises 404 or 409."""
    (played,) = report.load_rounds(room, round_number)
    game, had = current_games.get(played.game), _attempts_at(room, round_number, number)
    if not (
        game and game.is_solo and played.mode in game.modes and db.session.scalar(had.limit(1))
    ):
        raise Problem(404, "no_such_deal", Message("That round has no such deal."))
    # A play knows the rules that dealt it. The room's key outlasts every play.
    if source := best_play(room, round_number, number):
        return repeated_deal(source)
    key = attempts.deal_key(room, round_number, number)
    return fresh_deal(game, played.mode, key, game.load_variant(played.mode, played.variant))


def best_play(room: Room, round_number: int, number: int) -> Play | None:
    """Returns the best attempt at a deal among those whose play is still there."""
    ids = _attempts_at(room, round_number, number).subquery()
    plays = select(Play).join(ids, ids.c.play_id == Play.id)
    shown = plays.where(Play.has_rules(), Play.score_is_shown())
    return db.session.scalar(shown.order_by(ids.c.score.desc(), ids.c.moves, Play.id).limit(1))


def opening_of(deal: Deal) -> Replay:
    """Describes a deal as a replay with no move and no player. Its id is of no stored play."""
    play = deal.play
    return {
        "id": play.id,
        "game": play.game,
        "mode": play.mode,
        "variant": play.variant or None,
        "status": "playing",
        "score": 0,
        "ranked": False,
        "created_ms": play.created_ms,
        "daily": None,
        "players": [None],
        "picture": None,
        "built_in_picture": play.built_in_picture,
        "opening": play.rules.replay_view(deal.opening, play.moment(0, 1)),
        "moves": [],
    }


def practise(deal: Deal, player: Player) -> Play:
    """Stores a deal as the player's practice."""
    starting.check_limits(player)
    play = deal.play
    play.owner_id = play.seat1_id = player.id
    play.kind = "practice"
    practice.limit_unplayed(deal)
    deal.store()
    return play


def _attempts_at(room: Room, round_number: int, number: int) -> Select[RoomAttempt]:
    same_deal = select(RoomAttempt).filter_by(round=round_number, number=number)
    return same_deal.join(RoomMember).where(RoomMember.room_code == room.code)

"""What an administrator or a command can do to a wall. Each action is logged."""

from app.admin.log import Actor, record
from app.db import transactional
from app.models import Wall
from app.walls import controls, offer, registry


@transactional
def add(actor: Actor, name: str) -> str:
    """Registers a wall, and returns its key."""
    key = registry.add_wall(name)
    record(actor, "added the wall", name)
    return key


@transactional
def replace_key(actor: Actor, wall: Wall) -> str:
    record(actor, "replaced the key of the wall", wall.name)
    return registry.replace_key(wall)


@transactional
def set_poster(actor: Actor, wall: Wall, wanted: bool) -> str | None:
    """Gives a wall a new poster code or none, and returns it."""
    record(actor, f"{'made a' if wanted else 'withdrew the'} poster of the wall", wall.name)
    return registry.set_poster(wall, wanted)


@transactional
def remove(actor: Actor, wall: Wall) -> None:
    registry.remove_wall(wall)
    record(actor, "removed the wall", wall.name)


def set_paused(actor: Actor, wall: Wall, paused: bool) -> None:
    was_paused = wall.is_paused
    controls.set_paused(wall, paused)
    if paused != was_paused:
        record(actor, "paused the wall" if paused else "resumed the wall", wall.name)


def set_blacked_out(actor: Actor, wall: Wall, blacked_out: bool) -> None:
    was_blacked_out = wall.is_blacked_out
    controls.set_blacked_out(wall, blacked_out)
    if blacked_out != was_blacked_out:
        record(actor, "blacked out the wall" if blacked_out else "lit the wall", wall.name)


@transactional
def set_rules(actor: Actor, wall: Wall, max_streak: int | None, opens: str, closes: str) -> None:
    """Sets the cap on streaks and the opening hours, or raises 422 and sets neither."""
    if max_streak != wall.max_streak:
        record(actor, "set the longest streak at", wall.name, f"to {max_streak or 'any length'}")
    if (opens, closes) != (wall.opens_at or "", wall.closes_at or ""):
        hours = f"{opens} until {closes}" if opens else "all day"
        record(actor, "set the opening hours of", wall.name, f"to {hours}")
    controls.set_max_streak(wall, max_streak)
    controls.set_hours(wall, opens, closes)


@transactional
def set_games(actor: Actor, wall: Wall, game_ids: list[str], turn_seconds: int) -> None:
    """Sets the games on offer and the length of a turn, or raises 422 and sets neither."""
    if game_ids != [game.id for game in offer.games_at(wall)]:
        controls.set_games(wall, game_ids)
        record(actor, "set the games of", wall.name, f"to {', '.join(game_ids)}")
    if turn_seconds != wall.turn_seconds:
        controls.set_turn_seconds(wall, turn_seconds)
        record(actor, "set the length of a turn at", wall.name, f"to {turn_seconds} seconds")


def skip_player(actor: Actor, wall: Wall, player_id: int, remove_name: bool) -> None:
    controls.skip_player(wall, player_id, remove_name)
    record(actor, f"{'removed' if remove_name else 'skipped'} a player at the wall", wall.name)

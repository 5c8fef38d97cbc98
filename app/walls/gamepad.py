"""A gamepad at a wall's bridge. The bridge sends buttons, and this works out what they do.

On a free wall they work a menu of games. In the gamepad's own turn they are the game's, apart from
Start, which leads back to the menu, and Select, which starts anew.
"""

from contextlib import suppress

from sqlalchemy import update

from app.catalogue import Game
from app.core import limits
from app.core.problems import Problem
from app.core.site import current_site, now_ms
from app.db import db, transactional
from app.db.pubsub import publish
from app.models import Play, Player, Wall
from app.models.walls import wall_topic
from app.plays import referee
from app.plays.change import Change
from app.plays.deals import AlreadyDealt, fresh_deal
from app.plays.storing import update_plays
from app.rules.contract import STEPS, Button, Past, neighbour
from app.walls import hosting, hours, offer, turns

MENU_MS = 20_000
QUESTION_MS = 5_000
RESULT_SEEN_MS = 2_000
"""Until then, A is more likely the last of a game's presses than the wish for another game."""


def games_in_menu(wall: Wall) -> list[Game]:
    """Lists the games on offer that a gamepad can play. The duel alone needs no menu."""
    games = [game for game in offer.games_at(wall) if game.buttons or not game.is_solo]
    return games if any(game.is_solo for game in games) else []


def pointed_game(wall: Wall) -> Game | None:
    """Returns the game that the menu points at."""
    return min(games_in_menu(wall), key=lambda game: game.id != wall.featured_game, default=None)


def is_asking(wall: Wall) -> bool:
    """Says whether the wall shows the menu or, during a turn, asks whether to start anew."""
    return (wall.menu_closes_ms or 0) > now_ms()


def press(wall: Wall, player: Player, button: Button) -> bool:
    """Acts on a button. Returns whether it is a step in the duel, which the bridge then plays."""
    current_site.throttle.count_in_worker(limits.MOVE_REQUESTS_PER_PLAYER, player.id)
    play, game = hosting.advance_wall(wall), pointed_game(wall)
    if play and play.is_wall_turn and play.seat1_id == player.id:
        _press_in_turn(wall, play, player, button)
        return False
    if game and not play:
        hours.check_open(wall)
        return _press_in_menu(wall, game, player, button)
    if game and play and button == "start" and set(play.holders) - {None} == {player.id}:
        hosting.leave_wall(wall, player.id)  # A duel with no phone in it.
        _set_menu(wall, MENU_MS)
    return button in STEPS and not (play and play.is_solo)


def _press_in_menu(wall: Wall, game: Game, player: Player, button: Button) -> bool:
    if not is_asking(wall):
        _set_menu(wall, MENU_MS)
    elif button in STEPS:
        games = games_in_menu(wall)
        _set_menu(wall, MENU_MS, games[(games.index(game) + sum(STEPS[button])) % len(games)])
    elif button == "b":
        _set_menu(wall, None)
    elif button in ("a", "start"):
        if not game.is_solo:
            _set_menu(wall, None)
            return True
        current_site.throttle.count_in_worker(limits.PLAYS_PER_PLAYER, player.id)
        turns.start(wall, player.id, game, cursor=0)
    return False


def _press_in_turn(wall: Wall, play: Play, player: Player, button: Button) -> None:
    if button == "start":
        hosting.leave_wall(wall, player.id)
        _set_menu(wall, MENU_MS)
    elif play.status != "playing":
        if button == "select" or (button == "a" and now_ms() - play.updated_ms >= RESULT_SEEN_MS):
            _start_anew(wall, play, player)
    elif is_asking(wall):
        _set_menu(wall, None)
        if button == "a":
            _start_anew(wall, play, player)
    elif button == "select" and play.turn:
        _set_menu(wall, QUESTION_MS)
    elif button == "select":
        _start_anew(wall, play, player)
    else:
        _play(play, player, button)


def _play(play: Play, player: Player, button: Button) -> None:
    if (buttons := play.catalogue_entry.buttons) is None:
        return
    if buttons.has_cursor and button in STEPS:
        _move_cursor(play, button)
    elif fields := buttons.move(play.state, button, play.wall_cursor or 0):
        try:
            referee.submit_moves(play, player, referee.Moves(turn=play.turn, moves=[dict(fields)]))
        except Problem as refusal:
            if refusal.status != 422:
                raise


def _move_cursor(play: Play, button: Button) -> None:
    scene = play.rules.scene(play.state, play.moment(play.elapsed_ms(now_ms()), 1), Past())
    cell = neighbour(play.wall_cursor or 0, button, scene.columns, scene.rows) if scene else None
    if cell is not None:
        update_plays(Play.id == play.id, wall_cursor=cell)


def _start_anew(wall: Wall, play: Play, player: Player) -> None:
    """Deals the game afresh in the same turn. The old one ends with the score that it has."""
    hours.check_open(wall)
    current_site.throttle.count_in_worker(limits.PLAYS_PER_PLAYER, player.id)
    game = offer.require_game(wall, play.game)
    deal = fresh_deal(game, game.modes[0])
    deal.play.owner_id = deal.play.seat1_id = player.id
    deal.play.wall_cursor = 0
    hosting.deal_in_turn(wall, deal)
    if play.turn:
        deal.extra_writes.append(lambda: referee.update_with_retry(play.id, Change.stop_if_ranked))
    with suppress(AlreadyDealt):
        deal.store()


@transactional
def _set_menu(wall: Wall, open_for_ms: int | None, game: Game | None = None) -> None:
    closes_ms = now_ms() + open_for_ms if open_for_ms else None
    values = {"menu_closes_ms": closes_ms, "featured_game": game.id if game else wall.featured_game}
    db.session.execute(update(Wall).filter_by(id=wall.id).values(values))
    publish(wall_topic(wall.id))

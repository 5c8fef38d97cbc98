"""The API for a wall's operator. Every route needs the wall's key, as a bearer token."""

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from app.accounts.login import run_as_player
from app.core.links import Link, link_document
from app.core.problems import Problem
from app.db import transactional
from app.rules.contract import Button
from app.rules.messages import Message
from app.walls import codes, controls, gamepad, registry
from app.walls.api import load_wall_with_key
from app.web.api import RequestBody, api_blueprint, returns
from app.web.context import public_link

api = api_blueprint("wall_controls")

MAX_PLAYER_ID = 2**31 - 1
MAX_GAMES = 100


class NewHours(RequestBody):
    opens: str = Field(max_length=5, description="Such as 18:00, in the site's time zone.")
    closes: str = Field(max_length=5)


class ControlChanges(RequestBody):
    """A field that is left out stays as it is. Null removes a cap or the hours."""

    paused: bool = False
    blacked_out: bool = False
    max_streak: int | None = None
    hours: NewHours | None = None
    games: list[str] = Field(default=[], max_length=MAX_GAMES, description="The ids to offer.")
    turn_seconds: int = Field(default=0, description="A turn's length while others wait.")


class Press(RequestBody):
    button: Button


class Pressed(TypedDict):
    """`is_step` leaves the press to the caller, as a step in the wall's duel."""

    is_step: bool


class SkipQuery(BaseModel):
    remove_name: bool = Field(default=False, description="Also take their name off the screen.")


@api.get("/walls/<name>/controls")
@returns(controls.Controls)
def get_wall_controls(name: str) -> controls.Controls:
    """Get a wall's settings, whether a bridge is connected, and who is there."""
    return controls.status(load_wall_with_key(name))


@api.patch("/walls/<name>/controls")
@returns(controls.Controls)
def change_wall_controls(name: str, json: ControlChanges) -> controls.Controls:
    """Pause a wall, black it out, or set its games, its limits or its opening hours."""
    wall, given, hours = load_wall_with_key(name), json.model_fields_set, json.hours

    @transactional
    def change_all_or_none() -> None:
        if "max_streak" in given:
            controls.set_max_streak(wall, json.max_streak)
        if "games" in given:
            controls.set_games(wall, json.games)
        if "turn_seconds" in given:
            controls.set_turn_seconds(wall, json.turn_seconds)
        if "hours" in given:
            controls.set_hours(wall, *((hours.opens, hours.closes) if hours else (None, None)))

    change_all_or_none()
    if "paused" in given:
        controls.set_paused(wall, json.paused)
    if "blacked_out" in given:
        controls.set_blacked_out(wall, json.blacked_out)
    return controls.status(wall)


@api.delete("/walls/<name>/people/<int:person_id>")
@returns(controls.Controls)
def skip_wall_player(name: str, person_id: int, query: SkipQuery) -> controls.Controls:
    """Take somebody out of their seat and the queue."""
    wall = load_wall_with_key(name)
    if person_id > MAX_PLAYER_ID:
        raise Problem(404, "no_such_person", Message("Nobody at this wall has that id."))
    controls.skip_player(wall, person_id, query.remove_name)
    return controls.status(wall)


@api.post("/walls/<name>/buttons")
@returns(Pressed)
def press_wall_button(name: str, json: Press) -> Pressed:
    """Press a button of the gamepad at a wall. It is not safe to repeat."""
    wall = load_wall_with_key(name)
    return {"is_step": run_as_player(lambda player: gamepad.press(wall, player, json.button))}


@api.put("/walls/<name>/poster")
@returns(Link)
def make_wall_poster(name: str) -> Link:
    """Get the link to the wall's poster, a page to print. A wall with no poster is given one."""
    wall = load_wall_with_key(name)
    return link_document(public_link(codes.poster_path(wall, registry.ensure_poster(wall))))

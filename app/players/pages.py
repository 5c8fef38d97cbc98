"""The home page and profiles."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask_login import login_required
from werkzeug.wrappers import Response

from app.accounts.credentials import find_account
from app.accounts.login import current_account, current_guest, current_player
from app.accounts.permissions import is_administrator
from app.core.calendar import ONE_DAY
from app.core.problems import Problem
from app.db import db
from app.models import Player
from app.players import profiles, trends
from app.players.claiming import belongings_of
from app.plays import daily, rivals
from app.rooms.hosting import rooms_of
from app.rules.messages import Message
from app.scores import goals
from app.scores.periods import challenge_day
from app.scores.streaks import current_streak
from app.web.robots import indexable

pages = Blueprint("players", __name__)


@pages.get("/")
@indexable
def home() -> str:
    player, today = current_player(), challenge_day()
    is_guest_with_games = belongings_of(current_guest()) is not None
    return render_template(
        "home.html",
        is_returning=is_guest_with_games or bool(player and player.is_authenticated),
        today=daily.day_document(player, today),
        yesterday=profiles.day_in_short(player, today - ONE_DAY) if player else None,
        next_goal=goals.next_goal(player) if player else None,
        from_yesterday=daily.unfinished_from_yesterday(player),
        is_guest_with_games=is_guest_with_games,
        bests=profiles.best_scores(player) if player else {},
        unfinished=profiles.plays_to_continue(player) if player else [],
        rooms=rooms_of(player),
        viewer=player,
        rivalries=rivals.latest_rivalries(player) if player else [],
    )


@pages.post("/account/new-name")
@login_required
def accept_new_name() -> Response:
    """Notes that a renamed player has read their new name."""
    current_account().former_name_key = None
    db.session.commit()
    return redirect(url_for(".home"), 303)


@pages.get("/profile")
def profile() -> str:
    """Shows a profile. The name is in the query, since it may be ".." or hold a slash."""
    if not (name := request.args.get("name")):
        guest = current_guest()
        return _render_profile(guest) if guest else _own_profile()
    account, viewer = find_account(name), current_player()
    is_hidden = (
        account and account.is_private and account != viewer and not is_administrator(viewer)
    )
    if account is None or not account.is_active or is_hidden:
        raise Problem(
            404, "no_such_player", Message("No player of that name has a public profile.")
        )
    return _render_profile(account)


@login_required
def _own_profile() -> str:
    return _render_profile(current_account())


def _render_profile(player: Player) -> str:
    is_own = player == current_player()
    return render_template(
        "scores/profile.html",
        shown=player,
        is_own=is_own,
        goals=goals.progress_of(player),
        trends=trends.trends_of(player),
        challenges=profiles.recent_challenges(player),
        streak=current_streak(player),
        recent=profiles.recent_plays(player, is_own),
    )

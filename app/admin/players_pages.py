"""The pages for finding a player, and for acting on their account and scores."""

from collections.abc import Iterable

from flask import Blueprint, redirect, render_template, session, url_for
from sqlalchemy import select
from werkzeug.wrappers import Response

from app.accounts.login import current_account
from app.admin import players
from app.admin.forms import ID, RenameForm, done
from app.admin.log import record
from app.catalogue import current_games
from app.core.paging import Paging
from app.db import db
from app.models import Play, Player, Result
from app.players.export import export_response
from app.rules.messages import Message
from app.web.bodies import read_query
from app.web.forms import handle_form

pages = Blueprint("players", __name__)
ACCOUNT = f"/players/<{ID}:player_id>"


@pages.get("/players")
def find() -> str:
    query = read_query(players.PlayerQuery)
    return render_template("admin/players.html", query=query, found=players.find_accounts(query))


@pages.route(ACCOUNT, methods=["GET", "POST"])
def show(player_id: int) -> Response:
    """Shows an account with its scores. A POST renames it."""
    account, form = players.load_account(player_id), RenameForm()

    def rename() -> Response:
        name = players.rename(current_account(), account, form.username.data)
        return done(Message("Renamed to {name}.", name=name), _page_of(account))

    scores = read_query(Paging).paginate(
        select(Result)
        .where(Result.player_id == account.id, Result.game.in_(current_games))
        .order_by(Result.earned_ms.desc())
    )
    password_for, password = session.pop("reset_password", (None, None))
    return handle_form(
        form,
        rename,
        "admin/player.html",
        account=account,
        scores=scores,
        watchable=_watchable(result.play_id for result in scores.items),
        password=password if password_for == account.id else None,
    )


@pages.post(f"{ACCOUNT}/ban", defaults={"banned": True})
@pages.post(f"{ACCOUNT}/unban", defaults={"banned": False})
def set_banned(player_id: int, banned: bool) -> Response:
    account = players.load_account(player_id)
    players.set_banned(current_account(), account, banned)
    name = account.username
    return done(
        Message("Banned {name}.", name=name) if banned else Message("Unbanned {name}.", name=name),
        _page_of(account),
    )


@pages.post(f"{ACCOUNT}/make-teacher", defaults={"is_teacher": True})
@pages.post(f"{ACCOUNT}/end-teacher", defaults={"is_teacher": False})
def set_teacher(player_id: int, is_teacher: bool) -> Response:
    account = players.load_account(player_id)
    players.set_teacher(current_account(), account, is_teacher)
    name = account.username
    return done(
        Message("{name} is a teacher.", name=name)
        if is_teacher
        else Message("{name} is no longer a teacher.", name=name),
        _page_of(account),
    )


@pages.post(f"{ACCOUNT}/export")
def export(player_id: int) -> Response:
    account = players.load_account(player_id)
    record(current_account(), "exported the data of", account.username, subject_id=account.id)
    return export_response(account, f"afterglow-account-{account.id}.json")


@pages.post(f"{ACCOUNT}/reset-password")
def reset_password(player_id: int) -> Response:
    account = players.load_account(player_id)
    session["reset_password"] = (account.id, players.reset_password(current_account(), account))
    return redirect(_page_of(account), 303)


@pages.post(f"{ACCOUNT}/delete")
def delete(player_id: int) -> Response:
    account = players.load_account(player_id)
    players.delete(current_account(), account)
    return done(
        Message("Deleted {name}. The name stays taken.", name=account.username), url_for(".find")
    )


@pages.post(f"{ACCOUNT}/scores/<play_id>/remove")
def remove_score(player_id: int, play_id: str) -> Response:
    account = players.load_account(player_id)
    players.remove_score(current_account(), account, play_id)
    return done(Message("The score is removed."), _page_of(account))


@pages.get("/scores/<play_id>")
def scores_of_play(play_id: str) -> str:
    """Shows the scores of one play, for an administrator who has just watched its replay."""
    listed = select(Result, Player).join(Player).where(Player.username.is_not(None))
    rows = db.session.execute(
        listed.where(Result.play_id == play_id, Result.game.in_(current_games))
    )
    return render_template("admin/scores.html", rows=rows.all(), watchable=_watchable([play_id]))


def _page_of(account: Player) -> str:
    return url_for(".show", player_id=account.id)


def _watchable(play_ids: Iterable[str]) -> set[str]:
    return set(
        db.session.scalars(select(Play.id).where(Play.id.in_(list(play_ids)), Play.has_rules()))
    )

"""Runs a stored play through the rules again, and reports where the stored data differs."""

from pydantic import ValidationError
from sqlalchemy import select

from app.db import db
from app.models import Best, Play, Result
from app.models.types import to_json
from app.plays import log
from app.plays.loading import find_play
from app.rules.contract import Forbidden

# A damaged row can break a rule in any of these ways.
DAMAGE_ERRORS = (Forbidden, ValidationError, ValueError, LookupError, TypeError, AssertionError)


def find_faults(play_id: str) -> list[str]:
    """Lists what is wrong with a play. A sound or retired play has no faults."""
    # Scores are read before the play, so that a move made meanwhile is not taken for a fault.
    listed = [
        *db.session.scalars(select(Result.score).filter_by(play_id=play_id)),
        *db.session.scalars(select(-Best.minus_score).where(Best.play_id == play_id)),
    ]
    try:
        stored = find_play(play_id)
        return _differences(stored, listed) if stored else []
    except DAMAGE_ERRORS as error:
        return [f"its log cannot be played: {str(error).partition(chr(10))[0]}"]


def _differences(stored: Play, listed: list[int]) -> list[str]:
    rerun = log.rewind(stored)
    steps = log.replay_entries(rerun, log.read_log(stored))
    earned = {outcome.score for _, outcomes in steps for outcome in outcomes}
    found = [
        f"its {name} is {getattr(stored, name)}, but its moves give {getattr(rerun, name)}"
        for name in ("score", "status", "turn", "logged")
        if getattr(stored, name) != getattr(rerun, name)
    ]
    if to_json(stored.state) != to_json(rerun.state):
        found.append("its state is not what its moves give")
    if rerun.unranked and not stored.unranked:
        found.append(f"it is ranked, but its moves make it {rerun.unranked}")
    found += [f"it is listed with {score}, which it never earned" for score in set(listed) - earned]
    return found

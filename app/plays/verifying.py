"""Runs a stored play through the rules again, to see whether it still adds up."""

from pydantic import ValidationError
from sqlalchemy import select

from app.catalogue import GAMES
from app.core.site import Site
from app.plays import log
from app.plays.play import Play, encode, find
from app.rules.contract import Forbidden
from app.scores.tables import bests, results

# A damaged row can break a rule in any of these ways.
DAMAGE = (Forbidden, ValidationError, ValueError, LookupError, TypeError, AssertionError)


def faults(site: Site, play_id: str) -> list[str]:
    """Empty for a sound play. Scores are read first, so that play meanwhile is no fault."""
    listed = [row.score for row in site.db.all(select(results.c.score).filter_by(play_id=play_id))]
    listed += [
        -row[0] for row in site.db.all(select(bests.c.minus_score).filter_by(play_id=play_id))
    ]
    try:
        stored = find(site, play_id)
        if stored is None:
            return []
        if stored.game not in GAMES:
            return [f"its game, {stored.game}, is unknown"]
        return _differences(site, stored, listed)
    except DAMAGE as error:
        return [f"its log cannot be played: {str(error).partition(chr(10))[0]}"]


def _differences(site: Site, stored: Play, listed: list[int]) -> list[str]:
    rerun = log.as_dealt(site, stored)
    steps = log.rerun(rerun, log.read(site, stored))
    earned = {outcome.score for _, outcomes in steps for outcome in outcomes}
    found = [
        f"its {name} is {getattr(stored, name)}, but its moves give {getattr(rerun, name)}"
        for name in ("score", "status", "turn", "logged")
        if getattr(stored, name) != getattr(rerun, name)
    ]
    if encode(stored.state) != encode(rerun.state):
        found.append("its state is not what its moves give")
    if rerun.unranked and not stored.unranked:
        found.append(f"it is ranked, but its moves make it {rerun.unranked}")
    found += [f"it is listed with {score}, which it never earned" for score in set(listed) - earned]
    return found

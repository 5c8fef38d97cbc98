"""Which goals a player has met. Nothing is stored: they follow from the player's results."""

from itertools import product
from typing import NamedTuple

from sqlalchemy import ColumnElement, Exists, select
from typing_extensions import TypedDict

from app.catalogue import Game, current_games
from app.core.i18n import translate
from app.db import db
from app.models import Play, Player, Result
from app.rules.contract import Goal


class GoalEntry(TypedDict):
    id: str
    game: str
    title: str
    met: bool


class PlayGoal(GoalEntry):
    """A goal of a play's game.

    `score` meets it, and is null if the play's mode or variant cannot. `is_new` says that this
    play has met it, and no other.
    """

    score: int | None
    is_new: bool


class Progress(NamedTuple):
    game: Game
    step: int
    """1 for the game's easiest goal."""
    goal: Goal
    is_met: bool

    @property
    def entry(self) -> GoalEntry:
        goal_id = f"{self.game.id}-{self.step}"
        return {
            "id": goal_id,
            "game": self.game.id,
            "title": translate(self.goal.title),
            "met": self.is_met,
        }


def progress_of(player: Player | None) -> list[Progress]:
    """Lists every game's goals, and whether the player has met each."""
    return _progress(player, list(current_games.values()))


def next_goal(player: Player) -> Progress | None:
    """Returns the next goal in the game of the player's latest score, or else the easiest."""
    newest = select(Result.game).filter_by(player_id=player.id).order_by(Result.earned_ms.desc())
    latest = db.session.scalar(newest.limit(1))
    unmet = (each for each in progress_of(player) if not each.is_met)
    return min(unmet, key=lambda each: (each.game.id != latest, each.step), default=None)


def goals_of_play(play: Play, player: Player, result: Result | None) -> list[PlayGoal]:
    game, listed = play.catalogue_entry, list[PlayGoal]()
    for other in _progress(player, [game], Result.play_id != play.id):
        counts = counts_in(other.goal, game, play.mode, play.variant)
        is_reached = counts and result is not None and result.score >= other.goal.score
        listed.append(
            {
                **other._replace(is_met=other.is_met or is_reached).entry,
                "score": other.goal.score if counts else None,
                "is_new": is_reached and not other.is_met,
            }
        )
    return listed


def counts_in(goal: Goal, game: Game, mode: str, variant: str = "") -> bool:
    """Says whether a score in a mode and variant can meet the goal."""
    if not goal.modes:
        return mode in game.ranked_modes
    return mode in goal.modes and variant in _variants(goal, game, mode)


def _progress(
    player: Player | None, games: list[Game], *wanted: ColumnElement[bool]
) -> list[Progress]:
    goals = [(game, step, goal) for game in games for step, goal in enumerate(game.goals, start=1)]
    if player is None or not goals:
        return [Progress(*each, False) for each in goals]
    tests = (_is_met(goal, game, Result.player_id == player.id, *wanted) for game, _, goal in goals)
    answers = db.session.execute(select(*tests)).one()
    return [Progress(*each, bool(is_met)) for each, is_met in zip(goals, answers, strict=True)]


def _is_met(goal: Goal, game: Game, *wanted: ColumnElement[bool]) -> Exists:
    found = select(Result.score).where(*wanted, Result.game == game.id, Result.score >= goal.score)
    if goal.modes:
        # With every variant named, the index is searched and no long history is read.
        variants = sorted({name for mode in goal.modes for name in _variants(goal, game, mode)})
        found = found.where(Result.mode.in_(goal.modes), Result.variant.in_(variants))
    return found.exists()


def _variants(goal: Goal, game: Game, mode: str) -> list[str]:
    """Names the variants of a mode that the goal takes. A mode with none has the empty one."""
    parts = game.variants[mode].parts if mode in game.variants else {}
    choices = ([goal.variant[part]] if part in goal.variant else parts[part] for part in parts)
    return ["/".join(values) for values in product(*choices)]

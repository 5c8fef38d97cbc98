"""The Flask-SQLAlchemy models, a module for each feature."""

from app.db import Model
from app.models.accounts import ClaimedSession, Identity, Invitation, LoginSession, Player
from app.models.admin import AdminAction, RemovedName
from app.models.duels import DuelName
from app.models.pictures import Picture
from app.models.plays import LoggedMove, Play, Save
from app.models.rivals import RivalAttempt
from app.models.rooms import Room, RoomAttempt, RoomMember, RoomResult, RoomRound
from app.models.scores import Best, Result
from app.models.songs import Song
from app.models.walls import Visitor, Wall, WallMatch

# SQLAlchemy does this at the first query or constructor call, and `from_values` may come sooner.
Model.registry.configure()

__all__ = [
    "AdminAction",
    "Best",
    "ClaimedSession",
    "DuelName",
    "Identity",
    "Invitation",
    "LoggedMove",
    "LoginSession",
    "Picture",
    "Play",
    "Player",
    "RemovedName",
    "Result",
    "RivalAttempt",
    "Room",
    "RoomAttempt",
    "RoomMember",
    "RoomResult",
    "RoomRound",
    "Save",
    "Song",
    "Visitor",
    "Wall",
    "WallMatch",
]

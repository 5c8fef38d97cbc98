"""What moves and streams need beyond `db.session`, whose cost would halve their speed.

Nothing else should use this.
"""

from app.db.fast.path import FastPath, group_commit
from app.db.fast.prepared import Prepared

__all__ = ["FastPath", "Prepared", "group_commit"]

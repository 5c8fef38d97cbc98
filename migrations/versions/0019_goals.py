"""An index that finds a player's best in one mode and variant, for goals."""

from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.create_index(
        "ix_results_by_variant", "results", ["player_id", "game", "mode", "variant", "score"]
    )

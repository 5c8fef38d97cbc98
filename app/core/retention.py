"""How long data is kept. The nightly upkeep applies these, and `/privacy` states them."""

UNFINISHED_DAYS = 30
UNFINISHED_KEPT_PER_GAME = 10
UNPLAYED_PRACTICE_DAYS = 60
GUEST_DAYS = 90
UNUSED_PICTURE_DAYS = 30
BACKUPS_KEPT = 7

"""The routes of plays that choose among rooms, walls and duels."""

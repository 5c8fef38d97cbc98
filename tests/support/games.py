"""The games, for tests that have no app."""

from app.catalogue import load_games

GAMES = load_games()

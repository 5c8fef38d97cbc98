"""The referee: it deals every game, checks every move and keeps the log."""

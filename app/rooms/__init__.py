"""Rooms: timed contests on shared deals."""

"""Rooms: timed contests on shared deals. They call the referee, and are never called by it."""

"""Walls of lamps: who may play on one, and what it shows."""

"""Talks to the site: a wall's stream of frames, and the API."""

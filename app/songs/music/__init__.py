"""Music as plain data, its charts, and MIDI files. Nothing here knows the site."""

REFUSED = 3
"""The exit status that puts a refusal's code and message, as JSON, in place of the result."""

"""The installed app, and playing with no network."""

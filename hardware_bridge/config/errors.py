"""The error that ends the bridge before it starts."""


class SettingsError(Exception):
    """A bad setting. The message says what is wrong, where, and what to do."""

"""The built-in games, a folder each. `app.catalogue` finds them, and nothing imports one."""

"""The games, as pure functions: no Flask, database, clock or global randomness."""

"""Storage on SQLite or PostgreSQL: reads, durable writes, notices to watchers, migrations."""

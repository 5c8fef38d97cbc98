"""Results, leaderboards and profiles."""

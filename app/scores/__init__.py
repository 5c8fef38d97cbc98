"""Results, leaderboards and streaks."""

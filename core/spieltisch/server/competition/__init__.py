"""What results count for: ratings, leaderboards, fair puzzles, and the history of matches."""

"""A round of a game for two: a bracket of matches, whose winners go on."""

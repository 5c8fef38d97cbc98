"""What every feature builds on: settings, limits, errors, the clock and the running site."""

"""What every feature stands on: settings, limits, refusals and the running site's parts."""

"""What all routes share: the caller, bodies, errors, guards, streams and static files."""

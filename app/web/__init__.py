"""What all routes share: request bodies, errors, guards, streams and static files."""

"""Players' own pictures. Kept free of imports, so that the darkroom process starts quickly."""

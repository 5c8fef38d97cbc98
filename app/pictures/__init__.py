"""Players' own pictures. Kept free of imports, so that the decoder process starts quickly."""

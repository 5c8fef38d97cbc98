"""Draws scenes as pixels.

A wall's page previews them with a copy of this folder, `app/static/walls/matrix`, which has the
same files. `tests/bridge/test_preview.py` holds the two to the same bytes.
"""

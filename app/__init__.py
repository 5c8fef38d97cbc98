"""Afterglow, the site. Kept free of imports, so that gevent can patch before any of it loads."""

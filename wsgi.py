"""`gunicorn wsgi:app`. `gunicorn.conf.py` migrates the database first."""

from app.ops.serving import load_app

app = load_app()

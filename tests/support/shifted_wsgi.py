"""The site with its clock moved by `TEST_CLOCK_SHIFT_MS`, for gunicorn."""

import os
import time

from app.factory import create_app

SHIFT_MS = int(os.environ["TEST_CLOCK_SHIFT_MS"])

app = create_app(None, lambda: time.time_ns() // 1_000_000 + SHIFT_MS)

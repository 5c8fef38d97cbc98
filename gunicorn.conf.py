"""gunicorn reads this by itself. The settings are those of `afterglow serve`."""

from app.ops.serving import GUNICORN, platform_settings

globals().update(GUNICORN | platform_settings())

"""Running a site without a terminal: the pages under /admin, and what they share with commands."""

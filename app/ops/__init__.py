"""Running a site: start-up, serving, backups and upkeep."""

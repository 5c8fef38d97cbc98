"""Reads the settings, from flags and from `simonblinks.cfg`."""

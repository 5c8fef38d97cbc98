"""Plays Simon Blinks from dance mats on this computer, with no browser."""

"""Plays from the dance mats and gamepads on this computer, with no browser."""

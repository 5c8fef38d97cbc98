"""Relays one wall's frames to a serial port. Needs pyserial, and nothing of the site."""

"""Fits the picture to the hardware, and gives each pixel its channel values."""

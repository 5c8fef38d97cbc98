"""Shows one wall's frames on real lamps. Needs pyserial, and nothing of the site."""

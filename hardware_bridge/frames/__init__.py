"""What the parts hand to each other: the picture, its bytes, and when to show it."""

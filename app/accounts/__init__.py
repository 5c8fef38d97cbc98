"""Who is asking: sessions, passwords and names."""

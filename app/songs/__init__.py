"""Songs for games that take one: the built-in ones, and those that players import or record."""

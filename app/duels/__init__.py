"""Games with two seats: invites, seats, nicknames, the house opponent and rematches."""

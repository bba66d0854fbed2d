"""What rooms and players are told, in both languages."""

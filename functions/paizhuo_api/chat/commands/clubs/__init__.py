"""The commands of a club: a room's own, or in private one of the speaker's."""

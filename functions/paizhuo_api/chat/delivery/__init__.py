"""Keeps replies and announcements, so that each message is sent once."""

"""The play: leading, following and winning a trick."""

"""What each command does, given who sent it and from where."""

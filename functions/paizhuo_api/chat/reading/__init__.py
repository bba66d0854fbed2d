"""From typed text to a command. It goes by the text alone, and never touches the store."""

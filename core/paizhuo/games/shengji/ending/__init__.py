"""After the last trick: the score, its working, and spilling levels."""

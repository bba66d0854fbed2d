"""Finished deals: their scores and replays, links to them, and what the expert would have done."""

"""Rate limits: on reads, counted in memory, and on writes, counted in the store."""

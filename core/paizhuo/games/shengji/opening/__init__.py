"""Before the first lead: dealing, settling trump, the kitty, and calling friends."""

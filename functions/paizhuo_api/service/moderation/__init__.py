"""What a player does about a nuisance: blocking them, and reporting them to the operator."""

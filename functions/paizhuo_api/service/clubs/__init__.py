"""Clubs: members, house rules, results and standings."""


def club_partition(club_id: str) -> str:
    """Everything stored here is deleted with the club. A move needs this of clubs, and nothing else."""
    return f"club#{club_id}"

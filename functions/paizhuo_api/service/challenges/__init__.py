"""Challenges (同牌赛): everyone plays one deal in one seat against the same experts."""

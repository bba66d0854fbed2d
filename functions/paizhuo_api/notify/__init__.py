"""Notices: the stream Lambda turns changes into queued jobs, and the queue Lambda does them."""

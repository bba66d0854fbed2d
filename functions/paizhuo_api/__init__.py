"""Paizhuo on AWS Lambda, and on a laptop. Nothing in this package is a public Python interface."""

import gc
import os

# Starting up makes up to 200,000 objects and next to no garbage. Looking for some even once takes a tenth of
# a cold start.
gc.set_threshold(250_000)
# Or pydantic reads every installed package's metadata in search of plugins, which could also see a hand.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")

"""Playing by typing: one text layer for every game and platform. Its entry point is `layer.receive`.

A message passes through `reading`, `commands`, `wording` and `delivery`. It comes in as an `Incoming` and is
read as a `Command`. What there is to say is a `Note` until it has a language, and then a `Message`.
"""

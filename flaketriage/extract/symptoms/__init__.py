"""What a line of text shows, and how much it tells. Pure.

`rules/` is the table, and the only place for a pattern of words. `categories` applies it to a failure, and `clues`
to output that no runner explains. Nothing here knows of steps, logs or fingerprints.
"""

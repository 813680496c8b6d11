"""What a line of text shows, and how much it tells. Pure.

`rules/` is the table of what words mean. `categories` applies it to a failure, and `clues` to one line. Of output that
no runner explains, `candidates` describes a line, `sifting` keeps those that can be the reason, and `reasons` ranks
them by their `features`. Nothing here knows of steps, logs or fingerprints.
"""

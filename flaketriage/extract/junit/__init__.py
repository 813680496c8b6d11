"""The failures in JUnit XML.

`stream` reads a file of any size and keeps the cases that did not pass. `suites` knows how each runner writes a retry.
`cases` reads one kept case, with the parsers that read the same runner's log. Nothing here touches a file or a clock.
"""

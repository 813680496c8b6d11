"""What CI systems write into a log: where a step begins, and how it and the job ended.

`systems` has a group of rows for each system, and `markers` reads a line by them. It only looks at text that it is
given, and keeps no state.
"""

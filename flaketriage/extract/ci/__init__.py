"""What CI systems write into a log: where a step begins, and how it and the job ended.

`systems` has a group of rows for each system, and `markers` reads a line by them. `headers` and `summaries` look at
what a step of Actions was told to do. `exports` and `web_page` undo the forms in which a log is passed on. They only
look at text that they are given, and keep no state.
"""

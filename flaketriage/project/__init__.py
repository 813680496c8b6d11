"""The checkout that a command runs in: its git history, its config and its workflows.

It reads and writes the checkout's files and asks `git`. It touches no network and no database.
"""

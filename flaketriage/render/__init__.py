"""Turns results into what a person or a program reads: terminal lines, Markdown and JSON.

It takes values from `model` and `triage` and returns text. It prints nothing, and touches no file, database, network
or clock. Any string may have been written by a stranger, so each form has its own way of keeping it as text.
"""

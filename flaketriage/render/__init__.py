"""Turns results into what a person or a program reads: terminal lines, Markdown, JSON and an HTML page.

It takes values from `model` and `triage` and returns text. It prints nothing, and touches no database, network or
clock, nor any file but its own templates. Any string may have been written by a stranger, so each form has its own way
of keeping it as text.
"""

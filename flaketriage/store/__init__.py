"""Keeps runs, jobs, inputs and findings in one SQLite file: the only record once GitHub has deleted a run.

It decides nothing: what a finding means, and what a job amounts to, are handed to it. It touches that file alone, and
imports nothing of the reader.
"""

"""Talking to GitHub: the only package that uses the network.

It turns URLs into targets and replies into the model's values. It never reads a log, and never touches the database.
"""

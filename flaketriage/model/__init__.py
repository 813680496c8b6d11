"""The values that pass between stages, and how tests and jobs are named.

Pure. It imports only the loose modules, and every other package may import it.
"""

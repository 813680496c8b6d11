"""Finds the logs and XML in local files, folders and archives, and gives each as a stream of bytes.

It reads the disk and standard input, and never unpacks an archive into a folder. It does not parse what it finds.
"""

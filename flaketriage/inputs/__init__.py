"""Local files, folders and archives, as streams of bytes."""

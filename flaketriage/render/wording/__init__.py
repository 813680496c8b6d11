"""The sentences and phrases that every form shares. They are plain text, which each form escapes for itself."""

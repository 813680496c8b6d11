"""The failures in JUnit XML."""

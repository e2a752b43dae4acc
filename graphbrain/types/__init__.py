"""The public models, settings and errors, and the checks on what callers pass in."""

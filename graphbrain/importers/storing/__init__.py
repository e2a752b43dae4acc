"""Puts an export into a brain, through the brain's public calls and its documented graph."""

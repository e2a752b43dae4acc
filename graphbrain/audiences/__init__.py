"""Rooms, their member lists, and who may hear what."""

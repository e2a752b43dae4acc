"""What the released commit wrote and offered. See README.md in this folder."""

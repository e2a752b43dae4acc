"""The social field: people, rooms, audiences, and the ties between people."""

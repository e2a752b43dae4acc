"""The write path of a message: who heard it, whom it links, and what it adds to their ties."""

"""What the agent makes of each person: what they are like, and what is on their mind."""

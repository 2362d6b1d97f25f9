"""What an operator does about players and results."""

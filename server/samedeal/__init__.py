"""Same Deal: race your friends at solitaire on the same deal."""

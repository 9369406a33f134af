"""What every game and maze shares: cells, errors, chance, history and saved files."""

"""Turn games into scenes of JSON, and intents into calls on a game. No Jupyter here."""

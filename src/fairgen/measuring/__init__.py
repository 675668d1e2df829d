"""How often candidates are accepted: calibration, and the ladders that are built on it."""

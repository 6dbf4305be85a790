"""From arrays to files: stills, animations and patterns."""

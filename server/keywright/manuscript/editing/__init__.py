"""Pure functions from a manuscript to the edits that change it. Each gives none where none would be safe."""

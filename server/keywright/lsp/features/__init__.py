"""A module for each thing that an editor can ask. None keeps state."""

"""Memory in and out: archives for other machines, and the notes of other plugins and agents."""

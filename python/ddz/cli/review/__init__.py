"""`ddz review`: where a game was thrown away."""

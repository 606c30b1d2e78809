"""Rule sets, move generation, classification and action ids: `Hand`, `Play` and `Rules`."""
